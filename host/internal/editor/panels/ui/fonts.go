package ui

import (
	"os"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// textPoints is the height of ordinary text.
const textPoints = 15

// Fonts are the editor's faces. Use one with imgui.PushFont(face, 0), which keeps the size.
type Fonts struct {
	Regular, Bold, Mono *imgui.Font
}

func loadFonts(atlas *imgui.FontAtlas) Fonts {
	fallbacks := readFallbacks()
	add := func(face []byte, merged bool) *imgui.Font {
		config := imgui.NewFontConfig()
		defer config.Destroy()
		config.SetMergeMode(merged)
		// The atlas reads glyphs as they are first drawn, and frees this copy itself.
		return atlas.AddFontFromMemoryTTFV(copyToC(face), int32(len(face)), textPoints, config, nil)
	}
	load := func(face []byte) *imgui.Font {
		font := add(face, false)
		for _, fallback := range fallbacks {
			add(fallback, true)
		}
		return font
	}
	return Fonts{Regular: load(goregular.TTF), Bold: load(gomedium.TTF), Mono: load(gomono.TTF)}
}

// readFallbacks returns the desktop's fonts for what the Go fonts lack, which is all but Latin, Greek and Cyrillic.
func readFallbacks() (faces [][]byte) {
	for _, path := range []string{
		"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
		"/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
		"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
	} {
		if face, err := os.ReadFile(path); err == nil && len(face) > 0 {
			faces = append(faces, face)
		}
	}
	return faces
}

// address is how cimgui-go takes a pointer. What it points to must be on the heap.
func address[Pointee any](pointer *Pointee) uintptr {
	return uintptr(unsafe.Pointer(pointer))
}
