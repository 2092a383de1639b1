package document

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
)

// spawnedID is the id of a node that only the running game has.
const spawnedID = "@%d.%d"

// playing is one run of the scene.
type playing struct {
	// handles has the authored nodes' places in the game's world, and ids has them by row.
	handles map[string]world.Node
	ids     []string
	paused  bool
	// steps counts the ticks that Step has asked for.
	steps    int
	stopping bool
}

func (p *playing) handle(id string) world.Node {
	handle, authored := p.handles[id]
	if !authored {
		if _, err := fmt.Sscanf(id, spawnedID, &handle.Index, &handle.Generation); err != nil {
			return world.Node{}
		}
	}
	return handle
}

func (p *playing) id(handle world.Node) string {
	if row := int(handle.Index); row < len(p.ids) && p.handles[p.ids[row]] == handle {
		return p.ids[row]
	}
	return fmt.Sprintf(spawnedID, handle.Index, handle.Generation)
}

// Mode returns whether the scene is being edited or played.
func (d *Document) Mode() Mode {
	switch {
	case d.playing == nil:
		return Editing
	case d.playing.paused:
		return Paused
	}
	return Playing
}

// BeforePlay sets work to do whenever play is about to start, whoever starts it. Its error refuses the play.
func (d *Document) BeforePlay(prepare func() error) {
	d.beforePlay = prepare
}

// Play runs the scene as it is now, saved or not, just as a game would that had loaded it.
func (d *Document) Play(options PlayOptions) *action.Record {
	if d.playing != nil {
		return d.already("play", "the scene is being played already")
	}
	return d.attempt("play", func() (err error) {
		if d.busy {
			return errors.New(d.obstacle())
		}
		if d.beforePlay != nil {
			if err := d.beforePlay(); err != nil {
				return err
			}
		}
		d.finishGestures()
		d.closeStep()
		d.beginAutosave()
		played := d.export(cmp.Or(d.path, d.stem()), func(entity *scene.Entity) { entity.Components = d.tree.accepted(entity.Components) })
		played.DefaultState, played.DefaultMode = cmp.Or(options.State, played.DefaultState), cmp.Or(options.Mode, played.DefaultMode)
		if err := d.company.Begin(); err != nil {
			return err
		}
		d.playing = &playing{handles: make(map[string]world.Node, played.Nodes), paused: options.Paused}
		d.revision++
		if d.occupied(func() { err = d.game.BeginPlay(played) }); err != nil {
			d.company.End()
			d.playing = nil
			return err
		}
		if !d.inRoom() {
			d.game.KeepHistory(lookBackSeconds, lookBackBytes)
		}
		// An empty world gives out its rows in order.
		row := d.World().Table().Identity[0].FirstChild
		d.playing.ids = make([]string, int(row)+played.Nodes)
		eachEntity(played.Entities, func(entity *scene.Entity) {
			d.playing.handles[entity.ID], d.playing.ids[row] = d.World().Table().Node(row), entity.ID
			row++
		})
		return nil
	})
}

func (d *Document) already(name, detail string) *action.Record {
	e := d.begin(action.Command, name)
	e.record.End(action.Noop, action.Unchanged, detail)
	return e.publish()
}

// steer changes a run that is in one of some modes.
func (d *Document) steer(name string, applies bool, work func(*playing)) *action.Record {
	if !applies {
		return d.already(name, "there is nothing to "+name)
	}
	return d.attempt(name, func() error {
		d.revision++
		work(d.playing)
		return nil
	})
}

// Pause holds play still.
func (d *Document) Pause() *action.Record {
	return d.steer("pause", d.Mode() == Playing, func(run *playing) { run.paused = true })
}

// Resume goes on after Pause, from the present.
func (d *Document) Resume() *action.Record {
	return d.steer("resume", d.Mode() == Paused, func(run *playing) {
		d.showPresent()
		run.paused, run.steps = false, 0
	})
}

// Step pauses, and has the next Frame play exactly one tick. After StepBack it shows the next tick instead.
func (d *Document) Step() *action.Record {
	return d.steer("step", d.playing != nil, d.stepForward)
}

// Stop goes back to editing. While Busy it cuts the scripts short, and takes effect as the frame ends.
func (d *Document) Stop() *action.Record {
	return d.steer("stop", d.playing != nil, func(run *playing) {
		if run.stopping = true; d.busy {
			d.game.AbandonPlay()
			d.company.Abandon()
		} else {
			d.endPlay()
		}
	})
}

func (d *Document) playFrame(seconds float64) {
	run := d.playing
	d.occupied(func() {
		switch {
		case run.stopping:
		case !run.paused:
			d.game.Frame(seconds)
			d.company.Frame(seconds)
		case run.steps > 0:
			run.steps--
			tick := 1 / float64(d.files.Config.TickRate)
			d.game.Frame(tick)
			d.company.Frame(tick)
		default:
			d.game.IdleFrame(seconds)
			d.company.IdleFrame(seconds)
		}
	})
	if run.stopping || d.game.App().Quitting {
		d.endPlay()
	}
}

func (d *Document) endPlay() {
	d.showPresent()
	d.occupied(d.company.End)
	d.occupied(d.game.EndPlay)
	d.playing, d.tree.shrunk = nil, true
	d.outline.Refresh()
	d.revision++
	d.pruneSelection()
	d.catchUp()
}
