//go:build bullet

package e2e_test

import (
	"math"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/programtest"
)

const bullet = "bulkhead-physics-bullet"

var buildBullet = sync.OnceValue(func() error {
	return programtest.BuildWithCgo(filepath.Join(binaries, bullet), "-tags=bullet", programtest.Module+"/plugins/"+bullet)
})

func needBullet(t *testing.T) {
	if err := buildBullet(); err != nil {
		t.Fatal(err)
	}
}

func TestTheExamplesPlayOnBullet(t *testing.T) {
	needBullet(t)
	pilotOptions.Plugins.Overrides = []string{"physics=" + bullet}
	defer func() { pilotOptions = game.Options{} }()
	t.Run("digging", TestOnTheIslandOneDigsATunnelAndFellsATree)
	t.Run("sailing", TestOnTheIslandOneSwimsOutDivesAndDrivesTheBoat)
	t.Run("walker", TestThePlaygroundsWalkerWalksJumpsAndCrouches)
	t.Run("lift", TestThePlaygroundsLiftRisesAndReturns)
	t.Run("car", TestThePlaygroundsCarDrivesSteersAndBrakes)
	t.Run("rocket", TestThePlaygroundsRocketLaunchesAndStages)
}

// swap lets no time pass in the game while the new plugin starts.
func (p *pilot) swap(use string) {
	p.t.Helper()
	waiting := true
	p.game.Plugins().Swap("physics", use, func(err error) {
		if waiting = false; err != nil {
			p.t.Error(err)
		}
	})
	for waiting {
		time.Sleep(time.Millisecond)
		p.game.Frame(0)
	}
	if running := p.game.Plugins().Statuses()[0].Plugin; running != use {
		p.t.Fatalf("the slot has %s, and not %s", running, use)
	}
}

func TestTheIslandSwapsToBulletAndBackInMidPlay(t *testing.T) {
	needBullet(t)
	p := pilotOver(t, "island", `
local player, eye, boat, trunk = find("Player"), find("Eye"), find("Boat")
function update()
  if input.pressed("1") then
    player.pos, eye.pitch = vec3(20, terrain.height(20, 55) + 1, 55), -0.6
  elseif input.pressed("2") then
    spawn("felled", vec3(0, 200, 0), function(made)
      trunk, made.vel, made.angVel = made, vec3(3, 0, 0), vec3(0, 2, 0)
    end)
  elseif input.pressed("p") then
    log("measured", time, terrain.height(player.x, player.z) - player.y, player.z, player.grounded and 1 or 0,
      boat.y, trunk.x, trunk.y, trunk.vy, trunk.angVel.y, script.restarted and 1 or 0)
  end
end`)
	type sight struct{ cover, z, grounded, boat, trunkX, trunkY, fall, spin, restarted float64 }
	look := func() (s sight) {
		p.measure(&s.cover, &s.z, &s.grounded, &s.boat, &s.trunkX, &s.trunkY, &s.fall, &s.spin, &s.restarted)
		return s
	}
	p.hold(1, "1")
	depth := 0.0
	for _, use := range []string{bullet, "bulkhead-physics"} {
		for range 3 {
			p.hold(50, "f")
			p.hold(25, "f", "w")
		}
		p.hold(60)
		p.hold(1, "2")
		p.hold(30)
		before := look()
		if before.cover < depth+1 {
			t.Errorf("before %s, digging took the player from under %v m of ground to under %v", use, depth, before.cover)
		}
		depth = before.cover
		p.swap(use)
		p.hold(59)
		after := look()
		p.near(use+": the ground over the player", after.cover, before.cover, 0.05)
		p.near(use+": the player's z", after.z, before.z, 0.05)
		p.near(use+": whether the player is grounded", after.grounded, 1, 0)
		p.near(use+": the boat's height", after.boat, before.boat, 0.5)
		p.near(use+": the trunk's x", after.trunkX, before.trunkX+3, 1e-3)
		p.near(use+": its y", after.trunkY, before.trunkY+before.fall-9.81/2, 0.1)
		p.near(use+": its vy", after.fall, before.fall-9.81, 1e-3)
		p.near(use+": its spin", after.spin, before.spin*math.Exp(-0.8), 0.01)
		p.near(use+": whether scripts began again", after.restarted, 0, 0)
	}
}
