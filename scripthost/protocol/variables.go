package protocol

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxVariableBytes bounds all the variables of a game together.
const maxVariableBytes = 4 << 20

// variableOverhead is what a variable counts for, beside its name and its value.
const variableOverhead = 16

// Scope says whose a variable is, and so how long it lasts.
type Scope uint8

// The scopes.
const (
	// ScopeScene lasts until the scene is replaced.
	ScopeScene Scope = iota
	// ScopeRoom holds the states of multiplayer, and lasts for the game.
	ScopeRoom
	// ScopeObject lasts as long as its node, and so does ScopeEngine, which is what the bindings note about one.
	ScopeObject
	ScopeEngine
)

// Variable names one variable. Node is zero in the scopes that no node holds.
type Variable struct {
	Scope Scope
	Node  value.Node
	Name  string
}

// Variables is the variables of object-style scripts. The host has the true set, and each script process a copy.
type Variables struct {
	// Alive says whether a node can still hold any.
	Alive func(node value.Node) bool

	held  map[Variable]value.Value
	bytes int
	// swept says that those of destroyed nodes have gone since the last NodesChanged.
	swept bool
}

// Get returns a variable's value, or nil.
func (v *Variables) Get(variable Variable) value.Value {
	return v.held[variable]
}

func cost(name string, held value.Value) int {
	if held.IsNil() {
		return 0
	}
	return variableOverhead + len(name) + weight(held)
}

// Set gives a variable a value. Nil removes it.
func (v *Variables) Set(variable Variable, to value.Value) error {
	if variable.Scope > ScopeEngine || variable.Node.IsZero() != (variable.Scope < ScopeObject) {
		return fmt.Errorf("there is no scope %d of that kind", variable.Scope)
	}
	if len(variable.Name) > MaxKeyBytes {
		return fmt.Errorf("a variable's name has %d bytes, over the limit of %d", len(variable.Name), MaxKeyBytes)
	}
	growth := cost(variable.Name, to) - cost(variable.Name, v.held[variable])
	if v.bytes+growth > maxVariableBytes && !v.swept {
		v.swept = true
		v.drop(v.orphaned)
	}
	if v.bytes+growth > maxVariableBytes {
		return fmt.Errorf("the variables of a game may hold %d MB in all", maxVariableBytes>>20)
	}
	v.bytes += growth
	if v.held == nil {
		v.held = map[Variable]value.Value{}
	}
	if v.held[variable] = to; to.IsNil() {
		delete(v.held, variable)
	}
	return nil
}

// NodesChanged says that nodes may have been destroyed, so their variables may make room.
func (v *Variables) NodesChanged() {
	v.swept = false
}

func (v *Variables) orphaned(variable Variable) bool {
	return !variable.Node.IsZero() && !v.Alive(variable.Node)
}

func (v *Variables) drop(unwanted func(Variable) bool) {
	maps.DeleteFunc(v.held, func(variable Variable, held value.Value) bool {
		if !unwanted(variable) {
			return false
		}
		v.bytes -= cost(variable.Name, held)
		return true
	})
}

// EndScene removes the scene's variables.
func (v *Variables) EndScene() {
	v.drop(func(variable Variable) bool { return variable.Scope == ScopeScene })
}

// Dump returns the variables as data for [Variables.Restore], the same for the same set.
func (v *Variables) Dump() value.Value {
	v.drop(v.orphaned)
	var items []value.Value
	for _, variable := range slices.SortedFunc(maps.Keys(v.held), compareVariables) {
		items = append(items, value.Number(float64(variable.Scope)), value.NodeRef(variable.Node), value.String(variable.Name), v.held[variable])
	}
	return value.List(items...)
}

func compareVariables(a, b Variable) int {
	return cmp.Or(cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Node.Index, b.Node.Index), cmp.Compare(a.Name, b.Name))
}

// Restore replaces the variables with those of a dump, and leaves out any that could not have been set.
func (v *Variables) Restore(dump value.Value) {
	*v = Variables{Alive: v.Alive}
	for items := dump.Items(); len(items) >= 4; items = items[4:] {
		_ = v.Set(Variable{Scope(items[0].Int()), items[1].Node(), items[2].Text()}, items[3])
	}
}
