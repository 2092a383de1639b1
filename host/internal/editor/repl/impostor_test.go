package repl_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// impersonate plays a script host that breaks the protocol in the way that each entry names.
func impersonate() {
	in, out := os.NewFile(protocol.EditorIn, "in"), os.NewFile(protocol.EditorOut, "out")
	send := func(message protocol.EditorMessage) {
		data, _ := message.Encode()
		_, _ = out.Write(data)
	}
	call := func(name string, arguments ...value.Value) {
		send(protocol.EditorMessage{Kind: protocol.EditorCall, Name: name, Values: arguments})
	}
	for {
		request, err := protocol.ReadEditorMessage(in)
		if err != nil {
			return
		}
		switch {
		case request.Kind == protocol.EditorReply:
			send(protocol.EditorMessage{Kind: protocol.EditorFinished, Text: request.Text})
		case request.Text == "vast":
			_, _ = out.Write([]byte{255, 255, 255, 255})
		case request.Text == "garbled":
			_, _ = out.Write([]byte{2, 0, 0, 0, 255, 255})
		case request.Text == "unasked":
			send(protocol.EditorMessage{Kind: protocol.EditorReturned})
		case request.Text == "impatient":
			call("editor.wait", value.Number(100_000))
			call("editor.create")
		case request.Text == "unknown":
			call("editor.nonesuch")
		case request.Text == "handle":
			call("editor.run", value.String("create"), value.List(value.NodeRef(value.Node{Index: 1, Generation: 1})))
		}
	}
}

func TestWhatTheProcessSendsIsNotBelieved(t *testing.T) {
	d := newDesk(t)
	self, err := os.Executable()
	d.must(err)
	folder := t.TempDir()
	d.must(os.Symlink(self, filepath.Join(folder, scripts.Program)))
	t.Setenv("PATH", folder)
	d.expectIn("vast", "past the limit")
	d.expectIn("garbled", "is lost")
	d.expectIn("unasked", "out of turn")
	d.expectIn("impatient", "out of turn")
	d.expectIn("unknown", "has no function")
	d.expectIn("handle", "named by their ids")
	d.expectNodes(3)
}
