// Package service is how a part of the host offers a table of functions to Lua.
// They are declared as a plugin's are, and so get the same binding, refusals
// and reference pages.
package service

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Table is one global table of Lua.
type Table struct {
	Name      string
	Doc       string
	Functions []Function
	// Internal says that the script host declares and binds these functions itself, and calls on the host to carry them out.
	Internal bool
}

// Function is a declaration and what carries it out.
type Function struct {
	decl.Function
	// Right is what a group's `allow` must list, or "" if any group may call.
	Right string
	// Run is called on the frame's goroutine. An error is raised in the script.
	Run func(call *Call) ([]value.Value, error)
}

// Call is one call from a script.
type Call struct {
	Group *project.ScriptGroup
	// Arguments have passed the declaration.
	Arguments decl.Values
	// MayChange returns an error unless the group may change a node.
	MayChange func(node value.Node) error
	// Warnings are logged at the script and the line that called.
	Warnings []string
	// Answerer returns what calls a function among the arguments, once, after the pass in which
	// it is used. That does nothing for nil, or if the script has ended.
	Answerer func(function value.Value) func(arguments ...value.Value)
}

// Warnf adds a warning.
func (c *Call) Warnf(format string, arguments ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, arguments...))
}

// Declarations returns the table's functions as data.
func (t *Table) Declarations() []decl.Function {
	if t.Internal {
		return nil
	}
	declarations := make([]decl.Function, len(t.Functions))
	for index := range t.Functions {
		declarations[index] = t.Functions[index].Function
	}
	return declarations
}

// OutcomeFields declares the results that [Outcome] returns.
func OutcomeFields() []decl.Field {
	return []decl.Field{
		{Name: "ok", Type: decl.Bool(), Doc: "Whether it worked."},
		{Name: "err", Type: decl.String(), Optional: true, Doc: "Why not."},
	}
}

// Outcome returns true, or false and the error's message.
func Outcome(err error) []value.Value {
	if err != nil {
		return []value.Value{value.Bool(false), value.String(err.Error())}
	}
	return []value.Value{value.Bool(true)}
}
