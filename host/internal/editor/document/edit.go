package document

import (
	"fmt"
	"math"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// sameWithin is the relative difference below which the engine is taken to hold what was written.
const sameWithin = 1e-9

// aspect picks out the part of a node that an edit is about, for its record.
type aspect func(*scene.Entity) value.Value

// edit is one action on its way to a record.
type edit struct {
	*Document
	record *action.Record
	began  time.Time
	aspect aspect
	// written has the node of each row that is to be read back, by the row's index.
	written map[int]writing
	changed bool
}

// writing is a node, and where it was before an edit.
type writing struct {
	node *node
	from place
}

func (d *Document) begin(kind action.Kind, name string) *edit {
	return &edit{Document: d, record: &action.Record{Action: kind, Name: name}, began: time.Now(), written: map[int]writing{}}
}

// attempt makes a record of something that has no rows.
func (d *Document) attempt(name string, work func() error) *action.Record {
	e := d.begin(action.Command, name)
	if err := work(); err != nil {
		e.refuse(err)
	} else {
		e.record.End(action.Committed, "", "")
	}
	return e.publish()
}

// refusal is the reason for what the action cannot do.
func (e *edit) refusal() action.Reason {
	switch e.record.Action {
	case action.Delete:
		return action.DespawnRefused
	case action.Duplicate:
		return action.DuplicateRefused
	}
	return action.WriteRefused
}

func (e *edit) refuse(err error) {
	e.record.End(action.Refused, e.refusal(), err.Error())
}

func (e *edit) allowed() bool {
	obstacle := e.obstacle()
	if obstacle != "" {
		e.record.End(action.Refused, e.refusal(), obstacle)
	}
	return obstacle == ""
}

// run makes a step of the work and publishes its record. An error from the work refuses and takes back all
// of it. Edits with the same key merge, unless it is "".
func (e *edit) run(label, key string, work func() error) *action.Record {
	if !e.allowed() {
		return e.publish()
	}
	if e.stroke != nil {
		e.stroke.End()
	}
	if err := e.group(label, key, work); err != nil {
		e.record.Entities, e.written = nil, nil
		e.refuse(err)
	} else if e.changed {
		e.showEdits()
	}
	return e.publish()
}

// publish reads what was written back from the engine.
func (e *edit) publish() *action.Record {
	for index, written := range e.written {
		n, row := written.node, &e.record.Entities[index]
		// A plugin that places a node has not gone against an edit that left its pose alone.
		posed := n.parent != written.from.parent || n.pose() != written.from.content.pose()
		if row.After = e.observe(n); row.Reason == "" && !sameState(row.Requested, row.After, posed) {
			row.Reason = action.WriteDiverged
			row.Detail = fmt.Sprintf("the engine does not hold %s as it was written; a plugin may be placing it", value.String(n.Name))
		}
	}
	e.commands.hear(e.record)
	return e.records.Publish(e.record, e.began)
}

func (e *edit) state(shown *content, parent string) *action.State {
	state := &action.State{
		Name: shown.Name, Parent: parent, Position: action.Triple(shown.Position), Scale: action.Triple(shown.Scale),
		Rotation: [3]float64{shown.Angles.Yaw, shown.Angles.Pitch, shown.Angles.Roll},
	}
	if e.aspect != nil {
		state.Value = e.aspect(&shown.Entity)
	}
	return state
}

// observe returns a node as the engine has it, or nil.
func (e *edit) observe(n *node) *action.State {
	nodes := e.World()
	switch {
	case n == e.tree.root:
		settings := *n.settings
		settings.Gravity = nodes.Table().Gravity
		return settings.state()
	case !nodes.Alive(n.handle):
		return nil
	}
	read := live(nodes, n.handle)
	read.ID = n.ID
	return e.state(read, e.IDOf(nodes.Parent(n.handle)))
}

func (e *edit) requested(to place) *action.State {
	switch {
	case to.content.settings != nil:
		return to.content.settings.state()
	case to.parent == nil:
		return nil
	}
	return e.state(to.content, to.parent.ID)
}

func (s *Settings) state() *action.State {
	return &action.State{Name: s.Name, Value: value.Table(
		value.Named("gravity", value.Vector(s.Gravity)), value.Named("script", value.String(s.Script)),
		value.Named("defaultState", value.String(s.DefaultState)), value.Named("defaultMode", value.String(s.DefaultMode)),
	)}
}

func sameState(a, b *action.State, posed bool) bool {
	if a == nil || b == nil {
		return a == b
	}
	near := func(a, b [3]float64) bool {
		from, to := geom.V(a[0], a[1], a[2]), geom.V(b[0], b[1], b[2])
		return from.Distance(to) <= sameWithin*max(1, from.Length())
	}
	turn := func(state *action.State) geom.Quat {
		return geom.Angles{Yaw: state.Rotation[0], Pitch: state.Rotation[1], Roll: state.Rotation[2]}.Canonical().Quat()
	}
	return a.Name == b.Name && a.Parent == b.Parent && sameData(a.Value, b.Value) &&
		(!posed || near(a.Position, b.Position) && near(a.Scale, b.Scale) && 1-math.Abs(turn(a).Dot(turn(b))) <= sameWithin)
}

// expect adds the row of a node that is about to go to a place.
func (e *edit) expect(n *node, to place) *action.Row {
	e.written[len(e.record.Entities)] = writing{n, n.place()}
	e.record.Entities = append(e.record.Entities, action.Row{ID: n.ID, Before: e.observe(n), Requested: e.requested(to)})
	return &e.record.Entities[len(e.record.Entities)-1]
}

// expectAll adds one row for each node of a step.
func (e *edit) expectAll(changes []change) {
	rows := make(map[*node]int, len(changes))
	for _, each := range changes {
		if index, listed := rows[each.node]; listed {
			e.record.Entities[index].Requested = e.requested(each.to)
			continue
		}
		rows[each.node] = len(e.record.Entities)
		e.expect(each.node, each.to).Changed = true
	}
	// What a later change takes away with its parent was not asked to stay.
	leaving := map[*node]bool{}
	parents := make(map[*node]*node, len(changes))
	for _, each := range changes {
		leaving[each.node], parents[each.node] = each.to.parent == nil && each.node != e.tree.root, each.to.parent
	}
	for n, index := range rows {
		for above := n; above != nil; above = parentAfter(above, parents) {
			if leaving[above] {
				e.record.Entities[index].Requested = nil
			}
		}
	}
}

func parentAfter(n *node, moved map[*node]*node) *node {
	if parent, found := moved[n]; found {
		return parent
	}
	return n.parent
}

// write takes a node to a place and gives it a row. It reports whether the node went.
func (e *edit) write(n *node, to place) bool {
	row := e.expect(n, to)
	if n.parent == to.parent && n.next == to.next && n.same(to.content) {
		row.Reason = action.Unchanged
	} else if err := e.apply(n, to); err != nil {
		row.Reason, row.Detail = e.refusal(), err.Error()
	}
	row.Changed = row.Reason == ""
	return row.Changed
}

// apply is write without a row.
func (e *edit) apply(n *node, to place) error {
	from := n.place()
	if err := e.tree.put(n, to); err != nil {
		return err
	}
	e.note(change{n, from, to})
	return nil
}

func (e *edit) note(made change) {
	e.history.open.changes, e.changed = append(e.history.open.changes, made), true
}

// reject gives a row to a node that is left as it is.
func (e *edit) reject(n *node, err error) {
	row := e.expect(n, n.place())
	row.Requested, row.Reason, row.Detail = nil, e.refusal(), err.Error()
}

// find returns the nodes of some ids, once each, and gives a row to each that is missing.
func (e *edit) find(ids []string) (found []*node) {
	if len(ids) == 0 {
		e.record.End(action.Noop, action.SelectionEmpty, "")
	}
	seen := make(map[string]bool, len(ids))
	for _, id := range ids {
		if n := e.tree.byID[id]; n == nil {
			e.missing(id)
		} else if !seen[id] {
			seen[id], found = true, append(found, n)
		}
	}
	return found
}

func (e *edit) missing(id string) {
	e.record.Entities = append(e.record.Entities, action.Row{ID: id, Reason: action.EntityMissing, Detail: "no node has the id " + value.String(id).String()})
}

// topmost leaves out the nodes that are below another of them.
func topmost(nodes []*node) (top, below []*node) {
	listed := make(map[*node]bool, len(nodes))
	for _, n := range nodes {
		listed[n] = true
	}
	for _, n := range nodes {
		above := n.parent
		for above != nil && !listed[above] {
			above = above.parent
		}
		if above == nil {
			top = append(top, n)
		} else {
			below = append(below, n)
		}
	}
	return top, below
}
