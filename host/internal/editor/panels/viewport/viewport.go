// Package viewport is the panel that shows the scene: through the editor's camera with its
// tools while editing, and as the player sees it during play.
package viewport

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/framing"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/guides"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/pane"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const panelID = "viewport"

// settings is what is kept between runs.
type settings struct {
	shown
	Operation   document.Operation
	Local, Snap bool
	// The increments of snapping.
	SnapMetres, SnapDegrees, SnapFactor float64
	Brush                               document.Brush
	// Cameras has one for each scene, by the whole path of its file.
	Cameras map[string]lens.Camera
}

// shown is the settings that change the picture.
type shown struct {
	Grid, Colliders, Markers, GUI bool
}

// Panel is the viewport.
type Panel struct {
	editor   *panel.Editor
	document *document.Document
	pane     *pane.Pane
	settings settings
	picture  picture
	hover    framing.Hover
	pilot    pilot
	gizmo    gizmo
	sculptor sculptor
	room     roomView
	// corner is the picture's top left in the window, and pointer is measured from it.
	corner  imgui.Vec2
	pointer lens.Pixel
	// hovered is whether the pointer is over the picture, with nothing in between.
	hovered bool
	playing bool
}

// New returns the panel, and registers its commands.
func New(editor *panel.Editor) *Panel {
	p := &Panel{editor: editor, document: editor.Document, pane: pane.New(editor.Window)}
	p.settings = settings{
		shown: shown{Grid: true, Markers: true}, SnapMetres: 0.5, SnapDegrees: 15, SnapFactor: 0.25,
		Brush: document.Brush{Tool: document.Raise, Radius: 3, Strength: 0.5, Slot: 1, Color: defaultPaint()},
	}
	editor.Remember(panelID, &p.settings)
	p.picture.Framing = framing.New(editor.Document)
	p.picture.survey = guides.NewSurvey(editor.Game.World(), editor.Game.Catalog(), editor.Game.Models())
	p.pane.Paint, editor.Spot = p.paint, p.spot
	editor.Room.Window = p.openClient
	styleGizmo()
	p.registerCommands()
	return p
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: panelID, Title: "Viewport", Area: panel.Centre, Bare: true}
}

// Input leaves the game what is meant for it, which while editing is nothing.
func (p *Panel) Input(input *protocol.Input) {
	p.aim()
	p.offerToClients(input)
	p.pane.Offer(input)
	p.pane.Poll(input)
}

// SetMouseLocked takes the game's wish.
func (p *Panel) SetMouseLocked(locked bool) {
	p.pane.SetMouseLocked(locked)
}

// Render draws the picture that Draw shows.
func (p *Panel) Render(frame *view.Frame) view.Counts {
	return p.pane.Draw(frame)
}

// Close frees the picture.
func (p *Panel) Close() {
	for _, client := range p.room.clients {
		client.shut()
	}
	p.pane.Close()
}

// Draw shows the latest picture, and works the tools on it.
func (p *Panel) Draw() {
	p.drawToolbar()
	if p.editor.Room.Open() {
		p.drawRoomDocks()
	} else {
		p.drawPicture()
	}
}

func (p *Panel) drawPicture() {
	p.corner = imgui.CursorScreenPos()
	size := imgui.ContentRegionAvail()
	imgui.Dummy(size)
	p.editor.Kit.Mark(panelID)
	mouse := imgui.MousePos().Sub(p.corner)
	p.pointer = lens.Pixel{X: float64(mouse.X), Y: float64(mouse.Y)}
	p.hovered = imgui.IsWindowHovered() && imgui.IsMouseHoveringRect(p.corner, p.corner.Add(size))
	if p.hovered && (imgui.IsMouseClickedBool(imgui.MouseButtonRight) || imgui.IsMouseClickedBool(imgui.MouseButtonMiddle)) {
		imgui.SetWindowFocus()
	}
	p.place(size)
	if texture := p.pane.Texture(); texture != 0 {
		p.editor.Kit.Picture(texture, p.corner, p.corner.Add(size))
	}
	imgui.PushClipRect(p.corner, p.corner.Add(size), true)
	defer imgui.PopClipRect()
	switch {
	case p.playing && !p.editor.Room.Open():
		p.drawBorder(p.corner, size)
	case p.picture.frame == nil:
	case p.editor.Room.Open():
		p.steer()
	default:
		p.edit()
	}
}

func (p *Panel) place(size imgui.Vec2) {
	place := pane.Place{Bounds: boundsOf(p.corner, size)}
	if width, height := p.pane.Size(); place.Bounds.Size() != image.Pt(width, height) || p.pane.Texture() == 0 {
		p.editor.Animate()
	}
	if p.playing && !p.editor.Room.Open() {
		place.Keyboard, place.Pointer = imgui.IsWindowFocused(), imgui.IsWindowHovered()
	}
	if place.Keyboard {
		p.editor.KeepKeys()
	}
	p.pane.Place(place)
}

// edit gives the pointer to the first tool that wants it.
func (p *Panel) edit() {
	p.acceptDrop()
	p.drawMarkers()
	p.markSurfaces()
	steering := p.steer()
	switch {
	case p.sculptor.chosen:
		p.sculpt(steering)
	case !p.workGizmo(steering) && !steering:
		p.pick()
	}
	p.drawCompass()
}

// Update follows the document's mode, and lets go of what is held when the panel is out of sight.
func (p *Panel) Update(inSight bool) {
	playing := p.document.Mode() != document.Editing
	if playing != p.playing {
		p.playing, p.picture.frame, p.picture.drawn = playing, nil, stamp{}
		p.release()
		p.pane.ForgetCapture()
		p.editor.Animate()
	}
	p.tendRoom(inSight)
	if p.editor.Room.Open() {
		inSight = p.drawRoomWindows()
	}
	if !inSight {
		p.pane.Place(pane.Place{})
	}
	if !inSight || playing && !p.editor.Room.Open() {
		p.release()
	}
	p.aim()
	if inSight && !playing && (p.stale() || p.editor.Game.Plugins().Unfinished()) {
		p.editor.Animate()
	}
	p.editor.Kit.Fact("viewport pictures", p.picture.count)
	p.editor.Kit.Fact("viewport camera", p.pilot.camera.Position)
	p.editor.Kit.Fact("mouse captured", p.playedPane().Captured())
	p.editor.Kit.Fact("terrain in sight", p.picture.counts.Chunks > 0)
}

func (p *Panel) release() {
	p.endMotion()
	if !p.document.Busy() {
		p.endDrag((*document.Drag).End)
		p.endStroke((*document.Stroke).End)
	}
}

// onScreen returns where a pixel of the picture is in the window.
func (p *Panel) onScreen(at lens.Pixel) imgui.Vec2 {
	return p.corner.Add(imgui.Vec2{X: float32(at.X), Y: float32(at.Y)})
}
