package document

import (
	"errors"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// How far StepBack reaches: the first of these to run out decides.
const (
	lookBackSeconds = 5
	lookBackBytes   = 64 << 20
)

// inRoom reports whether the game is a room's server, whose players' views could not go back with its own.
func (d *Document) inRoom() bool {
	return d.game.Options().Role == protocol.RoleServer
}

// TicksBack returns how many ticks before the present the document shows, and the most that it can.
func (d *Document) TicksBack() (shown, most int) {
	return d.game.TicksBack()
}

// StepBack pauses, and shows the world one tick earlier. The game itself stays at the present.
func (d *Document) StepBack() *action.Record {
	const name = "stepBack"
	run := d.playing
	shown, most := d.TicksBack()
	switch {
	case run == nil:
		return d.already(name, "nothing is being played")
	case d.inRoom():
		return d.already(name, "a room keeps no earlier ticks; play alone to step back")
	case shown >= most && run.paused && run.steps == 0:
		return d.already(name, "no earlier tick is kept")
	}
	return d.attempt(name, func() error {
		if d.busy {
			return errors.New("the editor is waiting for a script or a plugin; try again in a moment")
		}
		d.revision++
		if run.paused = true; run.steps > 0 {
			run.steps--
			return nil
		}
		defer d.followShown()
		return d.game.StepBack()
	})
}

// stepForward walks toward the present, and from there asks for a new tick.
func (d *Document) stepForward(run *playing) {
	run.paused = true
	if shown, _ := d.TicksBack(); shown == 0 {
		run.steps++
		return
	}
	d.game.StepForward()
	d.followShown()
}

func (d *Document) showPresent() {
	d.game.ShowPresent()
	d.followShown()
}

func (d *Document) followShown() {
	d.outline.Follow(d.World())
}

// Motion returns how a body is moving in the tick that is shown. It reports false for any other node, and while editing.
func (d *Document) Motion(id string) (wire.Motion, bool) {
	handle, found := d.Handle(id)
	shared := d.World().Table()
	if !found || d.playing == nil || shared.Identity[handle.Index].Flags&table.FlagBody == 0 {
		return wire.Motion{}, false
	}
	return shared.Motion[handle.Index], true
}
