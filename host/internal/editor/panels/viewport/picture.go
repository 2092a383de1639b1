package viewport

import (
	"image"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/framing"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/guides"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/render"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// picture is the latest one that was drawn while editing.
type picture struct {
	// frame is the game's own, and nil until there is such a picture.
	frame  *view.Frame
	sight  lens.Sight
	counts view.Counts
	drawn  stamp
	// count is how many have been drawn.
	count  int
	survey *guides.Survey
	lines  []view.Line
	*framing.Framing
}

// stamp is all that a picture depends on, but for the selection.
type stamp struct {
	camera          view.Camera
	size            image.Point
	shown           shown
	world, document uint64
}

func (p *Panel) stampOf(camera view.Camera) stamp {
	return stamp{camera, image.Pt(p.pane.Size()), p.settings.shown, p.editor.Game.PictureRevision(), p.document.Revision()}
}

// stale reports whether the next frame will draw a new picture.
func (p *Panel) stale() bool {
	return p.stampOf(p.pilot.camera.View()) != p.picture.drawn || p.picture.Stale()
}

// paint is the pane's. While editing it draws only what has changed.
func (p *Panel) paint(frame *view.Frame, target *render.Target) view.Counts {
	renderer, own := p.editor.Window.Renderer(), &p.picture
	if p.document.Mode() != document.Editing {
		own.frame, own.drawn = nil, stamp{}
		if p.editor.Room.Open() {
			return p.paintServer(frame, target)
		}
		return renderer.Draw(frame, target)
	}
	p.adoptCamera(frame)
	wanted := p.stampOf(frame.Camera)
	if wanted == own.drawn && !p.stale() && len(frame.Swarms) == 0 && frame.Warmup.Empty() {
		return own.counts
	}
	sameGuides := wanted.shown == own.drawn.shown
	own.frame, own.drawn = frame, wanted
	own.count++
	own.sight = lens.Sight{Camera: frame.Camera, Width: float64(wanted.size.X), Height: float64(wanted.size.Y)}

	dressed := *own.Narrow(frame, wanted.size)
	dressed.Lines = p.guideLines(own.Steady && sameGuides)
	if !p.settings.GUI {
		dressed.Overlays = nil
	}
	own.counts = renderer.Draw(&dressed, target)
	p.highlight(target)
	return own.counts
}

// paintServer leaves out the GUI, which only the players' scripts fill in.
func (p *Panel) paintServer(frame *view.Frame, target *render.Target) view.Counts {
	p.adoptCamera(frame)
	width, height := target.Size()
	p.picture.frame, p.picture.sight = frame, lens.Sight{Camera: frame.Camera, Width: float64(width), Height: float64(height)}
	bare := *frame
	bare.Overlays = nil
	return p.editor.Window.Renderer().Draw(&bare, target)
}

func (p *Panel) guideLines(steady bool) []view.Line {
	defer p.editor.Time("viewport.guides")()
	own := &p.picture
	own.survey.Look(&own.sight, guides.Options{Markers: p.settings.Markers, Colliders: p.settings.Colliders, Selected: own.IsLit, Steady: steady})
	own.lines = own.lines[:0]
	// By a planet the plane y = 0 is no ground.
	if p.settings.Grid && p.up().Y == 1 {
		own.lines = guides.AppendGrid(own.lines, own.sight.Position)
	}
	own.lines = append(own.lines, own.survey.Lines...)
	return own.lines
}

func (p *Panel) highlight(target *render.Target) {
	defer p.editor.Time("selection.highlight")()
	if selection := p.picture.Selection(p.picture.frame); selection != nil {
		accent := ui.Accent.Vec4()
		p.editor.Window.Renderer().Outline(selection, target, view.Color{R: accent.X, G: accent.Y, B: accent.Z}, max(int(p.editor.Kit.Px(2)), 1))
	}
}

// surfaceAt returns what a frame shows at a pixel of the picture.
func (p *Panel) surfaceAt(frame *view.Frame, at lens.Pixel) (view.Hit, bool) {
	sight := &p.picture.sight
	return p.editor.Window.Renderer().Pick(frame, sight.Ray(at), sight.PixelAngle())
}
