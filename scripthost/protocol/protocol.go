// Package protocol is what the host and a script process say to each other. The
// two ship together, so unlike package wire it may change in any release.
//
// After Configure, the host sends a wire.KindAttach for each plugin, and then
// a [Pass] for each stage of the frame that the group wants. While a pass runs
// the script process may send requests of its own (wire.KindCall, [KindLog],
// [KindOverrun]); the host answers each with a wire.Reply. A [Result] ends the pass.
package protocol

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// The messages, beside those of package wire.
const (
	KindPass wire.Kind = 128 + iota
	KindResult
	KindLog
	KindOverrun
	KindStop
	KindModule
)

// MethodConfigure is the control method that takes a [Config], confines the
// process, and returns [Ready].
const MethodConfigure = "ConfigureScripts"

// Config is what a script process is told before it confines itself.
type Config struct {
	Group       string
	MemoryMB    int
	FastVectors bool
	// ObjectStyle is the style of a script whose first line names none.
	ObjectStyle bool
	Seed        uint64
	TickRate    float64
	// Components is every component of the host and of the plugins.
	Components []decl.Component
	Services   []Service
	// Allow is all that the group may change beyond its own nodes; nil allows everything.
	Allow []string
	// MaxNodes bounds the live nodes that the group has spawned.
	MaxNodes int
	// Layers are the project's layers, without "Default".
	Layers  []string
	Actions []Action
	// OwnActions are the actions as the project binds them, which is how control scripts read them.
	OwnActions []Action
	// Taped says that the game is recorded or replayed, so that steps are counted and clocks are read through the host.
	Taped bool
	// Role is empty in solo play.
	Role  Role
	Share Share
}

// Service is the functions that one plugin, or the host, offers to Lua.
type Service struct {
	// Slot is empty for the host. A ReadOnly function of a slot is first tried
	// with control.Child.Query; every other call goes to the host.
	Slot      string
	Functions []decl.Function
}

// Ready answers Configure.
type Ready struct {
	// Thread is the kernel's id of the one thread that runs Lua, for the CPU meter.
	Thread int
}

// Indices into a link's shm.Signals.
const (
	// SignalInterrupt is the host's. While it is not 0 the budget is spent:
	// the script process abandons the running hook and sends an [Overrun].
	// The host clears it before it answers that, and before each pass.
	SignalInterrupt = 0
	// SignalRunning is the script process's: the ID of the [Source] whose code
	// is running, or 0. It names the culprit when the process has to be killed.
	SignalRunning = 0
)

// Limits that both sides keep.
const (
	// MaxStrikes is how many overruns in a row in one hook stop a script.
	MaxStrikes = 3
	// MaxLogLines is how many lines a group may log in a second of game time.
	// The script process counts the rest in Result.DroppedLines.
	MaxLogLines = 10_000
	// MaxLogBytes is where a longer line is cut.
	MaxLogBytes = 16 << 10
	// MaxCommands is how many commands one pass may queue.
	MaxCommands = 1 << 18
)
