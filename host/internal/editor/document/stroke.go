package document

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Tool is what a terrain brush does.
type Tool string

// The tools.
const (
	Raise   Tool = "raise"
	Lower   Tool = "lower"
	Smooth  Tool = "smooth"
	Flatten Tool = "flatten"
	Paint   Tool = "paint"
	Texture Tool = "texture"
)

// Brush is one touch of a stroke.
type Brush struct {
	Tool Tool
	// Radius is in metres, and Strength from 0 to 1.
	Radius, Strength float64
	// Color is for Paint, and Slot for Texture.
	Color geom.Vec3
	Slot  int
}

// Stroke is a terrain brush that is being held down. Any other edit ends it.
type Stroke struct {
	gesture
	terrains []*node
	label    string
}

// call asks a plugin for one of its declared functions.
func (d *Document) call(function string, arguments ...value.Value) (result value.Value, err error) {
	declared, slot := d.game.Plugins().Function(function)
	if declared == nil {
		return result, fmt.Errorf("no plugin that is loaded has the function %s", function)
	}
	if _, err := declared.Bind(arguments); err != nil {
		return result, err
	}
	d.occupied(func() {
		// Each is a frame of its own, since a plugin may limit what one frame asks.
		d.World().BeginFrame()
		reply := d.game.Plugins().Call(&wire.Call{Function: function, Arguments: arguments})
		if reply.Error != "" {
			err = errors.New(reply.Error)
		} else if len(reply.Results) > 0 {
			result = reply.Results[0]
		}
		if err == nil && !declared.ReadOnly {
			slot.Work()
		}
	})
	return result, err
}

func (d *Document) exportTerrain(n *node) ([]byte, error) {
	exported, err := d.call("terrain.export", value.NodeRef(n.handle))
	return []byte(exported.Text()), err
}

// revertTerrains has the plugin forget the strokes that the scene no longer has. While it is switched off that waits.
func (d *Document) revertTerrains() {
	if _, slot := d.game.Plugins().Function("terrain.revert"); slot != nil && slot.Child() == nil {
		return
	}
	for _, n := range d.tree.stale {
		if d.tree.terrains[n] {
			if _, err := d.call("terrain.revert", value.NodeRef(n.handle)); err != nil {
				d.logf(zerolog.WarnLevel, "the terrain %s still shows strokes that are not in the scene: %v", value.String(n.Name), err)
			}
		}
	}
	d.tree.stale = nil
}

// BeginStroke starts one. If it cannot, it returns nil and publishes a record that says why.
func (d *Document) BeginStroke() *Stroke {
	e := d.begin(action.Command, "stroke")
	if !e.allowed() {
		e.publish()
		return nil
	}
	d.finishGestures()
	d.catchUp()
	stroke := &Stroke{gesture: gesture{edit: e}, label: "Sculpt terrain"}
	fault := errors.New("the scene has no terrain that is enabled")
	for _, n := range slices.SortedFunc(maps.Keys(d.tree.terrains), func(a, b *node) int { return cmp.Compare(a.ID, b.ID) }) {
		if d.World().Table().Identity[n.handle.Index].Flags&table.FlagActive == 0 {
			continue
		}
		if n.ground == "" {
			data, err := d.exportTerrain(n)
			if err != nil {
				fault = err
				continue
			}
			n.ground = digest(data)
		}
		stroke.terrains = append(stroke.terrains, n)
	}
	if len(stroke.terrains) == 0 {
		e.refuse(fault)
		e.publish()
		return nil
	}
	d.stroke = stroke
	return stroke
}

// Dab applies a brush at once, to the terrain that is nearest a point in the world. While Busy it does nothing.
func (s *Stroke) Dab(center geom.Vec3, brush Brush) (err error) {
	if !s.Active() {
		return errors.New("the stroke has ended")
	}
	d, where, radius, strength := s.edit.Document, value.Vector(center), value.Number(brush.Radius), value.Number(brush.Strength)
	switch {
	case d.busy:
	case brush.Tool == Paint:
		s.label = "Paint terrain"
		_, err = d.call("terrain.paint", where, radius, value.Vector(brush.Color), strength)
	case brush.Tool == Texture:
		s.label = "Paint terrain"
		_, err = d.call("terrain.paintTexture", where, radius, value.Number(float64(brush.Slot)))
	default:
		_, err = d.call("terrain.sculpt", where, radius, strength, value.String(string(brush.Tool)))
	}
	return err
}

// Active is false once the stroke has ended.
func (s *Stroke) Active() bool {
	return s.active()
}

// End commits the stroke as one step. Its rows' values are digests of the ground.
func (s *Stroke) End() *action.Record {
	return s.finish(func() *action.Record {
		e := s.edit
		e.stroke = nil
		// The plugin keeps a report of each dab until it is asked for them.
		_, _ = e.call("terrain.yields")
		exported := make([][]byte, len(s.terrains))
		for index, n := range s.terrains {
			var err error
			if exported[index], err = e.exportTerrain(n); err != nil {
				return s.takeBack(action.Refused, action.CommitFailed, err.Error())
			}
		}
		return e.run(s.label, "", func() error {
			for index, n := range s.terrains {
				e.keepGround(n, exported[index])
			}
			return nil
		})
	})
}

// keepGround enters in the scene what the plugin already shows, so the world is left alone.
func (e *edit) keepGround(n *node, data []byte) {
	state := func(ground string) *action.State {
		observed := e.observe(n)
		observed.Value = value.String(ground)
		return observed
	}
	ground := digest(data)
	row := action.Row{ID: n.ID, Before: state(n.ground), Requested: state(ground), After: state(ground), Reason: action.Unchanged}
	if ground != n.ground {
		sculpted, path, from := *n.content, sculptingPath(ground), n.place()
		fields, _ := fieldsOf(n.Components, terrainComponent)
		if err := e.setComponent(&sculpted, terrainComponent, fields.With(sculptingField, value.String(path))); err != nil {
			row.Reason, row.Detail = action.CommitFailed, err.Error()
		} else {
			sculpted.sculpting = e.sculptings.add(path, data)
			n.content, n.ahead, n.ground, row.Reason, row.Changed = &sculpted, true, ground, "", true
			e.note(change{n, from, n.place()})
		}
	}
	e.record.Entities = append(e.record.Entities, row)
}

// Cancel puts the ground back.
func (s *Stroke) Cancel() *action.Record {
	return s.finish(func() *action.Record { return s.takeBack(action.Cancelled, action.UserCancelled, "") })
}

func (s *Stroke) takeBack(outcome action.Outcome, reason action.Reason, detail string) *action.Record {
	e := s.edit
	e.stroke = nil
	for _, n := range s.terrains {
		n.ahead = true
		_ = e.tree.showRecord(n, n.content) // The world has just held as large a record.
	}
	e.showEdits()
	e.record.End(outcome, reason, detail)
	return e.publish()
}
