package sdk

import (
	"iter"
	"slices"
	"sync/atomic"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// World reads the host's nodes straight from shared memory. It holds still
// while the host is calling the plugin, and any number of goroutines may read
// it then; between calls it must not be read.
//
// For a node that is not alive, every method returns zero values.
type World struct {
	table      *table.Table
	components map[string][]decl.Field
	// latest is the record that was decoded last, since a new node's is read many times over.
	latest    *atomic.Pointer[decoded]
	directory *directory
}

// Tick returns the number of the present or latest tick, counting from 1.
func (w *World) Tick() uint64 {
	return w.table.Tick
}

// Blend returns how far what is shown lies from the tick before last (0) to the last (1).
func (w *World) Blend() float64 {
	return w.table.Blend
}

// Frame returns the number of the present frame, counting from 1.
func (w *World) Frame() uint64 {
	return w.table.Frame
}

// Gravity returns the scene's gravity in m/s².
func (w *World) Gravity() geom.Vec3 {
	return w.table.Gravity
}

// Alive reports whether the node still exists.
func (w *World) Alive(node Node) bool {
	return w.table.Alive(node)
}

// Transform returns the node's pose in world space, as of the latest tick.
func (w *World) Transform(node Node) geom.Transform {
	if !w.Alive(node) {
		return geom.Transform{}
	}
	return w.table.World(node.Index)
}

// ShownTransform returns the node's pose in world space as scripts read it and as it
// is drawn. Between ticks, that of a moving node lies a little behind its Transform.
func (w *World) ShownTransform(node Node) geom.Transform {
	if !w.Alive(node) {
		return geom.Transform{}
	}
	return w.table.ShownWorld(node.Index)
}

// Enabled reports whether the node and all its ancestors are enabled.
func (w *World) Enabled(node Node) bool {
	return w.Alive(node) && w.table.Identity[node.Index].Flags&table.FlagActive != 0
}

// Camera returns the active camera, or the zero Node.
func (w *World) Camera() Node {
	return w.table.Camera
}

// LocalTransform returns the node's pose in its parent's space.
func (w *World) LocalTransform(node Node) geom.Transform {
	if !w.Alive(node) {
		return geom.Transform{}
	}
	return w.table.Local[node.Index]
}

// Motion returns the state of the node's body: what the solver last reported,
// with what scripts have written since.
func (w *World) Motion(node Node) Motion {
	if !w.Alive(node) {
		return Motion{}
	}
	return w.table.Motion[node.Index]
}

// Listens reports whether scripts want to hear of the node's contacts.
func (w *World) Listens(node Node) bool {
	return w.Alive(node) && w.table.Identity[node.Index].Flags&table.FlagListens != 0
}

// Remote reports whether this is a player's side of a room, and the server moves the node.
// A solver should keep such a body solid and not simulate it: poses proposed for it are dropped.
// A [Watcher] hears of a change as RecordChanged.
func (w *World) Remote(node Node) bool {
	return w.Alive(node) && w.table.Identity[node.Index].Flags&table.FlagRemote != 0
}

// Parent returns the node's parent, or the zero Node at the top.
func (w *World) Parent(node Node) Node {
	if !w.Alive(node) {
		return Node{}
	}
	return w.table.Node(w.table.Identity[node.Index].Parent)
}

// Children yields the node's children in order.
func (w *World) Children(node Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !w.Alive(node) {
			return
		}
		row := w.table.Identity[node.Index].FirstChild
		for row != 0 && yield(w.table.Node(row)) {
			row = w.table.Identity[row].NextSibling
		}
	}
}

// The methods below decode the node's record, which allocates. Call them when
// the node is added or its record changes, and keep what you need.

// Name returns the node's name.
func (w *World) Name(node Node) string {
	return w.record(node).Name
}

// Find returns the first node with a name in scene order, or the zero Node. It reads every node's record.
func (w *World) Find(name string) Node {
	var first Node
	for row := uint32(1); row < w.table.Used; row++ {
		node := w.table.Node(row)
		if !node.IsZero() && (first.IsZero() || w.table.Identity[row].Order < w.table.Identity[first.Index].Order) && w.Name(node) == name {
			first = node
		}
	}
	return first
}

// Layer returns the name of the node's layer, which is empty for the default one.
func (w *World) Layer(node Node) string {
	return w.record(node).Layer
}

// Tags returns the node's tags.
func (w *World) Tags(node Node) []string {
	return slices.Clone(w.record(node).Tags)
}

// Component returns the fields of one of the node's components, whoever declared it.
func (w *World) Component(node Node, name string) (decl.Values, bool) {
	record := w.record(node)
	fields, found := record.Component(name)
	return decl.Read(w.components[name], fields), found
}

func (w *World) record(node Node) table.Record {
	if !w.Alive(node) {
		return table.Record{}
	}
	if w.latest == nil {
		return w.table.Record(node.Index)
	}
	known, changes := w.latest.Load(), w.table.LogHead.Load()
	if known == nil || known.node != node || known.changes != changes {
		known = &decoded{node, changes, w.table.Record(node.Index)}
		w.latest.Store(known)
	}
	return known.record
}

// decoded is a node's record as it was after so many changes to the world.
type decoded struct {
	node    Node
	changes uint64
	record  table.Record
}
