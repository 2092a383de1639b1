package e2e_test

import "testing"

func TestOnTheIslandOneDigsATunnelAndFellsATree(t *testing.T) {
	p := pilotOver(t, "island", `
local player, eye = find("Player"), find("Eye")
function update()
  if input.pressed("1") then
    player.pos, eye.pitch = vec3(20, terrain.height(20, 55) + 1, 55), -0.6
  elseif input.pressed("2") then
    local tree = scatter.near(1, vec3(0, 10, 0), 60, { max = 1 })[1].pos
    player.pos = vec3(tree.x, terrain.height(tree.x, tree.z + 1.2) + 1, tree.z + 1.2)
    player.vel = vec3()
    eye:setAngles(0, 0, 0)
  elseif input.pressed("p") then
    local haul, trunk = findScript("tools").params, find("Felled tree")
    log("measured", time, terrain.height(player.x, player.z) - player.y, haul.stone, haul.wood, trunk and trunk:worldUp().y or 1)
  end
end`)
	var cover, stone, wood, upright float64
	p.hold(1, "1")
	for range 6 {
		p.hold(50, "f")
		p.hold(25, "f", "w")
	}
	if p.measure(&cover, &stone, &wood, &upright); cover < 4 || stone < 30 {
		t.Errorf("after digging, the player is under %v m of ground with %v m³ of stone", cover, stone)
	}
	p.hold(1, "2")
	p.hold(30)
	p.hold(1, "f")
	p.hold(300)
	if p.measure(&cover, &stone, &wood, &upright); wood == 0 || upright > 0.7 {
		t.Errorf("after felling, the player has %v m³ of wood, and the trunk's up has a height of %v", wood, upright)
	}
}

func TestThePlaygroundHandsItsControlsAround(t *testing.T) {
	p := pilotOver(t, "playground", `
function update()
  if input.pressed("p") then log("measured", time, find("Walker").z, find("Car").z, find("Rocket").y, find("Camera").y) end
end`)
	var walker, car, rocket, camera float64
	for _, key := range []string{"1", "2"} {
		p.hold(30, key)
		p.hold(60, "w")
	}
	p.hold(30, "3")
	p.hold(180, "space")
	if p.measure(&walker, &car, &rocket, &camera); walker > 3 || walker < 0 || car > 1 || rocket < 10 || camera < 10 {
		t.Errorf("the walker is at z = %v and the car at %v; the rocket is at y = %v and the camera at %v", walker, car, rocket, camera)
	}
}
