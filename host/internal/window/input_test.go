//go:build cgo

package window

import (
	"image/color"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/host/internal/display"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// desk is a visible window on a private display, with xdotool for hands.
type desk struct {
	*Window
	t  *testing.T
	id string
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	server, err := display.Start(800, 600)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	t.Setenv("DISPLAY", server.Name())
	opened, err := Open(Options{Title: "Under test", Width: 320, Height: 200})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(opened.Close)
	d := &desk{Window: opened, t: t}
	d.id = d.xdotool("search --sync --onlyvisible --name Under.test")
	d.xdotool("windowfocus --sync " + d.id + " mousemove --window " + d.id + " 100 50")
	d.await("the pointer to arrive", func(input *protocol.Input) bool { return input.MouseX == 100 })
	return d
}

func (d *desk) xdotool(arguments string) string {
	d.t.Helper()
	output, err := exec.Command("xdotool", strings.Fields(arguments)...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("xdotool %s: %v: %s", arguments, err, output)
	}
	return strings.TrimSpace(string(output))
}

// await polls until the input, as one span, satisfies done.
func (d *desk) await(what string, done func(*protocol.Input) bool) *protocol.Input {
	d.t.Helper()
	var span, next protocol.Input
	for range 5000 {
		d.Poll(&next)
		span.Extend(&next)
		if done(&span) {
			return &span
		}
		time.Sleep(2 * time.Millisecond)
	}
	d.t.Fatalf("waited in vain for %s; input is %+v", what, span)
	return nil
}

func names(keys protocol.Keys) string {
	var found []string
	for key, name := range protocol.KeyNames() {
		if keys.Has(protocol.Key(key)) {
			found = append(found, name)
		}
	}
	return strings.Join(found, " ")
}

func TestATapBetweenTwoPollsIsSeenOnce(t *testing.T) {
	d := newDesk(t)
	d.xdotool("click 1 click 3 key w")
	input := d.await("the tap", func(input *protocol.Input) bool { return input.Released.Has(keyNamed("w")) })
	if names(input.Pressed) != "mouse1 mouse2 w" || input.Released != input.Pressed || names(input.Held) != "" {
		t.Errorf("pressed %q, released %q, held %q", names(input.Pressed), names(input.Released), names(input.Held))
	}
	d.Poll(input)
	if names(input.Pressed)+names(input.Released)+input.Typed != "" {
		t.Errorf("the next poll repeats it: %+v", input)
	}
}

func TestLosingTheFocusReleasesEverything(t *testing.T) {
	d := newDesk(t)
	d.xdotool("keydown ctrl mousedown 2")
	d.await("both held", func(input *protocol.Input) bool { return names(input.Held) == "mouse3 ctrl" })
	d.xdotool("windowfocus " + d.xdotool("search --maxdepth 0 --name .*"))
	d.await("both released", func(input *protocol.Input) bool {
		return names(input.Held) == "" && names(input.Released) == "mouse3 ctrl"
	})
}

func TestTypingScrollingAndMotionAreReported(t *testing.T) {
	d := newDesk(t)
	d.xdotool("mousemove_relative -- 30 -20 click 4 click 4 click 5 click 4 type Hi!")
	input := d.await("the text", func(input *protocol.Input) bool { return input.Typed == "Hi!" })
	got := []float64{input.MouseX, input.MouseY, input.MouseDeltaX, input.MouseDeltaY, input.Scroll, input.Width, input.Height}
	if want := []float64{130, 30, 30, -20, 2, 320, 200}; !slices.Equal(got, want) {
		t.Errorf("position, delta, scroll and size are %v, want %v", got, want)
	}
}

func TestALockedMouseMovesWithoutBoundAndWithoutAJump(t *testing.T) {
	d := newDesk(t)
	d.SetMouseLocked(true)
	d.Poll(&protocol.Input{})
	d.xdotool("mousemove_relative 500 0 mousemove_relative 500 7 key a")
	input := d.await("the key", func(input *protocol.Input) bool { return input.Released.Has(keyNamed("a")) })
	if input.MouseDeltaX != 1000 || input.MouseDeltaY != 7 || input.MouseX != 100 {
		t.Errorf("locked: delta %v, %v at x = %v; want 1000, 7 at 100", input.MouseDeltaX, input.MouseDeltaY, input.MouseX)
	}
	d.SetMouseLocked(false)
	d.xdotool("mousemove_relative 5 0 key b")
	input = d.await("the key", func(input *protocol.Input) bool { return input.Released.Has(keyNamed("b")) })
	if input.MouseDeltaX != 5 || input.MouseX != 105 {
		t.Errorf("unlocked: delta %v at x = %v; want 5 at 105", input.MouseDeltaX, input.MouseX)
	}
}

func TestThePictureFillsAResizedWindow(t *testing.T) {
	d := newDesk(t)
	d.xdotool("windowsize --sync " + d.id + " 400 120")
	d.Draw(&view.Frame{Camera: view.DefaultCamera(), Light: view.DefaultLight()})
	d.Present()
	if size := d.Capture().Bounds().Size(); size.X != 400 || size.Y != 120 {
		t.Errorf("the picture is %v, want 400x120", size)
	}
	var shown color.RGBA
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	gl.ReadBuffer(gl.BACK) // In software, a swap copies this buffer to the screen and keeps it.
	gl.ReadPixels(399, 119, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&shown.R))
	if drawn := d.Capture().At(399, 0); shown != drawn {
		t.Errorf("the window's top right corner shows %v, want %v", shown, drawn)
	}
}

func TestShiftIsHeldUntilBothShiftKeysAreUp(t *testing.T) {
	d := devices{keys: keyboard(), down: map[glfw.Key]bool{}}
	d.onKey(nil, glfw.KeyLeftShift, 0, glfw.Press, 0)
	d.onKey(nil, glfw.KeyRightShift, 0, glfw.Press, 0)
	d.onKey(nil, glfw.KeyLeftShift, 0, glfw.Release, 0)
	if names(d.span.Held) != "shift" || names(d.span.Released) != "" {
		t.Errorf("with one down: held %q, released %q", names(d.span.Held), names(d.span.Released))
	}
	d.onKey(nil, glfw.KeyRightShift, 0, glfw.Release, 0)
	if names(d.span.Held) != "" || names(d.span.Released) != "shift" {
		t.Errorf("with both up: held %q, released %q", names(d.span.Held), names(d.span.Released))
	}
}

func TestEveryNamedKeyHasASource(t *testing.T) {
	pad := newPadButtons()
	var reached protocol.Keys
	for _, key := range []protocol.Key{protocol.MouseLeft, protocol.MouseRight, protocol.MouseMiddle, pad.leftTrigger, pad.rightTrigger} {
		reached.Set(key, true)
	}
	for _, key := range keyboard() {
		reached.Set(key, true)
	}
	for _, key := range pad.buttons {
		reached.Set(key, true)
	}
	if want := strings.Join(protocol.KeyNames(), " "); names(reached) != want {
		t.Errorf("reached %s\nwant    %s", names(reached), want)
	}
}

func TestAGamepadHasADeadZoneAndIsReleasedWhenUnplugged(t *testing.T) {
	d := devices{pad: newPadButtons()}
	state := glfw.GamepadState{Axes: [6]float32{0, -1, 0.1, 0.1, -1, 1}}
	state.Buttons[glfw.ButtonA] = glfw.Press
	d.setGamepad(1, &state)
	if want := (protocol.Gamepad{LeftY: 1, RightTrigger: 1}); d.span.Gamepad != want || names(d.span.Held) != "pad_a pad_rt" {
		t.Errorf("got %+v holding %q, want %+v", d.span.Gamepad, names(d.span.Held), want)
	}
	if length := math.Hypot(stick(1, 1)); math.Abs(length-1) > 1e-9 {
		t.Errorf("a stick in the corner has length %v, want 1", length)
	}
	d.setGamepad(1, nil)
	if d.span.Gamepad != (protocol.Gamepad{}) || names(d.span.Released) != "pad_a pad_rt" {
		t.Errorf("unplugged: %+v, released %q", d.span.Gamepad, names(d.span.Released))
	}
}
