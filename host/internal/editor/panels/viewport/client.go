package viewport

import (
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/pane"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/playroom"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// clientView is the window of one of a room's clients.
type clientView struct {
	*pane.Pane
	seat *playroom.Seat
	// The game polls once as a frame begins, and again before each picture that it draws while a child is late.
	polled, late bool
}

func (p *Panel) openClient(seat *playroom.Seat) game.Window {
	client := &clientView{Pane: pane.New(p.editor.Window), seat: seat}
	client.Presented = func() {
		if client.late {
			client.late = false
			p.editor.KeepAlive()
		}
	}
	p.room.clients = append(p.room.clients, client)
	return client
}

func (c *clientView) Poll(input *protocol.Input) {
	c.late, c.polled = c.polled, true
	c.Pane.Poll(input)
}

// offerToClients comes in the server's frame, and so before each of theirs.
func (p *Panel) offerToClients(polled *protocol.Input) {
	for _, client := range p.room.clients {
		client.polled = false
		client.Offer(polled)
	}
}

// shut lets go of the mouse and the picture.
func (c *clientView) shut() {
	c.Place(pane.Place{})
	c.Close()
}

func (c *clientView) name() string {
	return fmt.Sprint("Client ", c.seat.Number)
}

// drawClient fills a client's window.
func (p *Panel) drawClient(client *clientView) {
	kit, corner, size := p.editor.Kit, imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	imgui.Dummy(size)
	kit.Mark(panelID, client.name())
	if imgui.IsWindowHovered() && (imgui.IsMouseClickedBool(imgui.MouseButtonRight) || imgui.IsMouseClickedBool(imgui.MouseButtonMiddle)) {
		imgui.SetWindowFocus()
	}
	focused := imgui.IsWindowFocused()
	pointed := imgui.IsWindowHovered() && (focused || !p.playedPane().Captured())
	client.Place(pane.Place{Bounds: boundsOf(corner, size), Keyboard: focused, Pointer: pointed})
	if texture := client.Texture(); texture != 0 {
		kit.Picture(texture, corner, corner.Add(size))
	}
	if !client.seat.Seated() {
		ui.Paint(corner.Add(kit.Size(10, 8)), ui.Ink, "Joining…")
	}
	kit.Fact(client.name()+" late", client.seat.Late())
	if focused {
		p.room.hasKeyboard = true
		p.editor.KeepKeys()
		p.editor.Room.Focus(client.seat)
		p.drawBorder(corner, size)
		kit.Fact("room keyboard", client.name())
	}
}

// boundsOf is empty for less than a pixel.
func boundsOf(corner, size imgui.Vec2) image.Rectangle {
	if size.X < 1 || size.Y < 1 {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, int(size.X), int(size.Y)).Add(image.Pt(int(corner.X), int(corner.Y)))
}
