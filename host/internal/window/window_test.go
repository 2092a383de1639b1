//go:build cgo

package window

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

func TestAHiddenWindowNeedsNoDisplayAndHasExactlyTheAskedSize(t *testing.T) {
	t.Setenv("DISPLAY", "")
	opened, err := Open(Options{Width: 2501, Height: 333, Hidden: true})
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	opened.Draw(&view.Frame{Camera: view.DefaultCamera(), Light: view.DefaultLight()})
	opened.Present()
	picture := opened.Capture()
	if size := picture.Bounds().Size(); size.X != 2501 || size.Y != 333 {
		t.Errorf("the picture is %v, want 2501x333", size)
	}
	if red, _, blue, alpha := picture.At(2500, 0).RGBA(); blue <= red || alpha != 0xffff {
		t.Errorf("the far corner is %v, want opaque blue sky", picture.At(2500, 0))
	}
	if !strings.Contains(opened.Describe(), "OpenGL ") || opened.Closed() {
		t.Errorf("described as %q, closed %v", opened.Describe(), opened.Closed())
	}
	if name := os.Getenv("DISPLAY"); name != "" {
		t.Errorf("DISPLAY was left at %q", name)
	}
	opened.Close()
	if err := syscall.Kill(opened.server.Pid(), 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("the private display outlived the window: %v", err)
	}
}

func TestAVisibleWindowWithoutADisplaySaysWhatToDo(t *testing.T) {
	for name, cause := range map[string]string{"": "DISPLAY is not set", "malformed": `"malformed" does not answer`} {
		t.Setenv("DISPLAY", name)
		_, err := Open(Options{Width: 320, Height: 200})
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "bulkhead shot") {
			t.Errorf("DISPLAY=%q: %v", name, err)
		}
	}
}

func TestAHiddenWindowGetsPastADisplayThatDoesNotAnswer(t *testing.T) {
	t.Setenv("DISPLAY", "malformed")
	opened, err := Open(Options{Width: 32, Height: 32, Hidden: true})
	if err != nil {
		t.Fatal(err)
	}
	opened.Close()
}

func TestAnImpossibleSizeIsRefused(t *testing.T) {
	t.Setenv("DISPLAY", "")
	for _, width := range []int{0, 1 << 20} {
		_, err := Open(Options{Width: width, Height: 10, Hidden: true})
		if err == nil || !strings.Contains(err.Error(), "each side must be from 1 to") {
			t.Errorf("width %d: %v", width, err)
		}
	}
}
