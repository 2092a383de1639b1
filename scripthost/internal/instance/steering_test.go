package instance_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// steered is one side of a room with one control script, which writes what it has to show to its node's x.
type steered struct {
	*rig.Rig
	node value.Node
}

func newSteered(t *testing.T, role protocol.Role, text string) steered {
	t.Helper()
	side := steered{Rig: rig.New(t, protocol.Config{Role: role, Seed: 5})}
	for range protocol.LocalRows {
		side.Add("filler")
	}
	side.Script("control.lua", text)
	side.node = side.Add("Player")
	side.SetRecord(side.node, &table.Record{
		Name: "Player", Scripts: []table.Script{{Path: "control.lua"}},
		Components: []table.Component{{Name: protocol.MultiplayerComponent, Fields: value.Table(value.Named("playerSlot", value.Number(1)))}},
	})
	side.Run(protocol.StageStart)
	return side
}

// steer runs some commands, and returns what the last showed.
func (s steered) steer(from, to uint64, flags protocol.SteerFlags) float64 {
	for command := from; command <= to; command++ {
		s.Next.Steers = []protocol.Steer{{Node: s.node, Command: command, Flags: flags | protocol.SteerCommanded}}
		s.Run(protocol.StageSteer)
		flags &^= protocol.SteerRewound
	}
	return s.Table.Local[s.node.Index].Position.X
}

const replay = protocol.SteerReplayed | protocol.SteerRewound

func TestAReplayEndsWhereTheServerDoes(t *testing.T) {
	for name, text := range map[string]string{
		"a local":    `local n = 0; function update(node) n = n + 1.5; node.x = n end`,
		"a global":   `function update(node) n = (n or 0) + 1; node.x = n end`,
		"a list":     `local list = {}; function update(node) list[#list + 1] = {1}; node.x = #list end`,
		"a queue":    `local list = {1, 2}; function update(node) list[3] = table.remove(list, 1) * 3; list[2], list[3] = list[3], nil; node.x = list[1] end`,
		"a vector":   `local sum = vec3(0, 0, 0); function update(node) sum.x = sum.x + 1; node.x = sum.x end`,
		"a closure":  `local function counter() local n = 0; return function() n = n + 1; return n end end; local c = counter(); function update(node) node.x = c() end`,
		"a stream":   `local stream = rng(1); function update(node) node.x = stream:next() end`,
		"randomness": `local n = 0; function update(node) n = n + math.random(); node.x = n end`,
		"a new seed": `local n = 0; function update(node) n = n + math.random(); if n > 2 and not seeded then seeded = true; math.randomseed(4) end; node.x = n end`,
		"timers":     `local n = 0; every(0.04, function() n = n + 1 end); function update(node) after(0.05, function() n = n + 10 end); node.x = n end`,
		"time":       `function update(node) node.x = time end`,
	} {
		t.Run(name, func(t *testing.T) {
			server, player := newSteered(t, protocol.RoleServer, text), newSteered(t, protocol.RoleClient, text)
			player.steer(1, 12, 0)
			player.steer(3, 12, replay)
			player.steer(6, 12, replay)
			if got, want := player.steer(13, 15, 0), server.steer(1, 15, 0); got != want || want == 0 {
				t.Errorf("the player has %g, and the server %g", got, want)
			}
			player.Expect()
		})
	}
}

func TestAReplayKeepsWhatChangedBetweenCommands(t *testing.T) {
	player := newSteered(t, protocol.RoleClient, `local speed, gone = 0, 0
function onMessage() speed = speed + 1 end
function update(node) gone = gone + speed; node.x = gone end`)
	hear := func() {
		player.Next.Events = []protocol.Event{{Kind: protocol.EventMessage, Node: player.node, Name: "faster"}}
		player.Run(protocol.StageEvents)
	}
	player.steer(1, 4, 0)
	hear()
	player.steer(5, 8, 0)
	hear()
	player.steer(2, 8, replay)
	player.steer(3, 8, replay)
	if gone := player.steer(9, 9, 0); gone != 4*1+2 {
		t.Errorf("it has gone %g", gone)
	}
}

func TestAScriptTooLargeToRewindIsToldSoOnce(t *testing.T) {
	player := newSteered(t, protocol.RoleClient, `local n, big = 0, {}
for i = 1, 5000 do big[i] = i end
function update(node) n = n + big[1]; node.x = n end`)
	player.steer(1, 5, 0)
	if n, lines := player.steer(2, 5, replay), player.TakeLines(); n != 5 || len(lines) != 1 {
		t.Errorf("its small variable is %g, and it was told %q", n, lines)
	}
}

func TestAPassOfSteersRunsNoOtherScriptsCallback(t *testing.T) {
	player := newSteered(t, protocol.RoleClient, `function update(node) node.x = 1 end`)
	player.Script("menu.lua", `function update() input.captureKey(function() log("captured") end) end`)
	player.SetRecord(player.Table.Node(1), &table.Record{Scripts: []table.Script{{Path: "menu.lua"}}})
	player.Frames(1)
	player.steer(1, 1, 0)
	if ran := player.Result.Costs.Scripts; len(ran) != 1 {
		t.Errorf("the scripts that ran were %v", ran)
	}
}
