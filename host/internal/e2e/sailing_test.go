package e2e_test

import (
	"math"
	"testing"
)

func TestOnTheIslandOneSwimsOutDivesAndDrivesTheBoat(t *testing.T) {
	p := pilotOver(t, "island", `
local player, eye, boat = find("Player"), find("Eye"), find("Boat")
function update()
  if input.pressed("1") then
    local way = boat.pos + vec3(0, 0, 4) - player.pos
    eye:setAngles(math.atan(-way.x, -way.z), 0, 0)
  elseif input.pressed("2") then
    eye.pitch = -1.5
  elseif input.pressed("p") then
    log("measured", time, water.depthAt(player.worldPos), water.depthAt(eye.worldPos), (player.worldPos - boat.pos):length(),
      boat.vel:dot(boat:worldForward()), boat.angVel.y, boat:worldUp().y)
  end
end`)
	var waist, eyes, apart, speed, turning, upright float64
	measure := func(stage string, wanted func() bool) {
		t.Helper()
		p.measure(&waist, &eyes, &apart, &speed, &turning, &upright)
		if !wanted() || upright < 0.9 {
			t.Errorf("%s: the waist is %v m deep and the eyes %v, %v m from a boat that makes %v m/s, turns at %v rad/s and has an up of %v",
				stage, waist, eyes, apart, speed, turning, upright)
		}
	}
	p.hold(60)
	p.hold(1, "e")
	measure("on the beach", func() bool { return waist == 0 && apart > 8 })
	p.hold(1, "1")
	p.hold(170, "w")
	p.hold(120)
	measure("treading water", func() bool { return waist > 0.2 && eyes == 0 && apart < 6 })
	p.hold(1, "2")
	p.hold(90, "w")
	measure("diving", func() bool { return eyes > 0.5 })
	p.hold(240)
	measure("floating up", func() bool { return eyes == 0 })
	p.hold(1, "e")
	p.hold(360, "w")
	measure("under way", func() bool { return waist == 0 && apart < 2 && speed > 4 && math.Abs(turning) < 0.1 })
	p.hold(120, "w", "a")
	measure("turning to port", func() bool { return speed > 2 && turning > 0.2 })
	p.hold(480)
	p.hold(1, "e")
	p.hold(180)
	measure("standing on the deck", func() bool { return waist == 0 && apart < 2 && math.Abs(speed) < 0.3 })
	p.hold(60, "w")
	measure("leaning on the console", func() bool { return waist == 0 && apart < 2 && math.Abs(speed) < 0.3 })
	p.hold(120, "d")
	measure("overboard", func() bool { return waist > 0 && apart > 2 && math.Abs(speed) < 1 })
}
