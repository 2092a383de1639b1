package protocol

// WidgetComponent is the name of the component that puts a node in the GUI.
const WidgetComponent = "Widget"

// EventWidget calls a hook on Node's scripts. Name is one of those below, and Data lists the arguments after the node.
const EventWidget EventKind = 170

// The hooks of widgets.
const (
	HookClick  = "onClick"
	HookChange = "onChange"
	HookSubmit = "onSubmit"
)

// EventButton calls the global function Name of a script on Node, for a button in the editor. Data is the script's path.
const EventButton EventKind = 171
