package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// lanternsProbe is a node-style script that reports, in every frame, what the screen shows and the way to the nearest firefly.
const lanternsProbe = `--@style node
node.persistent = true
local frame = 0
function lateUpdate()
	frame += 1
	local keeper, way, nearest, threat = find("Keeper"), vec3(0, 0, 0), math.huge, 99
	if not keeper then return print(frame, find("Best").text) end
	for _, firefly in ipairs(findAll("Firefly")) do
		local points = keeper:distanceTo(firefly) < nearest and nav.findPath(keeper.worldPos, firefly.worldPos, { radius = 0.55 })
		if points then
			nearest = keeper:distanceTo(firefly)
			while #points > 2 and keeper:distanceFlat(points[2]) < 0.2 do table.remove(points, 2) end
			way = (points[#points > 1 and 2 or 1] - keeper.worldPos):withY(0):normalized()
		end
	end
	for _, shade in ipairs(findAll("Shade")) do threat = math.min(threat, keeper:distanceTo(shade)) end
	print(frame, find("Score").text, utf8.len(find("Hearts").text), way.x, way.z, threat, find("Over").visible, find("Paused").visible)
end`

// night is what that probe reports during a game.
type night struct {
	score, hearts       int
	east, south, threat float64
	over, paused        bool
}

func (p *pilot) playNight(frames int, keys ...string) (seen night) {
	p.t.Helper()
	p.hold(frames, keys...)
	p.saidNumbers(&seen.score, &seen.hearts, &seen.east, &seen.south, &seen.threat, &seen.over, &seen.paused)
	return seen
}

func (n night) towardFirefly() (keys []string) {
	for key, along := range map[string]float64{"d": n.east, "a": -n.east, "s": n.south, "w": -n.south} {
		if along > 0.38 {
			keys = append(keys, key)
		}
	}
	return keys
}

// playUntil steers two frames at a time, for at most a minute and a half of the game's.
func (p *pilot) playUntil(goal string, reached func(night) bool, steer func(night) []string) night {
	p.t.Helper()
	seen := p.playNight(1)
	for turn := 0; !reached(seen); turn++ {
		if turn == 90*30 {
			p.t.Fatalf("never %s: %+v", goal, seen)
		}
		seen = p.playNight(2, steer(seen)...)
	}
	return seen
}

func TestLanternsIsPlayedFromItsMenuToASavedBest(t *testing.T) {
	folder := copyWithProbe(t, "lanterns", lanternsProbe)
	if err := os.RemoveAll(filepath.Join(folder, "save")); err != nil {
		t.Fatal(err)
	}
	p := openPilot(t, folder)
	if p.hold(3); p.said() != "No night kept yet" {
		t.Fatalf("the menu says %q", p.said())
	}
	p.hold(1, "enter")
	p.hold(3)
	standStill := func(night) []string { return nil }

	near := p.playUntil("did a shade find its way to the keeper", func(seen night) bool { return seen.threat < 3 }, standStill)
	paused := p.playNight(2, "escape")
	if still := p.playNight(30); !still.paused || still.threat != paused.threat {
		t.Errorf("a pause goes from %+v to %+v", paused, still)
	}
	p.hold(1, "escape")
	p.hold(2)
	if flashed := p.playNight(3, "space"); flashed.score < near.score+25 || flashed.threat < 5 || flashed.hearts != 3 {
		t.Errorf("a flash goes from %+v to %+v", near, flashed)
	}

	before := p.playNight(1).score
	p.playUntil("gathered three fireflies", func(seen night) bool { return seen.score >= before+30 }, night.towardFirefly)
	last := p.playUntil("lost", func(seen night) bool { return seen.over }, standStill)
	p.hold(2)
	p.hold(1, "enter")
	if again := p.playNight(5); again.score != 0 || again.hearts != 3 || again.over || last.hearts != 0 {
		t.Errorf("a night that ended as %+v is followed by %+v", last, again)
	}
	if report := p.game.Finish(); !report.OK {
		t.Fatalf("the log is %+v", report.Log)
	}

	later := openPilot(t, folder)
	if later.hold(3); !strings.HasSuffix(later.said(), fmt.Sprint("Best night: ", last.score)) {
		t.Errorf("after a score of %d, the next game's menu says %q", last.score, later.said())
	}
}
