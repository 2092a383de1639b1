package viewport

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/pane"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/playroom"
)

const serverName = "Server"

// roomView is the panel during networked play: docks of its own, with a window for each side. The user's layout is left alone.
type roomView struct {
	clients []*clientView
	// names are the windows that the docks were laid out for, and cells the docks of those that have yet to go there.
	names []string
	cells map[string]imgui.ID
	// refocusing hands the keyboard on to the focused client.
	refocusing bool
	// hasKeyboard is whether a client had it in the last frame.
	hasKeyboard bool
}

func roomDocks() imgui.ID {
	return imgui.InternalImHashStr("room docks")
}

// playedPane returns the pane that the user plays in.
func (p *Panel) playedPane() *pane.Pane {
	for _, client := range p.room.clients {
		if client.seat == p.editor.Room.Focused() {
			return client.Pane
		}
	}
	return p.pane
}

// drawRoomDocks fills the panel with the docks, which are laid out anew whenever a side comes or goes.
func (p *Panel) drawRoomDocks() {
	var names []string
	if p.editor.Room.Settings.ShowServer {
		names = append(names, serverName)
	}
	slices.SortFunc(p.room.clients, func(a, b *clientView) int { return a.seat.Number - b.seat.Number })
	for _, client := range p.room.clients {
		names = append(names, client.name())
	}
	if !slices.Equal(names, p.room.names) {
		p.room.layOut(names, imgui.ContentRegionAvail())
	}
	p.room.refocusing = p.room.refocusing || imgui.IsWindowFocused()
	imgui.DockSpaceV(roomDocks(), imgui.Vec2{}, imgui.DockNodeFlags(imgui.DockNodeFlagsNoCloseButton|imgui.DockNodeFlagsNoWindowMenuButton), &imgui.WindowClass{})
}

// layOut puts two windows side by side, and more in two rows.
func (r *roomView) layOut(names []string, size imgui.Vec2) {
	space := roomDocks()
	imgui.InternalDockBuilderRemoveNode(space)
	imgui.InternalDockBuilderAddNodeV(space, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(space, imgui.Vec2{X: max(size.X, 1), Y: max(size.Y, 1)})
	r.names, r.cells, r.refocusing = names, map[string]imgui.ID{}, true
	if len(names) > 2 {
		var top, bottom imgui.ID
		imgui.InternalDockBuilderSplitNode(space, imgui.DirUp, 0.5, &top, &bottom)
		r.fillRow(top, names[:(len(names)+1)/2])
		r.fillRow(bottom, names[(len(names)+1)/2:])
	} else {
		r.fillRow(space, names)
	}
	imgui.InternalDockBuilderFinish(space)
}

func (r *roomView) fillRow(row imgui.ID, names []string) {
	for index, name := range names {
		cell := row
		if left := len(names) - index; left > 1 {
			var taken, rest imgui.ID
			imgui.InternalDockBuilderSplitNode(row, imgui.DirLeft, 1/float32(left), &taken, &rest)
			cell, row = taken, rest
		}
		r.cells[name] = cell
	}
}

// tendRoom closes the views of the clients that have gone, and keeps the docks only while there is a room.
func (p *Panel) tendRoom(inSight bool) {
	room := p.editor.Room
	p.room.clients = slices.DeleteFunc(p.room.clients, func(client *clientView) bool {
		gone := !slices.Contains(room.Seats(), client.seat)
		if gone {
			client.shut()
		}
		return gone
	})
	switch {
	case p.room.cells == nil:
	case !room.Open():
		imgui.InternalDockBuilderRemoveNode(roomDocks())
		p.room = roomView{}
		if inSight {
			p.editor.Show(panelID)
		}
	case !inSight:
		imgui.DockSpaceV(roomDocks(), imgui.Vec2{}, imgui.DockNodeFlagsKeepAliveOnly, &imgui.WindowClass{})
	}
	p.editor.Kit.Fact("room seated", len(room.Connections()))
}

// drawRoomWindows draws every side's window, and reports whether the server's is in sight.
func (p *Panel) drawRoomWindows() (serverInSight bool) {
	room := p.editor.Room
	// Not until the windows are docked, nor while the panel's tab is being dragged. It would close a menu, too.
	refocusing := p.room.refocusing && len(p.room.cells) == 0 && !imgui.IsAnyMouseDown() && !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	p.room.refocusing, p.room.hasKeyboard = p.room.refocusing && !refocusing, false
	if room.Settings.ShowServer {
		serverInSight = p.drawSide(serverName, &room.Settings.ShowServer, false, p.drawPicture)
	}
	for _, client := range p.room.clients {
		open, focus := true, refocusing && client.seat == room.Focused()
		if !p.drawSide(client.name(), &open, focus, func() { p.drawClient(client) }) {
			client.Place(pane.Place{})
		}
		if !open {
			p.drop(client.seat)
		}
	}
	return serverInSight
}

// drop cannot wait for the frame to end if a script is spinning.
func (p *Panel) drop(seat *playroom.Seat) {
	if p.document.Busy() {
		seat.Interrupt()
	} else {
		seat.Drop()
	}
}

// drawSide draws a window, once it has been given a dock, and reports whether it is in sight.
func (p *Panel) drawSide(name string, open *bool, focus bool, draw func()) (inSight bool) {
	if !slices.Contains(p.room.names, name) {
		return false
	}
	if focus {
		imgui.SetNextWindowFocus()
	}
	if cell, moves := p.room.cells[name]; moves {
		imgui.SetNextWindowDockIDV(cell, imgui.CondAlways)
		delete(p.room.cells, name)
	}
	const flags = imgui.WindowFlagsNoCollapse | imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsNoSavedSettings |
		imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
	inSight = imgui.BeginV(name, open, flags)
	imgui.PopStyleVar()
	defer imgui.End()
	p.editor.Kit.MarkRect(imgui.ItemRectMin(), imgui.ItemRectMax(), "tab", name)
	if inSight {
		draw()
	}
	return inSight
}
