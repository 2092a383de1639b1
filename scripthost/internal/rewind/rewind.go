// Package rewind notes the variables of a script, so that they can be put back as they were.
package rewind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vector"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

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
	// Partial says that there were more cells than the limit. The tables farthest from the roots were left out.
	Partial bool

	// order has the cells as they were found, which for a table is the order of `pairs`.
	order  []cell
	paths  []path
	held   map[cell]any
	tables map[*lua.LTable]bool
}

// Scope says which variables are a script's.
type Scope struct {
	// Globals is where the search begins. It enters only the functions that were made in them.
	Globals *lua.LTable
	// Name tells the script from the others on its node. Others are more values that it keeps, which have no readings.
	Name   uint32
	Others []lua.LValue
	// Foreign reports whether a table is to be left alone.
	Foreign func(table *lua.LTable) bool
	// Limit is how many variables and fields may be noted.
	Limit int
}

// lead is a value that has yet to be looked into.
type lead struct {
	held  lua.LValue
	named path
}

// Take notes all that is in a scope, nearest first.
func Take(scope *Scope) *Note {
	note := &Note{held: map[cell]any{}, tables: map[*lua.LTable]bool{}}
	queue := []lead{{scope.Globals, scope.Name<<1 | 1}}
	for _, other := range scope.Others {
		queue = append(queue, lead{other, unnamed})
	}
	for next := 0; next < len(queue); next++ {
		switch named := queue[next].named; held := queue[next].held.(type) {
		case *lua.LTable:
			if !note.tables[held] && !scope.Foreign(held) && note.hasRoomFor(held, scope.Limit) {
				queue = note.takeTable(held, named, queue)
			}
		case *lua.LFunction:
			if !held.IsG && held.Env == scope.Globals {
				queue = note.takeUpvalues(held, named, queue)
			}
		case *vector.Vec3:
			note.takeObject(components{&held.Components}, named)
		case *vector.Vec2:
			note.takeObject(components{&held.Components}, named)
		case Mutable:
			note.takeObject(held, unnamed)
		}
	}
	return note
}

func (n *Note) hasRoomFor(table *lua.LTable, limit int) bool {
	room := limit - len(n.order)
	for range vm.Pairs(table) {
		if room--; room < 0 {
			n.Partial = true
			return false
		}
	}
	return true
}

func (n *Note) takeTable(table *lua.LTable, above path, queue []lead) []lead {
	n.tables[table] = true
	for key, held := range vm.Pairs(table) {
		named := below(above, key)
		n.add(cell{table: table, key: key}, named, held)
		queue = append(queue, lead{held, named})
	}
	return queue
}

func (n *Note) takeUpvalues(function *lua.LFunction, above path, queue []lead) []lead {
	for index, upvalue := range function.Upvalues {
		if _, known := n.held[cell{upvalue: upvalue}]; !known && upvalue != nil {
			held, named := vm.UpvalueOf(upvalue), below(above, lua.LNumber(index))
			n.add(cell{upvalue: upvalue}, named, held)
			queue = append(queue, lead{held, named})
		}
	}
	return queue
}

func (n *Note) takeObject(object Mutable, above path) {
	if _, known := n.held[cell{object: object}]; !known {
		n.add(cell{object: object}, below(above, lua.LString("components")), object.State())
	}
}

func (n *Note) add(place cell, named path, held any) {
	n.order, n.paths = append(n.order, place), append(n.paths, named)
	n.held[place] = held
}

// Since returns a note of only what differs from an earlier one.
func (n *Note) Since(earlier *Note) *Note {
	changes := &Note{held: map[cell]any{}}
	for _, place := range n.order {
		if before, known := earlier.held[place]; !known || before != n.held[place] {
			changes.add(place, unnamed, n.held[place])
		}
	}
	for _, place := range earlier.order {
		if _, kept := n.held[place]; !kept && n.tables[place.table] {
			changes.add(place, unnamed, lua.LNil)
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
