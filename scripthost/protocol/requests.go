package protocol

import "github.com/bulkhead-engine/bulkhead/sdk/wire"

// Level is how serious a log line is.
type Level uint8

// The levels that a script process logs at. An error makes the run fail.
const (
	LevelInfo Level = iota
	LevelWarn
	LevelError
)

// spareErrorLines is how many errors pass in a second after the log's limit is
// reached, so that one script's flood cannot hide that another has failed.
const spareErrorLines = 100

// LogLimit returns how many lines a group may have logged in a second before one of a level is dropped.
func LogLimit(level Level) int {
	if level == LevelError {
		return MaxLogLines + spareErrorLines
	}
	return MaxLogLines
}

// Log is one line for the host's log. It is sent at once, so that it arrives
// even if the process is killed later in the pass.
type Log struct {
	Level  Level
	Origin Origin
	// Message does not repeat the script and the line.
	Message string
	// Trace is an error's stack, one call a line.
	Trace string
	// Turn is where a worker's line goes among those of its pass.
	Turn Turn
	// Once names a fault of the script itself, which each of a group's workers may find and only the first reports.
	Once string
}

// Encode writes the line as a whole message.
func (l *Log) Encode(e *wire.Encoder) []byte {
	e.Begin(KindLog).Uint(uint64(l.Level))
	wire.PutPlain(e, &l.Origin)
	e.String(l.Message)
	e.String(l.Trace)
	e.Uint(uint64(l.Turn))
	e.String(l.Once)
	return e.Bytes()
}

// Decode reads the body of a KindLog.
func (l *Log) Decode(d *wire.Decoder) error {
	l.Level = Level(d.Uint())
	wire.GetPlain(d, &l.Origin)
	l.Message = d.String()
	l.Trace = d.String()
	l.Turn = Turn(d.Uint())
	l.Once = d.String()
	return d.Finish()
}

// Overrun answers SignalInterrupt. The host logs it with the times it measured
// and gives the rest of the pass a fresh budget. A script can be blamed only
// once in a pass, since its other instances are then skipped.
type Overrun struct {
	// Origin is the script that used most of the budget, and the line it was
	// abandoned at, or 0 if another script was running by then.
	Origin Origin
	// Hook is what it was running: "update", or "top-level code".
	Hook string
	// Strikes is its overruns in a row in that hook. At MaxStrikes it is stopped.
	Strikes uint32
	// Step is how far Lua had got in the pass. It is 0 unless the game is taped.
	Step uint64
}

// Encode writes the overrun as a whole message.
func (o *Overrun) Encode(e *wire.Encoder) []byte {
	wire.PutPlain(e.Begin(KindOverrun), &o.Origin)
	e.String(o.Hook)
	e.Uint(uint64(o.Strikes))
	e.Uint(o.Step)
	return e.Bytes()
}

// Decode reads the body of a KindOverrun.
func (o *Overrun) Decode(d *wire.Decoder) error {
	wire.GetPlain(d, &o.Origin)
	o.Hook = d.String()
	o.Strikes = d.Uint32()
	o.Step = d.Uint()
	return d.Finish()
}

// Stop says that the script process has stopped a script for something other
// than its CPU time, so that it stays stopped in a process that replaces this one.
type Stop struct {
	Origin Origin
	// Reason completes "the script is stopped, because ".
	Reason string
}

// Encode writes the request as a whole message.
func (s *Stop) Encode(e *wire.Encoder) []byte {
	wire.PutPlain(e.Begin(KindStop), &s.Origin)
	e.String(s.Reason)
	return e.Bytes()
}

// Decode reads the body of a KindStop.
func (s *Stop) Decode(d *wire.Decoder) error {
	wire.GetPlain(d, &s.Origin)
	s.Reason = d.String()
	return d.Finish()
}
