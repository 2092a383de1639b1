// Package rewind notes the variables of a script, so that they can be put back as they were.
package rewind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vector"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// MaxCells is how many variables and fields a note holds. One is taken for every predicted command.
const MaxCells = 2048

// Mutable is a value of the engine's whose state can change. The state must be comparable.
type Mutable interface {
	State() any
	SetState(state any)
}

// cell is one place that holds a value: a table's field, a local that a function keeps, or a Mutable.
type cell struct {
	table   *lua.LTable
	key     lua.LValue
	upvalue *lua.Upvalue
	object  Mutable
}

// Note is what some variables held at one time.
type Note struct {
	// Partial says that there were more than MaxCells. The tables farthest from the roots were left out.
	Partial bool

	// order has the cells as they were found, which for a table is the order of `pairs`.
	order  []cell
	held   map[cell]any
	tables map[*lua.LTable]bool
}

// Take notes all that the roots lead to. It enters only the functions that were
// made in the first root, which is a table of globals, and no table that is foreign.
func Take(globals *lua.LTable, roots []lua.LValue, foreign func(*lua.LTable) bool) *Note {
	note := &Note{held: map[cell]any{}, tables: map[*lua.LTable]bool{}}
	queue := append([]lua.LValue{globals}, roots...)
	for next := 0; next < len(queue); next++ {
		switch held := queue[next].(type) {
		case *lua.LTable:
			if !note.tables[held] && !foreign(held) {
				queue = note.takeTable(held, queue)
			}
		case *lua.LFunction:
			if !held.IsG && held.Env == globals {
				queue = note.takeUpvalues(held, queue)
			}
		case *vector.Vec3:
			note.takeObject(components{&held.Components})
		case *vector.Vec2:
			note.takeObject(components{&held.Components})
		case Mutable:
			note.takeObject(held)
		}
	}
	return note
}

func (n *Note) takeTable(table *lua.LTable, queue []lua.LValue) []lua.LValue {
	room := MaxCells - len(n.order)
	for range vm.Pairs(table) {
		if room--; room < 0 {
			n.Partial = true
			return queue
		}
	}
	n.tables[table] = true
	for key, held := range vm.Pairs(table) {
		n.add(cell{table: table, key: key}, held)
		queue = append(queue, held)
	}
	return queue
}

func (n *Note) takeUpvalues(function *lua.LFunction, queue []lua.LValue) []lua.LValue {
	for _, upvalue := range function.Upvalues {
		if _, known := n.held[cell{upvalue: upvalue}]; !known && upvalue != nil {
			held := vm.UpvalueOf(upvalue)
			n.add(cell{upvalue: upvalue}, held)
			queue = append(queue, held)
		}
	}
	return queue
}

func (n *Note) takeObject(object Mutable) {
	if _, known := n.held[cell{object: object}]; !known {
		n.add(cell{object: object}, object.State())
	}
}

func (n *Note) add(place cell, held any) {
	n.order = append(n.order, place)
	n.held[place] = held
}

// Since returns a note of only what differs from an earlier one.
func (n *Note) Since(earlier *Note) *Note {
	changes := &Note{held: map[cell]any{}}
	for _, place := range n.order {
		if before, known := earlier.held[place]; !known || before != n.held[place] {
			changes.add(place, n.held[place])
		}
	}
	for _, place := range earlier.order {
		if _, kept := n.held[place]; !kept && n.tables[place.table] {
			changes.add(place, lua.LNil)
		}
	}
	return changes
}

// Restore puts back what was noted.
func (n *Note) Restore() {
	for table := range n.tables {
		for key := range vm.Pairs(table) {
			if _, known := n.held[cell{table: table, key: key}]; !known {
				vm.RawSet(table, key, lua.LNil)
			}
		}
	}
	for _, place := range n.order {
		held, _ := n.held[place].(lua.LValue)
		switch {
		case place.object != nil:
			place.object.SetState(n.held[place])
		case place.upvalue != nil:
			place.upvalue.SetValue(held)
		default:
			vm.RawSet(place.table, place.key, held)
		}
	}
}

// components is a vector as a Mutable.
type components struct{ of *geom.Vec3 }

func (c components) State() any         { return *c.of }
func (c components) SetState(state any) { *c.of, _ = state.(geom.Vec3) }
