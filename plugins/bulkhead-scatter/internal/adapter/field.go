package adapter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/subsystems/scatter"
)

// A field is one result of scatter.create, or one Scatter component.
type field struct {
	*scatter.Field
	recipe
	plugin *Plugin
	id     int
	// script made the field, from the node owner.
	script sdk.Script
	owner  sdk.Node

	// parent is zero for a field that is pinned to the world. center is in its frame.
	parent     sdk.Node
	parentName string
	center     geom.Vec3
	// asked is the centre in world space, from which center is worked out once more if it is provisional.
	asked       geom.Vec3
	provisional bool

	keeping keeping

	view *scatter.View
	// solids is nil without a collider. crowded is set once it has hit its limit.
	solids  *scatter.Solids
	crowded bool
	// These are reused for each item.
	copies    []item.Prop
	obstacles []item.Obstacle
}

// A frame is a pose with no scale.
type frame struct {
	position geom.Vec3
	rotation geom.Quat
}

// frameOf returns the frame of a node, or that of the world for the zero Node.
func frameOf(node sdk.Node, pose func(sdk.Node) geom.Transform) frame {
	if node.IsZero() {
		return frame{rotation: geom.NoRotation()}
	}
	placed := pose(node)
	return frame{placed.Position, placed.Rotation}
}

func (f frame) toWorld(point geom.Vec3) geom.Vec3 {
	return f.position.Add(f.rotation.Rotate(point))
}

func (f frame) fromWorld(point geom.Vec3) geom.Vec3 {
	return f.rotation.Inverse().Rotate(point.Sub(f.position))
}

func (f frame) movedTo(point geom.Vec3) frame {
	return frame{f.toWorld(point), f.rotation}
}

// tickFrame is where the region is as of the latest tick.
func (f *field) tickFrame() frame {
	return frameOf(f.parent, f.plugin.nodes.Transform).movedTo(f.center)
}

// shownFrame is where the region is for scripts, rays and the eye.
func (f *field) shownFrame() frame {
	return frameOf(f.parent, f.plugin.nodes.ShownTransform).movedTo(f.center)
}

// present is false while the field's parent is disabled or gone.
func (f *field) present() bool {
	return f.parent.IsZero() || f.plugin.nodes.Enabled(f.parent)
}

func (f *field) open() (err error) {
	f.view = f.NewView(f.publishProps)
	if f.collider != nil {
		wholeUpTo := wholeStill
		if !f.parent.IsZero() {
			wholeUpTo = wholeRiding
		}
		f.solids, err = f.NewSolids(f.collider.reach, wholeUpTo, f.publishObstacles)
	}
	return err
}

// close withdraws all that the field has published.
func (f *field) close() {
	f.view.Close()
	if f.solids != nil {
		f.solids.Close()
	}
}

func (f *field) key(kind string, chunk scatter.Chunk) string {
	return fmt.Sprintf("%s/%d/%d,%d,%d", kind, f.id, chunk.Face, chunk.U, chunk.V)
}

// fieldOf returns the field that a call names, or nil.
func (p *Plugin) fieldOf(call *sdk.Call) *field {
	return p.find(call.Arguments.Get("field").Int())
}

func (p *Plugin) placeOf(id int) (place int, found bool) {
	return slices.BinarySearchFunc(p.fields, id, func(each *field, id int) int { return cmp.Compare(each.id, id) })
}

func (p *Plugin) find(id int) *field {
	place, found := p.placeOf(id)
	if !found {
		return nil
	}
	return p.fields[place]
}

func (p *Plugin) end(ended *field) {
	ended.close()
	p.surroundings.leave(ended)
	p.fields = slices.DeleteFunc(p.fields, func(each *field) bool { return each == ended })
}

// ScriptEnded implements sdk.ScriptWatcher.
func (p *Plugin) ScriptEnded(script sdk.Script) {
	for _, each := range slices.Clone(p.fields) {
		if each.script == script && !each.isComponent() {
			p.archive.keep(each)
			p.end(each)
		}
	}
}
