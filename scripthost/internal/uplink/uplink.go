// Package uplink is everything that a pass says to other processes: log lines,
// overruns, calls of declared functions, and the commands that it queues.
package uplink

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Host is the link to the host, as a *shm.Link.
type Host interface {
	RoundTrip(message []byte) ([]byte, error)
	Signals() *shm.Signals
	PeerSignals() *shm.Signals
}

// Plugins is the direct way to the plugins, as a *control.Child.
type Plugins interface {
	Query(slot string, call *wire.Call) ([]value.Value, error)
}

// Uplink speaks for one script process.
type Uplink struct {
	// Costs is where the pass's time has gone so far.
	Costs protocol.Costs
	// Muted drops what is logged and drawn, as it has been before.
	Muted bool
	// Turn is whose the commands and lines of a worker are, from now on.
	Turn protocol.Turn
	// called holds indices into Costs.Calls.
	called map[callKey]int

	host    Host
	plugins Plugins
	encoder wire.Encoder
	broken  error

	commands []protocol.Command
	drawn    []protocol.Line
	// refusal answers a call that would change something. It is nil outside a worker, and turns is then empty.
	refusal error
	turns   protocol.Turns
	// lines counts what was logged in the second of game time that began at second.
	second  float64
	lines   int
	dropped uint64
}

// New returns an uplink.
func New(host Host, plugins Plugins) *Uplink {
	return &Uplink{host: host, plugins: plugins, called: map[callKey]int{}}
}

// KeepApart makes the uplink a worker's, or does nothing for the zero Share.
func (u *Uplink) KeepApart(group string, share protocol.Share) {
	if share.Apart() {
		u.refusal = protocol.WorkersRefusal(group, protocol.BecauseCallsOnlyRead)
	}
}

func (u *Uplink) apart() bool {
	return u.refusal != nil
}

// Interrupt returns the word that the host sets when the budget is spent.
func (u *Uplink) Interrupt() *atomic.Uint32 {
	return &u.host.PeerSignals()[protocol.SignalInterrupt]
}

// Running returns the word that tells the host which script is running.
func (u *Uplink) Running() *atomic.Uint32 {
	return &u.host.Signals()[protocol.SignalRunning]
}

// Begin opens a pass at a game time.
func (u *Uplink) Begin(seconds float64) {
	clear(u.commands)
	u.commands = u.commands[:0]
	u.drawn = u.drawn[:0]
	u.dropped = 0
	u.Turn, u.turns = 0, protocol.Turns{Commands: u.turns.Commands[:0], Lines: u.turns.Lines[:0]}
	u.Costs.Reset()
	clear(u.called)
	// A tick's time lags the frame's, so only a later second counts as a new one.
	if second := math.Floor(seconds); second > u.second {
		u.second = second
		u.lines = 0
	}
}

// Finish adds the pass's commands and dropped lines to its result. It returns
// an error if the link to the host has failed, after which nothing can be done.
func (u *Uplink) Finish(result *protocol.Result) error {
	if u.apart() {
		u.arrange(result)
	}
	result.Commands = u.commands
	result.Lines = u.drawn
	result.Costs = u.Costs
	result.DroppedLines = u.dropped
	return u.broken
}

// Queue adds a command to the pass's result.
func (u *Uplink) Queue(command *protocol.Command) error {
	if u.apart() {
		u.turns.Unsent += uint32(u.commandsInTurns().add(*command, u.Turn, protocol.MaxCommands))
		return nil
	}
	if len(u.commands) == protocol.MaxCommands {
		return fmt.Errorf("this pass has already queued its limit of %d spawns, destroys and other commands", protocol.MaxCommands)
	}
	u.commands = append(u.commands, *command)
	return nil
}

// Draw adds a line to the pass's result.
func (u *Uplink) Draw(line protocol.Line) error {
	if u.apart() {
		u.linesInTurns().add(line, u.Turn, protocol.MaxLines)
		return nil
	}
	if len(u.drawn) == protocol.MaxLines {
		return fmt.Errorf("this pass has already drawn its limit of %d lines", protocol.MaxLines)
	}
	if !u.Muted {
		u.drawn = append(u.drawn, line)
	}
	return nil
}

// Log sends a line at once, or counts it if the group is past its limit.
func (u *Uplink) Log(line protocol.Log) {
	if u.Muted {
		return
	}
	if u.lines >= protocol.LogLimit(line.Level) {
		u.dropped++
		return
	}
	u.lines++
	line.Turn = u.Turn
	line.Message = cut(line.Message)
	line.Trace = cut(line.Trace)
	u.request(line.Encode(&u.encoder))
}

func cut(text string) string {
	const mark = "…"
	if len(text) <= protocol.MaxLogBytes {
		return text
	}
	return strings.ToValidUTF8(text[:protocol.MaxLogBytes-len(mark)], "") + mark
}

// Overrun reports who spent the budget. The interrupt is clear when it returns.
func (u *Uplink) Overrun(overrun protocol.Overrun) {
	u.request(overrun.Encode(&u.encoder))
}

// Stop reports that a script has been stopped for something other than its CPU time.
func (u *Uplink) Stop(stop protocol.Stop) {
	u.request(stop.Encode(&u.encoder))
}

// Reading returns what a script is to get of a number that it has just read from a clock or the heap.
func (u *Uplink) Reading(now float64) float64 {
	u.encoder.Begin(protocol.KindReading).Float(now)
	if results := u.request(u.encoder.Bytes()).Results; len(results) == 1 {
		return results[0].Number()
	}
	return now
}

// Shortage reports what the memory limit has just done.
func (u *Uplink) Shortage(shortage protocol.Shortage) {
	shortage.Encode(u.encoder.Begin(protocol.KindShortage))
	u.request(u.encoder.Bytes())
}

// Module fetches a module from the host.
func (u *Uplink) Module(request protocol.ModuleRequest) (protocol.Source, error) {
	request.Name = request.Name[:min(len(request.Name), protocol.MaxKeyBytes+1)]
	results, err := u.request(request.Encode(&u.encoder)).Unpack()
	if err != nil {
		return protocol.Source{}, err
	}
	return protocol.Source{ID: uint32(results[0].Int()), Path: results[1].Text(), Text: results[2].Text(), Module: true}, nil
}

// Call calls a declared function of a slot, or of the host if slot is empty.
func (u *Uplink) Call(slot string, readOnly bool, call *wire.Call) ([]value.Value, error) {
	if u.apart() && !readOnly && !protocol.OnlyReads(call) {
		return nil, u.refusal
	}
	defer u.charge(call, time.Now())
	if readOnly && slot != "" {
		if results, err := u.plugins.Query(slot, call); !errors.Is(err, control.ErrNoLink) {
			return results, err
		}
	}
	message := call.Encode(&u.encoder)
	if len(message) >= shm.LaneSize/2 {
		return nil, fmt.Errorf("its arguments take %d MB, and the limit is %d MB", len(message)>>20, shm.LaneSize/2>>20)
	}
	return u.request(message).Unpack()
}

func (u *Uplink) request(message []byte) wire.Reply {
	var reply wire.Reply
	if u.broken == nil {
		message, u.broken = u.host.RoundTrip(message)
	}
	if u.broken == nil {
		reply, u.broken = wire.ParseReply(message)
	}
	if u.broken != nil {
		return wire.NewReply(nil, u.broken)
	}
	return reply
}
