package repl

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// ProcessName is what the log calls the process.
const ProcessName = "editor lua"

// outboxSize is more than is ever sent without an answer.
const outboxSize = 4096

// child is the process, behind two goroutines that do all the waiting.
type child struct {
	*supervisor.Piped
	// inbox is closed once fault is set. It is short, so that a flood is held up in its own process.
	inbox   chan *protocol.EditorMessage
	fault   error
	outbox  chan []byte
	stopped chan struct{}
	// alarm has the limits looked at while the process says nothing.
	alarm *time.Timer
	// spent is the CPU time that was last read.
	spent time.Duration
}

func (s *Session) start() (*child, error) {
	setup, err := json.Marshal(s.setup())
	if err != nil {
		return nil, err
	}
	program, err := supervisor.Locate(scripts.Program)
	if err != nil {
		return nil, err
	}
	process, err := supervisor.StartPiped(s.options.Book, ProcessName, program, protocol.EditorFlag)
	if err != nil {
		return nil, err
	}
	started := &child{
		Piped: process, inbox: make(chan *protocol.EditorMessage, 1), outbox: make(chan []byte, outboxSize),
		stopped: make(chan struct{}), alarm: time.AfterFunc(checkEvery, s.wake),
	}
	s.document.Game().Perf().Include(s.reading)
	go started.read(s.wake)
	go started.write()
	return started, started.send(&protocol.EditorMessage{Kind: protocol.EditorBegin, Text: string(setup)})
}

// reading is the row that the profiler and `bulkhead top` show.
func (s *Session) reading() supervisor.Reading {
	reading := supervisor.Reading{Name: ProcessName, Kind: supervisor.KindEditor, PID: s.PID(), CPU: s.spent, MemoryLimitMB: s.document.Files().Config.ScriptMemoryMB}
	if s.child != nil {
		s.child.spent = max(s.child.spent, s.child.CPU())
		reading.CPU += s.child.spent
	}
	return reading
}

func (s *Session) setup() protocol.EditorSetup {
	var reasons []value.Entry
	for _, reason := range action.Reasons() {
		reasons = append(reasons, value.Named(string(reason), value.String(reason.Meaning())))
	}
	return protocol.EditorSetup{
		Functions: Declarations(),
		Constants: map[string]value.Value{"editor.observe.REASONS": value.Table(reasons...)},
		Modules: map[string]string{
			"@builtin::modules.api.editor.selection":      "editor.selection",
			"@builtin::modules.api.editor.editor_observe": "editor.observe",
		},
		MemoryMB: s.document.Files().Config.ScriptMemoryMB,
		Seed:     s.options.Seed,
	}
}

func (c *child) read(wake func()) {
	defer wake()
	defer close(c.inbox)
	from := bufio.NewReader(c.From)
	for {
		message, err := protocol.ReadEditorMessage(from)
		if err != nil {
			c.Kill()
			if c.fault = err; errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				c.fault = c.Wait()
			}
			return
		}
		select {
		case c.inbox <- message:
			wake()
		case <-c.stopped:
		}
	}
}

func (c *child) write() {
	for data := range c.outbox {
		_, _ = c.To.Write(data) // The reader finds out how it ended.
	}
}

// send fails only for a message that is too long. A process that does not read is killed.
func (c *child) send(message *protocol.EditorMessage) error {
	data, err := message.Encode()
	if err != nil {
		return err
	}
	select {
	case c.outbox <- data:
	default:
		c.Kill()
	}
	return nil
}

// next returns nil if no message came in time.
func (c *child) next(wait time.Duration) (message *protocol.EditorMessage, err error) {
	open := true
	select {
	case message, open = <-c.inbox:
	default:
		select {
		case message, open = <-c.inbox:
		case <-time.After(wait):
		}
	}
	if !open {
		return nil, c.fault
	}
	return message, nil
}

func (c *child) stop() {
	c.Kill()
	c.alarm.Stop()
	close(c.stopped)
	close(c.outbox)
}
