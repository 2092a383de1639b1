// Package editing is the process that runs the editor's Lua. It has the language and the library of a script
// group, and in place of the game's API the functions that the editor declares and carries out.
package editing

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/sandbox"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Serve confines the process, and answers the editor until that has gone. It ends by calling exit, from any goroutine.
func Serve(exit func(error)) {
	in := bufio.NewReader(os.NewFile(protocol.EditorIn, "editor"))
	editor := &link{out: os.NewFile(protocol.EditorOut, "editor"), inbox: make(chan *protocol.EditorMessage, inboxSize), exit: exit}
	running, err := begin(in, editor)
	if err != nil {
		exit(err)
		return
	}
	go editor.listen(in)
	for {
		running.answer(running.receive())
	}
}

func begin(in io.Reader, editor *link) (*runtime, error) {
	first, err := protocol.ReadEditorMessage(in)
	if err != nil {
		return nil, fmt.Errorf("%s is for the editor to give: %w", protocol.EditorFlag, err)
	}
	var setup protocol.EditorSetup
	if err := json.Unmarshal([]byte(first.Text), &setup); err != nil {
		return nil, err
	}
	running, err := newRuntime(&setup, editor)
	if err != nil {
		return nil, err
	}
	if err := sandbox.Confine(sandbox.Limits{MemoryMB: setup.MemoryMB}); err != nil {
		return nil, err
	}
	running.limitMemory(setup.MemoryMB)
	return running, nil
}

// inboxSize is more than the editor sends without an answer, so that an interrupt is always read.
const inboxSize = 4096

// link is the two pipes to the editor.
type link struct {
	out       io.Writer
	inbox     chan *protocol.EditorMessage
	interrupt atomic.Uint32
	exit      func(error)
}

// listen runs beside Lua. It clears the interrupt as new work arrives, so one that came late does not reach that.
func (l *link) listen(in io.Reader) {
	for {
		message, err := protocol.ReadEditorMessage(in)
		if errors.Is(err, io.EOF) {
			l.exit(nil)
		} else if err != nil {
			l.exit(err)
		}
		switch message.Kind {
		case protocol.EditorInterrupt:
			l.interrupt.Store(1)
			continue
		case protocol.EditorEntry, protocol.EditorFile, protocol.EditorInvoke:
			l.interrupt.Store(0)
		}
		l.inbox <- message
	}
}

// send fails only for a message that is too long.
func (l *link) send(message *protocol.EditorMessage) error {
	data, err := message.Encode()
	if err != nil {
		return err
	}
	if _, err := l.out.Write(data); err != nil {
		l.exit(nil)
	}
	return nil
}

// tell sends a message whose texts are cut to what is shown.
func (l *link) tell(message protocol.EditorMessage) {
	message.Text, message.Trace = shorten(message.Text), shorten(message.Trace)
	if err := l.send(&message); err != nil {
		l.exit(err)
	}
}

func shorten(text string) string {
	const room = protocol.MaxEditorText - len("...")
	if len(text) > room {
		return text[:room] + "..."
	}
	return text
}
