package protocol

// A script process numbers each run of an instance that calls a plugin, from 1,
// and sends that as wire.Call.Script. The host makes it unique across processes.

// CommandScriptEnded says that the run with the number in Ticket is over.
const CommandScriptEnded CommandKind = 56

// The events about the functions that scripts have passed to plugins. Ticket is the function's.
const (
	// EventCallback runs it with the list in Data.
	EventCallback EventKind = iota + 120
	// EventCallbackDropped says that it will not be run again.
	EventCallbackDropped
)
