package e2e_test

import "testing"

const solarProbe = `
local ship, player = find("Ship"), find("Player")
function update()
  if not input.pressed("p") then return end
  local traveller = player.enabled and player or ship
  local body = space.body(space.dominant(traveller.pos))
  local offset = traveller.pos - body.pos
  log("measured", time, body.radius, offset:length() - body.radius, math.atan(offset.z, -offset.x), traveller.grounded and 1 or 0,
    ship:worldUp():dot(offset:normalized()), space.time() - time, player.enabled and 1 or 0)
end`

func TestInTheSolarSystemOneWalksToTheShipAndLandsOnTheMoon(t *testing.T) {
	p := pilotOver(t, "solar", solarProbe)
	var radius, height, longitude, grounded, upright, warped, walking float64
	measure := func() { p.measure(&radius, &height, &longitude, &grounded, &upright, &warped, &walking) }
	p.hold(60)
	p.hold(150, "w")
	p.hold(30)
	if measure(); radius != 200 || grounded != 1 || longitude > 0.035 {
		t.Fatalf("the walker is %v m up and %v rad from the pad, and grounded is %v", height, longitude, grounded)
	}
	p.hold(1, "e")
	p.hold(1, "g")
	for seconds := 0; radius != 60 || grounded != 1; seconds++ {
		p.hold(59)
		if measure(); seconds > 120 {
			t.Fatalf("the ship is still %v m above a body of %v m", height, radius)
		}
	}
	p.hold(180)
	p.hold(1, "e")
	p.hold(180)
	if measure(); radius != 60 || height > 5 || grounded != 1 || walking != 1 || upright < 0.9 || warped < 100 {
		t.Errorf("the walker is %v m above a body of %v m, the ship's nose has a rise of %v, and the warp saved %v s", height, radius, upright, warped)
	}
}
