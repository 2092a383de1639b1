package windowtest

import (
	"io"
	"net"
	"net/url"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
)

// desktop is another client of the desk's X server, for what xdotool cannot do.
type desktop struct {
	*desk
	server *xgb.Conn
}

func (d *desk) connect() desktop {
	d.t.Helper()
	socket, err := net.Dial("unix", "@/tmp/.X11-unix/X"+strings.TrimPrefix(d.display, ":"))
	d.must(err)
	xgb.Logger.SetOutput(io.Discard) // It remarks on having no authority file, which this display does not ask for.
	server, err := xgb.NewConnNet(socket)
	d.must(err)
	d.t.Cleanup(server.Close)
	return desktop{d, server}
}

func (d desktop) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(d.server, false, uint16(len(name)), name).Reply()
	d.must(err)
	return reply.Atom
}

// tell sends a message to the window that has the keyboard.
func (d desktop) tell(kind string, words [5]uint32) {
	focused, err := xproto.GetInputFocus(d.server).Reply()
	d.must(err)
	message := xproto.ClientMessageEvent{Format: 32, Window: focused.Focus, Type: d.atom(kind), Data: xproto.ClientMessageDataUnionData32New(words[:])}
	d.must(xproto.SendEventChecked(d.server, false, focused.Focus, 0, string(message.Bytes())).Check())
}

// closeWindow does what a window manager's close button does.
func (d *desk) closeWindow() {
	manager := d.connect()
	manager.tell("WM_PROTOCOLS", [5]uint32{uint32(manager.atom("WM_DELETE_WINDOW"))})
}

// dropFile does what a file manager does when a file is let go over a widget. The protocol is XDND.
func (d *desk) dropFile(file, widget string) {
	const version = 5
	manager, rect := d.connect(), d.find(widget)
	source, err := xproto.NewWindowId(manager.server)
	d.must(err)
	root := xproto.Setup(manager.server).DefaultScreen(manager.server).Root
	d.must(xproto.CreateWindowChecked(manager.server, 0, source, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	xproto.SetSelectionOwner(manager.server, source, manager.atom("XdndSelection"), xproto.TimeCurrentTime)
	manager.tell("XdndEnter", [5]uint32{uint32(source), version << 24, uint32(manager.atom("text/uri-list"))})
	manager.tell("XdndPosition", [5]uint32{uint32(source), 0, uint32(rect.Left+rect.Right)/2<<16 | uint32(rect.Top+rect.Bottom)/2})
	manager.tell("XdndDrop", [5]uint32{uint32(source)})

	var request xproto.SelectionRequestEvent
	d.await("the editor asking for the file", func(report.Frame) (asked bool) {
		event, _ := manager.server.PollForEvent()
		request, asked = event.(xproto.SelectionRequestEvent)
		return asked
	})
	list := []byte((&url.URL{Scheme: "file", Path: file}).String() + "\r\n")
	xproto.ChangeProperty(manager.server, xproto.PropModeReplace, request.Requestor, request.Property, request.Target, 8, uint32(len(list)), list)
	answer := xproto.SelectionNotifyEvent{Requestor: request.Requestor, Selection: request.Selection, Target: request.Target, Property: request.Property}
	d.must(xproto.SendEventChecked(manager.server, false, request.Requestor, 0, string(answer.Bytes())).Check())
}
