package graph

import (
	"slices"
	"strings"
)

// Type is what a pin carries.
type Type string

// The types. Flow carries no value: it says what runs next.
const (
	Flow   Type = "flow"
	Number Type = "number"
	Bool   Type = "bool"
	Vector Type = "vec3"
	Text   Type = "text"
	// chosen stands for the node's own Type.
	chosen Type = ""
)

// Pin is one input or output of a node.
type Pin struct {
	Name string
	Type Type
	// Required inputs take no literal, so they must be linked.
	Required bool
	// initial is the number, or each part of the vector, that an unlinked input starts with.
	initial float64
}

// Kind is one of the types of node.
type Kind struct {
	// Name is what files call it.
	Name, Title, Category, Help string
	// Types are what a node's Type may be, the usual one first. Most kinds have none.
	Types           []Type
	inputs, outputs []Pin
	// hook is the Lua function that an event becomes.
	hook string
	// result names the local that holds a shared value.
	result string
}

// The categories.
const (
	Events     = "Events"
	Control    = "Flow"
	Properties = "Properties"
	Math       = "Math"
	Vectors    = "Vectors"
	Entity     = "Entity"
)

// Kinds lists every kind, by category.
func Kinds() []*Kind {
	return slices.Clone(kinds)
}

// Search lists the kinds whose title and category hold all of some words. Titles that start with them come first.
func Search(words string) []*Kind {
	words = strings.ToLower(strings.TrimSpace(words))
	var first, rest []*Kind
	for _, kind := range kinds {
		label := strings.ToLower(kind.Title + " " + kind.Name + " " + kind.Category)
		switch {
		case strings.HasPrefix(label, words):
			first = append(first, kind)
		case !slices.ContainsFunc(strings.Fields(words), func(word string) bool { return !strings.Contains(label, word) }):
			rest = append(rest, kind)
		}
	}
	return append(first, rest...)
}

func kindNamed(name string) *Kind {
	for _, kind := range kinds {
		if kind.Name == name {
			return kind
		}
	}
	return nil
}

// kinds never changes.
var kinds = slices.Concat(flowKinds(), mathKinds(), vectorKinds(), entityKinds())

func flowKinds() []*Kind {
	run, then, dt := Pin{Name: "run", Type: Flow}, Pin{Name: "then", Type: Flow}, Pin{Name: "dt", Type: Number}
	event := func(name, title, hook, help string, outputs ...Pin) *Kind {
		return &Kind{Name: name, Title: title, Category: Events, Help: help, hook: hook, outputs: outputs}
	}
	every := []Type{Number, Bool, Vector, Text}
	return []*Kind{
		event("onSpawn", "On Spawn", "start", "Runs once, when the node's script starts.", then),
		event("onUpdate", "On Update", "update", "Runs each frame.", then, dt),
		event("onPrePhysics", "On Pre-Physics", "fixedUpdate", "Runs each tick, before physics.", then, dt),
		event("onPostPhysics", "On Post-Physics", "postFixedUpdate", "Runs each tick, after physics.", then, dt),
		event("onDestroy", "On Destroy", "onDestroy", "Runs when the node is destroyed.", then),
		{Name: "sequence", Title: "Sequence", Category: Control, Help: "Runs all of one path, and then the other.",
			inputs: []Pin{run}, outputs: []Pin{{Name: "first", Type: Flow}, {Name: "second", Type: Flow}}},
		{Name: "branch", Title: "Branch", Category: Control, Help: "Runs one of two paths. A number is true when it is above 0.",
			inputs: []Pin{run, {Name: "condition", Type: Bool, Required: true}}, outputs: []Pin{{Name: "true", Type: Flow}, {Name: "false", Type: Flow}}},
		{Name: "getProperty", Title: "Get Property", Category: Properties, Help: "Reads a field of the node or a component, a param or a variable.",
			Types: every, outputs: []Pin{{Name: "value"}}, result: "value"},
		{Name: "setProperty", Title: "Set Property", Category: Properties, Help: "Writes a field of the node or a component, a param or a variable.",
			Types: every, inputs: []Pin{run, {Name: "value"}}, outputs: []Pin{then}},
	}
}

func mathKinds() []*Kind {
	either, result := []Type{Number, Vector}, []Pin{{Name: "result"}}
	operator := func(name, title, local, help string, neutral float64) *Kind {
		return &Kind{Name: name, Title: title, Category: Math, Help: help, Types: either,
			inputs: []Pin{{Name: "a"}, {Name: "b", initial: neutral}}, outputs: result, result: local}
	}
	return []*Kind{
		operator("add", "Add", "sum", "a + b, for numbers or vectors.", 0),
		operator("subtract", "Subtract", "difference", "a - b. Into a Branch, it asks whether a is more than b.", 0),
		operator("multiply", "Multiply", "product", "a times b. Vectors are multiplied part by part.", 1),
		operator("divide", "Divide", "quotient", "a over b. Vectors are divided part by part.", 1),
		{Name: "clamp", Title: "Clamp", Category: Math, Help: "Holds a number between two others.", result: "clamped",
			inputs:  []Pin{{Name: "value", Type: Number}, {Name: "min", Type: Number}, {Name: "max", Type: Number, initial: 1}},
			outputs: []Pin{{Name: "result", Type: Number}}},
		{Name: "lerp", Title: "Lerp", Category: Math, Help: "a when t is 0, and b when t is 1.", Types: either, result: "blend",
			inputs: []Pin{{Name: "a"}, {Name: "b", initial: 1}, {Name: "t", Type: Number, initial: 0.5}}, outputs: result},
	}
}

func vectorKinds() []*Kind {
	parts := []Pin{{Name: "x", Type: Number}, {Name: "y", Type: Number}, {Name: "z", Type: Number}}
	linked, result := []Pin{{Name: "vector", Type: Vector, Required: true}}, []Pin{{Name: "result", Type: Vector}}
	return []*Kind{
		{Name: "makeVec3", Title: "Make Vec3", Category: Vectors, Help: "A vector from three numbers.", inputs: parts, outputs: result, result: "vector"},
		{Name: "breakVec3", Title: "Break Vec3", Category: Vectors, Help: "The three numbers of a vector.", inputs: linked, outputs: parts, result: "parts"},
		{Name: "length", Title: "Length", Category: Vectors, Help: "How long a vector is.",
			inputs: linked, outputs: []Pin{{Name: "result", Type: Number}}, result: "length"},
		{Name: "normalize", Title: "Normalize", Category: Vectors, Help: "The same direction at length 1. Zero stays zero.",
			inputs: linked, outputs: result, result: "direction"},
		{Name: "scale", Title: "Scale", Category: Vectors, Help: "A vector times a number.",
			inputs: []Pin{{Name: "vector", Type: Vector}, {Name: "factor", Type: Number, initial: 1}}, outputs: result, result: "scaled"},
	}
}

func entityKinds() []*Kind {
	get := func(name, title, pin, help string) *Kind {
		return &Kind{Name: name, Title: title, Category: Entity, Help: help, outputs: []Pin{{Name: pin, Type: Vector}}, result: pin}
	}
	set := func(name, title, pin, help string) *Kind {
		return &Kind{Name: name, Title: title, Category: Entity, Help: help,
			inputs: []Pin{{Name: "run", Type: Flow}, {Name: pin, Type: Vector}}, outputs: []Pin{{Name: "then", Type: Flow}}}
	}
	return []*Kind{
		get("getPosition", "Get Position", "position", "Where the node is, in its parent's space."),
		set("setPosition", "Set Position", "position", "Moves the node, in its parent's space."),
		get("getVelocity", "Get Velocity", "velocity", "The velocity of the node's body, or zero if it has none."),
		set("setVelocity", "Set Velocity", "velocity", "Sets the velocity of the node's RigidBody."),
		set("applyImpulse", "Apply Impulse", "impulse", "Kicks the node's RigidBody, in newton seconds."),
	}
}
