// Package ui is Dear ImGui on the engine's window: input, fonts, the theme, and the
// widgets that panels share. It knows nothing of scenes.
//
// ImGui reads a label's "##" as the start of an id, and the text of imgui.Text and
// its kin as a printf format. Show anything that a user wrote with this package's
// functions, which do neither.
package ui

import (
	"errors"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/host/internal/window"
)

// longestStep is the most time that ImGui is told a frame took. Events are handed over
// one a frame, so after slow frames a double click would otherwise read as two clicks.
const longestStep = 60 * time.Millisecond

// Kit is the ImGui context of one window. A process has one at a time, on the main goroutine.
type Kit struct {
	Fonts Fonts
	// Zoom enlarges everything, on top of the desktop's own density.
	Zoom float32
	// Dropped is the files that the desktop dropped on the window since the last frame.
	// The pointer is where they fell. A panel that takes them sets it to nil.
	Dropped []string
	// LastInput is when the user last did anything.
	LastInput time.Time

	window  *window.Window
	io      *imgui.IO
	scale   float32
	began   time.Time
	cursors map[imgui.MouseCursor]*glfw.Cursor
	cursor  imgui.MouseCursor
	// keysDown gives the ImGui key that each held key was pressed as.
	keysDown map[glfw.Key]imgui.Key
	clipper  *imgui.ListClipper
	texture  *imgui.TextureRef
	dragged  any
	// numbers is where ImGui reads and writes a number and its bounds. It must not be on a stack, which may move.
	numbers *[3]float64
	probe   probe
}

// Open starts ImGui on a visible window.
func Open(shown *window.Window) (*Kit, error) {
	imgui.CreateContext()
	k := &Kit{
		Zoom: 1, LastInput: time.Now(), window: shown, io: imgui.CurrentIO(), began: time.Now(),
		clipper: imgui.NewListClipper(), texture: imgui.NewTextureRefNil(), numbers: new([3]float64), probe: newProbe(),
	}
	k.io.SetIniFilename("")
	k.io.SetConfigFlags(imgui.ConfigFlagsDockingEnable)
	k.io.SetBackendFlags(imgui.BackendFlagsHasMouseCursors)
	k.io.SetConfigWindowsMoveFromTitleBarOnly(true)
	k.io.SetConfigDragClickToInputText(true)
	// A panel's unbalanced Begin is then mended and logged, and does not cost the user's work.
	k.io.SetConfigErrorRecoveryEnableAssert(k.probe.path != "")
	imgui.CurrentPlatformIO().SetClipboardHandler(clipboard{shown})
	if !opengl3.InitV("#version 330 core") {
		imgui.DestroyContext()
		return nil, errors.New("the graphics driver cannot draw the editor: it needs OpenGL 3.3")
	}
	k.Fonts = loadFonts(k.io.Fonts())
	applyColors(imgui.CurrentStyle())
	k.listen(shown.Native())
	return k, nil
}

// Close ends ImGui. Call it before the window closes.
func (k *Kit) Close() {
	k.clipper.Destroy()
	k.texture.Destroy()
	opengl3.Shutdown()
	imgui.DestroyContext()
}

// Frame runs one frame of ImGui with the events polled so far.
func (k *Kit) Frame(build func()) {
	native := k.window.Native()
	width, height := native.GetFramebufferSize()
	if scale := float32(k.window.Density()) * k.Zoom; scale != k.scale {
		k.scale = scale
		applySizes(imgui.CurrentStyle(), scale)
	}
	k.io.SetDisplaySize(imgui.Vec2{X: float32(width), Y: float32(height)})
	k.io.SetDeltaTime(float32(min(max(time.Since(k.began), time.Microsecond), longestStep).Seconds()))
	k.began = time.Now()
	opengl3.NewFrame()
	imgui.NewFrame()
	build()
	k.Fact("typing", k.io.WantTextInput())
	imgui.Render()
	k.showCursor(native)
	k.Dropped = nil
}

// Present shows the last frame. It waits for whatever OpenGL is still drawing, and for the display.
func (k *Kit) Present() {
	native := k.window.Native()
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	opengl3.RenderDrawData(imgui.CurrentDrawData())
	k.probe.publish(native.GetFramebufferSize())
	native.SwapBuffers()
}

// Px turns a length in points into pixels.
func (k *Kit) Px(points float32) float32 {
	return points * k.scale
}

// Size turns a size in points into pixels.
func (k *Kit) Size(width, height float32) imgui.Vec2 {
	return imgui.Vec2{X: width * k.scale, Y: height * k.scale}
}

type clipboard struct {
	*window.Window
}

func (c clipboard) GetClipboard() string {
	return c.Clipboard()
}
