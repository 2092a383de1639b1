package windowtest

import (
	"io"
	"net"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// closeWindow does what a window manager's close button does, which xdotool cannot before version 3.2021.
func (d *desk) closeWindow() {
	d.t.Helper()
	socket, err := net.Dial("unix", "@/tmp/.X11-unix/X"+strings.TrimPrefix(d.display, ":"))
	d.must(err)
	xgb.Logger.SetOutput(io.Discard) // It remarks on having no authority file, which this display does not ask for.
	server, err := xgb.NewConnNet(socket)
	d.must(err)
	defer server.Close()
	atom := func(name string) xproto.Atom {
		reply, err := xproto.InternAtom(server, false, uint16(len(name)), name).Reply()
		d.must(err)
		return reply.Atom
	}
	focused, err := xproto.GetInputFocus(server).Reply()
	d.must(err)
	message := xproto.ClientMessageEvent{
		Format: 32, Window: focused.Focus, Type: atom("WM_PROTOCOLS"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{uint32(atom("WM_DELETE_WINDOW")), 0, 0, 0, 0}),
	}
	d.must(xproto.SendEventChecked(server, false, focused.Focus, 0, string(message.Bytes())).Check())
}
