package ui

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
)

// probe tells a test what is on the screen. With no file named it costs nothing.
type probe struct {
	path  string
	frame report.Frame
}

func newProbe() probe {
	return probe{path: os.Getenv(report.Variable), frame: report.Frame{Widgets: map[string]report.Rect{}, Facts: map[string]string{}}}
}

// Mark names the last widget, so that a test can find it while it is in sight. The parts are joined by "/".
func (k *Kit) Mark(parts ...string) {
	if k.probe.path != "" && imgui.IsItemVisible() {
		k.MarkRect(imgui.ItemRectMin(), imgui.ItemRectMax(), parts...)
	}
}

// MarkRect names a part of the window, such as a handle of a gizmo.
func (k *Kit) MarkRect(least, most imgui.Vec2, parts ...string) {
	if k.probe.path != "" {
		k.probe.frame.Widgets[report.Name(parts...)] = report.Rect{Left: least.X, Top: least.Y, Right: most.X, Bottom: most.Y}
	}
}

// Fact tells a test something that this frame shows, as fmt.Sprint writes it.
func (k *Kit) Fact(name string, shown any) {
	if k.probe.path != "" {
		k.probe.frame.Facts[name] = fmt.Sprint(shown)
	}
}

// Probed reports whether a test is watching, for facts that are costly to work out.
func (k *Kit) Probed() bool {
	return k.probe.path != ""
}

func (p *probe) publish(width, height int) {
	if p.path == "" {
		return
	}
	p.frame.Number++
	p.frame.Facts["queued events"] = fmt.Sprint(imgui.CurrentContext().InputEventsQueue().Size)
	// A test that gets no report or picture says so itself.
	if text, err := json.Marshal(p.frame); err == nil {
		p.replace(p.path, text)
	}
	if os.Remove(p.path+report.AskSuffix) == nil {
		var encoded bytes.Buffer
		if png.Encode(&encoded, backBuffer(width, height)) == nil {
			p.replace(p.path+report.ShotSuffix, encoded.Bytes())
		}
	}
	clear(p.frame.Widgets)
	clear(p.frame.Facts)
}

// replace is atomic, and does not wait for the disk.
func (p *probe) replace(path string, data []byte) {
	if os.WriteFile(p.path+".new", data, 0o600) == nil {
		_ = os.Rename(p.path+".new", path)
	}
}

func backBuffer(width, height int) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for row := range height {
		gl.ReadPixels(0, int32(height-1-row), int32(width), 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix[row*picture.Stride:]))
	}
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 0xff
	}
	return picture
}
