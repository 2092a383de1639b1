package document

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Operation is what a gizmo does.
type Operation int

// The operations.
const (
	Translate Operation = iota
	Rotate
	Scale
)

// DragOptions say how a gizmo works.
type DragOptions struct {
	Operation Operation
	// Local turns the gizmo with the primary node. Scaling is always local.
	Local bool
	// Snap is the increment in metres, radians or factor, or 0 for none.
	Snap float64
}

// Drag is a gizmo that is being held. Each move says the whole change since it began, before snapping.
// Until it ends it moves only the world, and the scene is as it was.
type Drag struct {
	gesture
	options DragOptions
	pivot   geom.Transform
	held    []held
	// handles are those of the held nodes at the press.
	handles []world.Node
}

// held is one node of a drag.
type held struct {
	node   *node
	before *action.State
	// start is its pose when the drag began, and placed and parent are where it and its parent then were in the world.
	start          Pose
	placed, parent geom.Transform
	wanted         Pose
}

// Pivot returns where the gizmo stands now, in the world and with a scale of 1: at the primary node.
func (d *Document) Pivot(options DragOptions) (geom.Transform, bool) {
	pivot, found := d.WorldPose(d.Primary())
	if pivot.Scale = geom.V(1, 1, 1); !options.Local && options.Operation != Scale {
		pivot.Rotation = geom.NoRotation()
	}
	return pivot, found
}

// BeginDrag takes hold of the selection. If it cannot, it returns nil and publishes a grab record.
func (d *Document) BeginDrag(options DragOptions) *Drag {
	grab := d.begin(action.Grab, "grab")
	if !grab.allowed() {
		grab.publish()
		return nil
	}
	d.finishGestures()
	moving, _ := topmost(grab.find(d.Selected()))
	pivot, found := d.Pivot(options)
	if !found {
		if len(d.Selected()) > 0 {
			grab.record.End(action.Refused, action.EntityMissing, "")
		}
		grab.publish()
		return nil
	}
	e, shared := d.begin(action.Drag, ""), d.World().Table()
	drag := &Drag{gesture: gesture{edit: e}, options: options, pivot: pivot}
	for _, n := range moving {
		drag.handles = append(drag.handles, n.handle)
		start := n.pose()
		start.Position = shared.Local[n.handle.Index].Position
		drag.held = append(drag.held, held{n, e.observe(n), start, shared.World(n.handle.Index), shared.World(n.parent.handle.Index), start})
	}
	drag.report(options.Operation, amountOfNone(options.Operation), amountOfNone(options.Operation))
	d.drag = drag
	return drag
}

// BlockedGrab records a press on a handle that a panel or a menu took. However often a frame says so, it has one record.
func (d *Document) BlockedGrab() *action.Record {
	if d.blockedGrab == nil {
		e := d.begin(action.Grab, "grab")
		e.record.End(action.Refused, action.PointerBlocked, "")
		d.blockedGrab = e.publish()
	}
	return d.blockedGrab
}

// Active is false once the drag has ended, which it does itself if the selection empties.
func (g *Drag) Active() bool {
	if g.active() && g.edit.entities().Count() == 0 {
		g.finish(func() *action.Record { return g.takeBack(action.Cancelled, action.PivotLost, "") })
	}
	return g.active()
}

// move shows each node in the pose that a function gives it. One that would be out of range stays where it is.
func (g *Drag) move(pose func(*held) Pose) {
	d := g.edit.Document
	for index := range g.held {
		each := &g.held[index]
		if each.wanted = pose(each); !each.node.handle.IsZero() && each.wanted.check() == nil {
			d.tree.showPose(each.node, each.wanted)
		}
	}
	d.revision++
	d.occupied(func() { d.game.ShowMoves(g.handles) })
}

// End commits the drag as one step. Once it has ended, End and Cancel return the same record.
func (g *Drag) End() *action.Record {
	g.Active()
	return g.finish(func() *action.Record {
		e := g.edit
		e.drag = nil
		return e.run(operations()[g.options.Operation].label, "", func() error {
			for _, each := range g.held {
				g.commit(each)
				e.record.Entities[len(e.record.Entities)-1].Before = each.before
			}
			e.changed = true
			return nil
		})
	})
}

func (g *Drag) commit(each held) {
	e, n := g.edit, each.node
	if n.handle.IsZero() {
		e.missing(n.ID)
		return
	}
	moved := *n.content
	if each.wanted != each.start {
		moved.setPose(each.wanted)
	}
	if err := moved.pose().check(); err != nil {
		e.reject(n, err)
	} else {
		e.write(n, place{&moved, n.parent, n.next})
	}
	e.tree.showPose(n, n.pose())
}

// Cancel puts the nodes back.
func (g *Drag) Cancel() *action.Record {
	g.Active()
	return g.finish(func() *action.Record { return g.takeBack(action.Cancelled, action.UserCancelled, "") })
}

func (g *Drag) takeBack(outcome action.Outcome, reason action.Reason, detail string) *action.Record {
	e := g.edit
	e.drag = nil
	for _, each := range g.held {
		if n := each.node; n.handle.IsZero() {
			e.missing(n.ID)
		} else {
			asked := *n.content
			if each.wanted.check() == nil {
				asked.setPose(each.wanted)
			}
			e.expect(n, place{&asked, n.parent, n.next}).Reason = reason
			e.tree.showPose(n, n.pose())
		}
		e.record.Entities[len(e.record.Entities)-1].Before = each.before
	}
	e.showEdits()
	e.record.End(outcome, reason, detail)
	return e.publish()
}
