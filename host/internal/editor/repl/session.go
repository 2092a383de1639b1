// Package repl is the editor's own Lua: a sandboxed process, and the `editor` table through which it reads and
// edits a document. It needs no window. Nothing here waits long for the process, or believes it.
package repl

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// defaultBudget is the CPU time of one entry unless the options say otherwise.
const defaultBudget = 30 * time.Second

// patience is how long Work waits for the next message. A script that makes calls sends it sooner.
const patience = 2 * time.Millisecond

// Options say how to make a session.
type Options struct {
	Document *document.Document
	Book     *logbook.Book
	// Show is given each line of output.
	Show func(Line)
	// Wake asks for a call of [Session.Work]. Any goroutine may call it, and it must not block.
	Wake func()
	// Budget is the CPU time of one entry or command. 0 is 30 s.
	Budget time.Duration
	Seed   uint64
}

// LineKind says what a line of output is.
type LineKind int

// The kinds of line.
const (
	Printed LineKind = iota
	// Result is the values of an entry.
	Result
	Failure
)

// Line is some output. Its texts are untrusted, and may span lines.
type Line struct {
	Kind LineKind
	Text string
	// Chunk and Number say where in Lua it came from, if that is known.
	Chunk  string
	Number int
	Trace  string
}

// String puts the place before the text.
func (l Line) String() string {
	if l.Number == 0 {
		return l.Text
	}
	return fmt.Sprintf("%s:%d: %s", l.Chunk, l.Number, l.Text)
}

// Session is one set of Lua globals over one document. It belongs to the document's goroutine. Only Work
// and Close touch the scene, so the rest may be called while the document is busy.
type Session struct {
	options   Options
	document  *document.Document
	functions map[string]*function
	woken     atomic.Bool

	// child is nil until something is to run, and after it is lost.
	child   *child
	waiting []*job
	job     *job
	// stopping and restarting are what the user has asked of the next Work.
	stopping, restarting bool
	// spent is the CPU time of the processes that have ended.
	spent time.Duration

	// These go with the process.
	names         []string
	commands      commands
	subscriptions subscriptions
	stopProfiling func()
}

// New returns a session that has no process yet.
func New(options Options) *Session {
	if options.Budget == 0 {
		options.Budget = defaultBudget
	}
	s := &Session{options: options, document: options.Document, functions: map[string]*function{}}
	for _, each := range functions() {
		s.functions[each.Name] = &each
	}
	return s
}

// Enter queues an entry, whose values are shown. Errors call it by the name.
func (s *Session) Enter(name, source string) {
	s.queueSource(protocol.EditorEntry, name, source)
}

// runFile queues a script, whose values are not shown.
func (s *Session) runFile(name, source string) {
	s.queueSource(protocol.EditorFile, name, source)
}

func (s *Session) queueSource(kind protocol.EditorKind, name, source string) {
	s.queue(&job{label: "Lua " + name, begin: func() {
		s.ask(&protocol.EditorMessage{Kind: kind, Name: name, Text: source}, s.report)
	}})
}

func (s *Session) queue(next *job) {
	s.waiting = append(s.waiting, next)
	s.wake()
}

func (s *Session) wake() {
	if s.woken.CompareAndSwap(false, true) {
		s.options.Wake()
	}
}

func (s *Session) report(ended ending) {
	if ended.failure != nil {
		s.options.Show(*ended.failure)
	}
}

// Running reports whether anything but the tests of commands has yet to end.
func (s *Session) Running() bool {
	return len(s.waiting) > 0 || s.job != nil && !s.job.quiet || len(s.subscriptions.due) > 0
}

// PID returns the process's id, or 0 while there is none.
func (s *Session) PID() int {
	if s.child == nil {
		return 0
	}
	return s.child.PID()
}

// Interrupt abandons what is running and drops what waits. Edits that were made stay.
func (s *Session) Interrupt() {
	s.waiting, s.stopping = nil, true
	s.wake()
}

// Restart is Interrupt that also drops the process, and with it every global, command and subscription.
func (s *Session) Restart() {
	s.restarting = true
	s.Interrupt()
}

// wantsFrames reports whether a script is waiting for frames to pass.
func (s *Session) wantsFrames() bool {
	return s.job != nil && s.job.frames > 0
}

// Framed is to be called after each of the document's frames.
func (s *Session) Framed() {
	if s.wantsFrames() {
		s.job.frames--
		s.wake()
	}
	if s.job == nil && s.testsAreStale() {
		s.wake()
	}
}

// Work answers the process for as long as it keeps asking, up to a limit. Call it between frames.
func (s *Session) Work(limit time.Duration) {
	s.woken.Store(false)
	if s.restarting {
		s.lose(errors.New("it was restarted"))
	} else if s.stopping && s.job != nil {
		s.interrupt("interrupted")
	}
	s.stopping, s.restarting = false, false
	for began := time.Now(); s.step(); {
		if time.Since(began) >= limit {
			s.wake()
			return
		}
	}
}

// step reports whether there may be more to do at once.
func (s *Session) step() bool {
	if s.job == nil && s.beginNext() {
		return true
	}
	resumed := s.resume()
	if s.child == nil {
		return false
	}
	wait := patience
	if s.job == nil || s.job.owed {
		wait = 0
	}
	message, err := s.child.next(wait)
	if message != nil {
		err = s.hear(message)
	}
	if err == nil {
		err = s.enforceLimits()
	}
	if err != nil {
		s.lose(err)
	}
	return resumed || message != nil || err != nil
}

var errOutOfTurn = errors.New("it sent a message out of turn")

func (s *Session) hear(message *protocol.EditorMessage) error {
	if s.job == nil || s.job.owed || max(len(message.Text), len(message.Trace), len(message.Name)) > protocol.MaxEditorText {
		return errOutOfTurn
	}
	s.job.progressed = time.Now()
	switch message.Kind {
	case protocol.EditorCall:
		s.serve(message)
	case protocol.EditorRequire:
		s.provide(message.Name)
	case protocol.EditorPrint:
		s.options.Show(Line{Kind: Printed, Text: message.Text, Chunk: message.Name, Number: int(message.Line)})
	case protocol.EditorShow:
		s.options.Show(Line{Kind: Result, Text: message.Text})
	case protocol.EditorNames:
		s.learnNames(message.Values)
	case protocol.EditorReturned:
		if len(s.job.stack) < 2 {
			return errOutOfTurn
		}
		s.pop(s.endingOf(message))
	case protocol.EditorFinished:
		s.unwind(s.endingOf(message))
	case protocol.EditorSpent:
		return errors.New(message.Text)
	default:
		return errOutOfTurn
	}
	return nil
}

func (s *Session) endingOf(message *protocol.EditorMessage) ending {
	if message.Text == "" {
		return ending{truth: slices.ContainsFunc(message.Values, value.Value.Bool)}
	}
	failure := &Line{Kind: Failure, Text: message.Text, Chunk: message.Name, Number: int(message.Line), Trace: message.Trace}
	if s.job.stopped != "" {
		failure.Text = s.job.stopped
	}
	return ending{failure: failure}
}

// lose ends the process and all that depended on it. The next entry starts another.
func (s *Session) lose(cause error) {
	if s.child == nil {
		return
	}
	s.spent = s.reading().CPU
	s.child.stop()
	s.child, s.names = nil, nil
	s.dropCommands()
	s.dropSubscriptions()
	if s.stopProfiling != nil {
		s.stopProfiling()
		s.stopProfiling = nil
	}
	lost := failed(fmt.Sprintf("the editor's Lua is lost, with its globals and commands: %v", cause))
	if !s.restarting && (s.job == nil || s.job.quiet) {
		s.report(lost)
	}
	if s.job != nil {
		s.job.stopped = lost.failure.Text
		s.unwind(lost)
	}
}

// Close ends the process, and waits until it has gone.
func (s *Session) Close() {
	last := s.child
	s.waiting, s.restarting = nil, true
	s.lose(errors.New("the editor is closing"))
	if last != nil {
		_ = last.Wait() // It was killed.
	}
}
