package protocol

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// EditorFlag makes the script host the editor's Lua. It then reads [EditorMessage]s from
// the descriptor EditorIn, and writes its own to EditorOut.
const (
	EditorFlag = "--editor"
	EditorIn   = 3
	EditorOut  = 4
)

// maxEditorBytes is the longest [EditorMessage], and MaxEditorText the most of one text that is shown.
const (
	maxEditorBytes = 64 << 20
	MaxEditorText  = 64 << 10
)

// EditorSetup is what the process needs before it runs anything.
type EditorSetup struct {
	// Functions have whole paths for names, such as "editor.selection.set".
	Functions []decl.Function
	// Constants are by path. Modules gives the path of the table that each name of a module stands for.
	Constants map[string]value.Value
	Modules   map[string]string
	MemoryMB  int
	Seed      uint64
}

// EditorKind says what an [EditorMessage] is.
type EditorKind uint8

// What the host sends.
const (
	// EditorBegin comes first. Its Text is an [EditorSetup] as JSON.
	EditorBegin EditorKind = iota + 1
	// EditorEntry runs the source in Text as the chunk Name, and EditorFile does so without showing its values.
	EditorEntry
	EditorFile
	// EditorInvoke calls the function that was lent as Ticket, while no Lua runs. EditorNested does so inside an EditorCall.
	EditorInvoke
	EditorNested
	// EditorReply ends an EditorCall with Values, or with an error in Text.
	EditorReply
	// EditorForget lets go of the function that was lent as Ticket.
	EditorForget
	// EditorInterrupt abandons whatever is running.
	EditorInterrupt
)

// What the process sends.
const (
	// EditorCall asks for the function Name, with Values.
	EditorCall EditorKind = iota + 32
	// EditorPrint shows a Text that was printed at Line of the chunk Name, and EditorShow an entry's values.
	EditorPrint
	EditorShow
	// EditorNames lists in Values the paths that complete.
	EditorNames
	// EditorReturned ends an EditorNested, and EditorFinished ends all that is running. Either has an error in Text,
	// at Line of the chunk Name if that is known, or else Values holds whether the function's result was true.
	EditorReturned
	EditorFinished
	// EditorSpent says, in Text, why the process cannot go on.
	EditorSpent
	// EditorRequire asks for the project's module Name. The EditorReply has its path as Name, and its source as the one value.
	EditorRequire
)

// EditorMessage is one message in either direction.
type EditorMessage struct {
	Kind              EditorKind
	Name, Text, Trace string
	Ticket, Line      uint32
	Values            []value.Value
}

// Encode returns the message with its length before it.
func (m *EditorMessage) Encode() ([]byte, error) {
	var body wire.Encoder
	body.Uint(uint64(m.Kind))
	body.String(m.Name)
	body.String(m.Text)
	body.String(m.Trace)
	body.Uint(uint64(m.Ticket))
	body.Uint(uint64(m.Line))
	body.Values(m.Values)
	if err := checkEditorSize(len(body.Bytes())); err != nil {
		return nil, err
	}
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(body.Bytes()))), body.Bytes()...), nil
}

func checkEditorSize(size int) error {
	if size > maxEditorBytes {
		return fmt.Errorf("a message of %d MB is past the limit of %d MB", size>>20, maxEditorBytes>>20)
	}
	return nil
}

// ReadEditorMessage reads one message, which may be hostile. The error is io.EOF if the sender has gone.
func ReadEditorMessage(from io.Reader) (*EditorMessage, error) {
	var length [4]byte
	if _, err := io.ReadFull(from, length[:]); err != nil {
		return nil, err
	}
	size := int(binary.LittleEndian.Uint32(length[:]))
	if err := checkEditorSize(size); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(from, data); err != nil {
		return nil, err
	}
	body := wire.NewDecoder(data)
	message := &EditorMessage{
		Kind: EditorKind(body.Uint()), Name: body.String(), Text: body.String(), Trace: body.String(),
		Ticket: body.Uint32(), Line: body.Uint32(), Values: body.Values(),
	}
	return message, body.Finish()
}
