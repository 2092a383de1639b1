package game

import (
	"encoding/binary"
	"fmt"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
)

// The moments at which a recording has a hash of the world.
const (
	atStart    = "the start"
	atTickEnd  = "the end of the tick"
	atFrameEnd = "the end of the frame"
	atFinish   = "the end of the run"
)

// Tape returns what records or replays the game, or nil.
func (g *Game) Tape() *replay.Tape {
	return g.options.Tape
}

// ReplayReport is how a replay has gone.
type ReplayReport struct {
	// Frames and Ticks count those played, and Recorded the frames that the recording has.
	Frames   uint64 `json:"frames"`
	Ticks    uint64 `json:"ticks"`
	Recorded uint64 `json:"recorded"`
	// Difference is nil if the world was as recorded at every tick.
	Difference *replay.Difference `json:"difference"`
}

func gameTopic(what string) replay.Topic {
	return replay.Topic{What: what, Whose: "the game"}
}

func (g *Game) checkWorld(moment string) {
	if tape := g.Tape(); tape != nil {
		defer g.meter.Enter(g.meter.Enter(g.meter.Named("replay")))
		tape.Check(moment, binary.LittleEndian.AppendUint64(nil, g.world.Checksum()))
	}
}

// beginTapedFrame returns the frame's length.
func (g *Game) beginTapedFrame(seconds float64) float64 {
	if g.clock.frame == 0 {
		g.repeatInterlude()
	}
	return g.Tape().BeginFrame(seconds)
}

// endTapedFrame comes before the picture, which a replay may not draw.
func (g *Game) endTapedFrame() {
	g.plugins.Mark()
	g.checkWorld(atFrameEnd)
}

// overloaded reports whether the ticks that are still owed are to be dropped.
func (g *Game) overloaded(late bool) bool {
	return g.Tape().Happens(gameTopic("drop of ticks"), g.options.RealTime && late)
}

// waitsForFiles reports whether a frame ends only when its files are decoded. In a replay they arrive when they did all the same.
func (g *Game) waitsForFiles() bool {
	return !g.options.RealTime || g.Tape().Replaying()
}

// loadBindings applies the keys that the player has rebound, which in a replay are the recorded player's.
func (g *Game) loadBindings() error {
	tape, topic, actions := g.Tape(), gameTopic("key bindings"), g.services.controls.Actions
	if !tape.Replaying() {
		err := g.services.controls.Load()
		bindings := map[string]project.Bindings{}
		for index := range actions {
			bindings[actions[index].Name] = project.AllBindingsOf(&actions[index])
		}
		replay.NoteRare(tape, topic, bindings)
		return err
	}
	bindings, _ := replay.TakeRare[map[string]project.Bindings](tape, topic)
	for index, action := range actions {
		rebound, err := project.Rebind(action, bindings[action.Name])
		if err != nil {
			return fmt.Errorf("the recorded key bindings were not all applied: %w", err)
		}
		actions[index] = rebound
	}
	return nil
}

// tapePlugins records which plugin fills each slot, or warns of those that differ.
func (g *Game) tapePlugins() {
	tape, topic := g.Tape(), gameTopic("plugins")
	if tape == nil {
		return
	}
	names := map[string]string{}
	for _, slot := range g.plugins.Slots() {
		names[slot.Name()] = slot.Manifest().Name + " " + slot.Manifest().Version
	}
	replay.NoteRare(tape, topic, names)
	recorded, found := replay.TakeRare[map[string]string](tape, topic)
	for _, slot := range g.plugins.Slots() {
		if name := slot.Name(); found && recorded[name] != names[name] {
			g.book.Logf(zerolog.WarnLevel, "the slot %s has the plugin %q, and had %.100q in the recording; --plugin chooses another", name, names[name], recorded[name])
		}
	}
}

// noteRestore records a whole world that the game has gone to, since a replay reads no saves.
func (g *Game) noteRestore(saved *snapshot.Snapshot) {
	if tape := g.Tape(); tape.Recording() {
		data, err := saved.Encode()
		if err != nil || len(data) > replay.MaxFrameBytes/2 {
			tape.Caveat(fmt.Sprintf("a world was loaded that is past the limit of %d MB for a recording", replay.MaxFrameBytes/2>>20))
			return
		}
		tape.Note(gameTopic("loaded world"), data)
	}
}

// repeatInterlude does what was done to the recorded game between two frames.
func (g *Game) repeatInterlude() {
	tape, topic := g.Tape(), gameTopic("loaded world")
	if !tape.Replaying() {
		return
	}
	for data, found := tape.Take(topic); found; data, found = tape.Take(topic) {
		saved, err := snapshot.Decode(data)
		if err == nil {
			err = g.Restore(saved)
		}
		if err != nil {
			tape.Differ(fmt.Sprintf("the world that the recording loads is refused: %v", err))
			return
		}
	}
	g.scripts.RepeatSwitches()
}

// finishTape ends the scripts, where the recorded run did, and returns how a replay has gone.
func (g *Game) finishTape() *ReplayReport {
	tape, topic := g.Tape(), gameTopic("finish")
	if g.clock.frame == 0 {
		g.repeatInterlude()
	}
	if tape.Happens(topic, true) {
		g.endScripts()
		if tape != nil {
			tape.Check(atFinish, []byte(g.world.Hash()))
		}
	}
	if !tape.Replaying() {
		return nil
	}
	report := &ReplayReport{Difference: tape.Difference()}
	report.Frames, report.Ticks = tape.Progress()
	report.Recorded, _ = tape.Frames()
	verdict := logbook.Entry{Level: zerolog.InfoLevel}
	verdict.Message = fmt.Sprintf("the replay is as recorded at every tick; ticks played: %d, frames played: %d of %d", report.Ticks, report.Frames, report.Recorded)
	if found := report.Difference; found != nil {
		verdict.Level = zerolog.ErrorLevel
		verdict.Message = fmt.Sprintf("the replay first differs from the recording at tick %d, in frame %d: %s", found.Tick, found.Frame, found.What)
	}
	g.book.Add(verdict)
	return report
}
