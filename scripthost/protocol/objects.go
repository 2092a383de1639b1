package protocol

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// The commands of object-style scripts.
const (
	// CommandSetVariable gives the variable Name the value Data. Ticket is its [Scope], and Node its holder in a scope of objects.
	CommandSetVariable CommandKind = 220 + iota
	// CommandSetGravity makes Data the scene's gravity.
	CommandSetGravity
	// CommandRoomHook calls the hook Name, with the items of Data, on the object-style scripts of every group.
	CommandRoomHook
)

// The events of object-style scripts.
const (
	// EventVariable carries another group's CommandSetVariable.
	EventVariable EventKind = 220 + iota
	// EventRoomHook carries a CommandRoomHook.
	EventRoomHook
	// EventEnding says that the game is over.
	EventEnding
)

// CallCreateObject makes nodes in the middle of a pass. It takes a type, or else nil and a prefab's name, then the
// options, the maker's node and whether that is in its setup. Its results are the new nodes, parents first.
const CallCreateObject = "scene.createObject"

// SceneScriptTag marks the node that carries a scene's own script.
const SceneScriptTag = "sceneScript"

// IsSceneScript reports whether a node carries a scene's own script.
func IsSceneScript(record *table.Record) bool {
	return slices.Contains(record.Tags, SceneScriptTag)
}

// ObjectType is a name for a set of components.
type ObjectType struct {
	Name string
	// Components is a table of those that a new object of the type gets.
	Components value.Value
}

// ObjectTypes lists every type of object.
func ObjectTypes() []ObjectType {
	with := func(component, field, text string) value.Entry {
		return value.Named(component, value.Table(value.Named(field, value.String(text))))
	}
	solid := func(name, primitive, shape string) ObjectType {
		return ObjectType{name, value.Table(with("Mesh", "primitive", primitive), with("RigidBody", "shape", shape))}
	}
	bare := func(name, component string) ObjectType {
		return ObjectType{name, value.Table(value.Named(component, value.Table()))}
	}
	widget := func(name, kind string) ObjectType {
		return ObjectType{name, value.Table(with(WidgetComponent, "kind", kind))}
	}
	capsule := func(name string, rotates bool) ObjectType {
		made := solid(name, "capsule", "capsule")
		made.Components = made.Components.With("RigidBody", made.Components.Get("RigidBody").With("rotates", value.Bool(rotates)))
		return made
	}
	return []ObjectType{
		solid("cube", "box", "box"), solid("sphere", "sphere", "sphere"), capsule("capsule", true), capsule("character", false),
		bare("mesh", "Mesh"), bare("camera", CameraComponent), {"empty", value.Table()},
		widget("guiLabel", "label"), widget("guiButton", "button"), widget("guiPanel", "panel"),
		widget("guiImage", "image"), widget("guiBar", "bar"), widget("guiField", "field"),
	}
}

var (
	widgetTypes = map[string]string{
		"": "guiPanel", "panel": "guiPanel", "label": "guiLabel", "button": "guiButton", "image": "guiImage", "bar": "guiBar", "field": "guiField",
	}
	shapeTypes = map[string]string{"": "cube", "box": "cube", "sphere": "sphere", "capsule": "capsule"}
)

// TypeOf returns the name of the type that a node's components give it.
func TypeOf(record *table.Record) string {
	if widget, found := record.Component(WidgetComponent); found {
		return widgetTypes[widget.Get("kind").Text()]
	}
	if _, found := record.Component(CameraComponent); found {
		return "camera"
	}
	body, isBody := record.Component("RigidBody")
	mesh, isMesh := record.Component("Mesh")
	shape, mode := body.Get("shape").Text(), body.Get("mode").Text()
	switch {
	case shape == "capsule" && !body.Get("rotates").Bool() && (mode == "" || mode == "dynamic"):
		return "character"
	case isMesh && mesh.Get("model").IsNil():
		shape = mesh.Get("primitive").Text()
	case isMesh:
		return "mesh"
	case !isBody:
		return "empty"
	}
	if name, known := shapeTypes[shape]; known {
		return name
	}
	return "mesh"
}
