package playroom_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/playroom"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func TestMain(m *testing.M) { roomtest.Main(m) }

const (
	config = "name = \"Room\"\nentry_scene = \"scenes/main.scene.json\"\nscript_style = \"object\"\nscript_budget_ms = 600000\n[multiplayer]\nmax_players = "
	yard   = `{"entities": [
		{"id": "crate", "name": "Crate", "scripts": [{"path": "scripts/rules.lua"}]},
		{"id": "one", "name": "One", "components": {"Multiplayer": {"playerSlot": 1}}, "scripts": [{"path": "scripts/walk.lua"}]},
		{"id": "eye", "name": "Eye", "components": {"Camera": {}}, "scripts": [{"path": "scripts/hud.lua"}]}]}`
	walk = `function update(dt) local at = gameObject.getPosition() gameObject.setPosition(at.x + input.moveAxisX * dt, 0, 0) end`
)

// saying is a script that logs a text once.
func saying(text string) string {
	return `local said function update() if not said then said = true log("` + text + `") end end`
}

type window struct{}

func (window) Poll(*protocol.Input)         {}
func (window) SetMouseLocked(bool)          {}
func (window) Draw(*view.Frame) view.Counts { return view.Counts{} }
func (window) Closed() bool                 { return false }
func (window) Present()                     {}

type desk struct {
	*document.Document
	t    *testing.T
	room *playroom.Room
	book *logbook.Book
}

func open(t *testing.T, players int) *desk {
	t.Helper()
	return openWithSeats(t, players, playroom.MostClients)
}

func openWithSeats(t *testing.T, players, seats int) *desk {
	t.Helper()
	d := &desk{t: t, book: logbook.New(io.Discard, zerolog.Disabled, false)}
	files, err := project.Open(roomtest.Write(t, map[string]string{
		project.ConfigName: config + strconv.Itoa(seats), "scenes/main.scene.json": yard, "scripts/walk.lua": walk, "scripts/rules.lua": saying("ruling"), "scripts/hud.lua": saying("showing"),
	}))
	d.check(err)
	t.Cleanup(func() { _ = files.Close() })
	edited, err := game.Open(t.Context(), files, d.book, game.Options{Seed: 1, Plugins: slots.Consent{EverySlot: true}})
	d.check(err)
	t.Cleanup(edited.Close)
	d.Document, err = document.Open(edited, files, d.book.Branch(""), document.Options{})
	d.check(err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the log: %+v", d.book.Summary().Log)
		}
		d.Close()
	})
	d.room = playroom.New(t.Context(), d.Document)
	d.must(d.Run(playroom.PlayersCommand(players)))
	return d
}

func (d *desk) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) must(record *action.Record) {
	d.t.Helper()
	d.check(record.Err())
}

func (d *desk) until(what string, holds func() bool) {
	d.t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if d.Frame(1.0 / 60); time.Since(began) > time.Minute {
			d.t.Fatalf("waited in vain until %s", what)
		}
	}
}

func (d *desk) play() {
	d.t.Helper()
	d.must(d.Run("play"))
	d.untilSeated(d.room.Settings.Players)
}

func (d *desk) untilSeated(count int) {
	d.t.Helper()
	d.until("all are seated", func() bool { return len(d.room.Connections()) == count && len(d.room.Seats()) == count })
}

func (d *desk) logged(side, message string) bool {
	return slices.ContainsFunc(d.book.Summary().Log, func(row logbook.Row) bool { return row.Side == side && row.Message == message })
}

func (d *desk) untilLogged(message string, sides ...string) {
	d.t.Helper()
	for _, side := range sides {
		d.until(side+" logs "+message, func() bool { return d.logged(side, message) })
	}
}

func (d *desk) save(path, text string) {
	d.t.Helper()
	d.check(os.WriteFile(filepath.Join(d.Files().Dir, path), []byte(text), 0o644))
}

func find(playing *game.Game, name string) (position geom.Vec3, found bool) {
	nodes := playing.World()
	for node := range nodes.Subtree(world.Node{}) {
		if nodes.Record(node).Name == name {
			return nodes.Table().World(node.Index).Position, true
		}
	}
	return geom.Vec3{}, false
}

// children returns the ids of every client's processes.
func (d *desk) children() (ids []int) {
	for _, seat := range d.room.Seats() {
		for _, process := range seat.Client.Game.Scripts().Supervisor.Processes()[1:] {
			ids = append(ids, process.PID)
		}
	}
	if len(ids) == 0 {
		d.t.Fatal("the clients have no processes")
	}
	return ids
}

func (d *desk) expectEnded(ids []int) {
	d.t.Helper()
	d.until("every child has ended", func() bool { return !slices.ContainsFunc(ids, func(id int) bool { return syscall.Kill(id, 0) == nil }) })
}

func TestClientsPlayTheUnsavedSceneAndStopPutsItBack(t *testing.T) {
	d := open(t, 2)
	d.must(d.Rename("crate", "Barrel"))
	before, err := d.Bytes()
	d.check(err)
	for range 2 {
		d.play()
		first, second := d.room.Seats()[0].Client, d.room.Seats()[1].Client
		first.Drive = func(input *protocol.Steer) { input.Bus.MoveX = 1 }
		d.until("the second sees the first move, in the edited scene", func() bool {
			at, _ := find(second.Game, "One")
			_, renamed := find(second.Game, "Barrel")
			return renamed && at.X > 0.2
		})
		if pose, _ := d.WorldPose("one"); pose.Position.X < 0.2 {
			t.Errorf("the document shows the server's node at %v", pose.Position)
		}
		history := d.room.History()
		if history.Channels.Last() != 2 || history.DirtyNodes.Mean() == 0 || history.DeltaBytes.Mean() == 0 || history.DeltaPercent.Mean() == 0 {
			t.Errorf("the history lacks something: %+v", history)
		}
		children := d.children()
		d.must(d.Run("stop"))
		d.expectEnded(children)
		after, _ := d.Bytes()
		if pose, _ := d.WorldPose("one"); string(after) != string(before) || pose.Position.X != 0 || d.room.Open() {
			t.Fatalf("after Stop the node is at %v, and the scene is\n%s", pose.Position, after)
		}
	}
	d.must(d.Undo())
	d.must(d.Run(playroom.PlayersCommand(0)))
	d.play()
	d.untilLogged("showing", "")
	d.untilLogged("ruling", "")
	if errors := d.book.Summary().Errors; errors > 0 {
		t.Errorf("%d errors were logged", errors)
	}
}

func TestEachSideLogsUnderItsNameAndReloadsSavedScripts(t *testing.T) {
	d := open(t, 2)
	d.play()
	d.untilLogged("ruling", "server")
	d.untilLogged("showing", "client 1", "client 2")
	d.save("scripts/rules.lua", saying("ruling anew"))
	d.save("scripts/hud.lua", saying("showing anew"))
	d.untilLogged("ruling anew", "server")
	d.untilLogged("showing anew", "client 1", "client 2")
	if d.logged("server", "showing") || d.logged("client 1", "ruling") {
		t.Error("a script ran on the wrong side")
	}
}

func TestALateClientTakesTheDroppedOnesPlaceOverABadLink(t *testing.T) {
	d := open(t, 2)
	d.play()
	dropped := d.room.Focused()
	d.must(d.Run("room.drop"))
	d.untilSeated(1)
	if focused := d.room.Focused(); dropped.Number != 1 || focused.Number != 2 {
		t.Fatalf("client %d was dropped, and client %d has the focus", dropped.Number, focused.Number)
	}
	d.room.Settings.DelayMs, d.room.Settings.LossPercent = 30, 5
	d.must(d.Run("room.add"))
	d.untilSeated(2)
	if late := d.room.Connections()[0]; late.Number != 1 || late.Slot != 1 || late.RoundTripMs < 30 {
		t.Errorf("the late client is %+v", late)
	}
	d.until("the history is full", func() bool { return len(d.room.History().Channels) == playroom.HistoryFrames })
	if d.Frame(1.0 / 60); len(d.room.History().Channels) != playroom.HistoryFrames {
		t.Error("the history outgrew its limit")
	}
}

func TestPausingHoldsEverySide(t *testing.T) {
	d := open(t, 1)
	d.play()
	player := d.room.Focused().Client
	d.must(d.Pause())
	d.until("the client has finished its frame", func() bool { return !d.room.Focused().Late() })
	commands := player.Command
	for range 10 {
		d.Frame(1.0 / 60)
	}
	if player.Command != commands {
		t.Errorf("the client ran %d ticks while paused", player.Command-commands)
	}
	d.must(d.Resume())
	d.until("the client goes on", func() bool { return player.Command > commands })
}

// spinIn has the presentation script of the client in a slot spin. A side that is late for 100 frames on end is taken to.
func (d *desk) spinIn(slot int, seat *playroom.Seat) {
	d.t.Helper()
	d.save("scripts/hud.lua", `function update() if multiplayer.getLocalParticipant().playerSlot == `+strconv.Itoa(slot)+` then while true do end end end`)
	frames, commands := 0, seat.Client.Command
	d.until("the client spins", func() bool {
		if frames++; !seat.Late() || seat.Client.Command != commands {
			frames, commands = 0, seat.Client.Command
		}
		return frames == 100
	})
}

func TestASpinningClientHoldsNobodyElseAndCanBeDropped(t *testing.T) {
	d := open(t, 2)
	d.play()
	walker, spinner := d.room.Seats()[0], d.room.Seats()[1]
	d.spinIn(2, spinner)
	walker.Client.Drive = func(input *protocol.Steer) { input.Bus.MoveX = 1 }
	d.until("the server has moved the other player", func() bool {
		pose, _ := d.WorldPose("one")
		return pose.Position.X > 0.2
	})
	spinner.Drop()
	d.untilSeated(1)
	if d.room.Focused() != walker {
		t.Error("the wrong client was dropped")
	}
}

func TestStopCutsShortAClientsRunawayScript(t *testing.T) {
	d := open(t, 2)
	d.room.Window = func(*playroom.Seat) game.Window { return window{} }
	d.play()
	d.untilLogged("showing", "client 1", "client 2")
	children := d.children()
	d.spinIn(1, d.room.Seats()[0])
	if d.must(d.Stop()); d.Mode() != document.Editing {
		t.Fatal("play has not stopped")
	}
	d.expectEnded(children)
}

func TestStoppingWhileClientsJoinLeavesNothing(t *testing.T) {
	d := open(t, 3)
	d.must(d.Run("play"))
	d.must(d.Run("stop"))
	if d.room.Open() || len(d.room.Seats()) > 0 || d.book.Summary().Errors > 0 {
		t.Error("the room is still open, or has logged errors")
	}
}

func TestMorePlayersThanTheProjectSeatsAreRefused(t *testing.T) {
	d := openWithSeats(t, 4, 3)
	if err := d.Run("play").Err(); err == nil || !strings.Contains(err.Error(), "max_players") || d.Mode() != document.Editing {
		t.Errorf("playing gave %v", err)
	}
}

func TestClientsSeeUnsavedSculpting(t *testing.T) {
	d := open(t, 1)
	d.must(d.Create(document.Spec{Template: "Terrain"}))
	height := func(playing *game.Game) float64 {
		reply := playing.Plugins().Call(&wire.Call{Function: "terrain.height", Arguments: []value.Value{value.Number(0), value.Number(0)}})
		if len(reply.Results) == 0 {
			return 0
		}
		return reply.Results[0].Number()
	}
	flat := height(d.Game())
	stroke := d.BeginStroke()
	d.check(stroke.Dab(geom.Vec3{}, document.Brush{Tool: document.Raise, Radius: 3, Strength: 1, Slot: 1}))
	d.must(stroke.End())
	raised := height(d.Game())
	if raised <= flat {
		t.Fatalf("the stroke took the ground from %v to %v", flat, raised)
	}
	d.play()
	d.until("the client has the raised ground", func() bool {
		seat := d.room.Focused()
		return !seat.Late() && height(seat.Client.Game) == raised
	})
}

func TestFourClientsPlayAtOnceAndAFifthIsRefused(t *testing.T) {
	d := open(t, playroom.MostClients)
	d.play()
	d.untilLogged("showing", "client 1", "client 2", "client 3", "client 4")
	d.room.Seats()[0].Client.Drive = func(input *protocol.Steer) { input.Bus.MoveX = 1 }
	for place, seat := range d.room.Seats() {
		d.until("each sees the first move", func() bool {
			at, _ := find(seat.Client.Game, "One")
			return at.X > 0.1
		})
		if int(seat.Client.Slot) != place+1 {
			t.Errorf("client %d has the slot %d", seat.Number, seat.Client.Slot)
		}
	}
	if err := d.room.Add(); err == nil {
		t.Error("a fifth client was added")
	}
}
