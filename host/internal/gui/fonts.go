package gui

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/gui/canvas"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	largestFontFile = 64 << 20
	// mostFonts bounds the files and the lists of them, so that a script which makes up names cannot fill the host.
	mostFonts = 256
	// mostMissingWarnings is how many characters are named that no font has.
	mostMissingWarnings = 8
)

// fonts reads each font when it is first named, and keeps it until the game ends.
type fonts struct {
	setup *Setup
	// files holds nil for one that did not load.
	files   map[string]*canvas.Font
	builtIn [3]*canvas.Font
	faces   map[faceKey]*canvas.Face
	missing []rune
}

type faceKey struct {
	typeface, paths string
}

func newFonts(setup *Setup) fonts {
	return fonts{setup: setup, files: map[string]*canvas.Font{}, faces: map[faceKey]*canvas.Face{}}
}

// face returns the fonts at some paths, backed by a built-in one.
func (f *fonts) face(typeface string, paths value.Value) *canvas.Face {
	if paths.Len() > mostFonts {
		return f.refuse(typeface)
	}
	key := faceKey{typeface: typeface}
	for _, path := range paths.Items() {
		key.paths += path.Text() + "\x00"
	}
	if known := f.faces[key]; known != nil {
		return known
	}
	if paths.Len() > 0 && max(len(f.faces), len(f.files)) >= mostFonts {
		return f.refuse(typeface)
	}
	var chain []*canvas.Font
	for _, path := range paths.Items() {
		if font := f.file(path.Text()); font != nil {
			chain = append(chain, font)
		}
	}
	last := canvas.Typeface(slices.Index([]string{"regular", "bold", "mono"}, typeface))
	if f.builtIn[last] == nil {
		f.builtIn[last] = last.Font()
	}
	face := canvas.NewFace(append(chain, f.builtIn[last])...)
	face.Missing = f.miss
	f.faces[key] = face
	return face
}

func (f *fonts) refuse(typeface string) *canvas.Face {
	f.setup.Fail(fmt.Sprintf("a widget's font is ignored: a game has at most %d fonts, and as many lists of them", mostFonts))
	return f.face(typeface, value.Value{})
}

func (f *fonts) file(path string) *canvas.Font {
	font, tried := f.files[path]
	if tried {
		return font
	}
	data, err := f.setup.ReadFile(path, largestFontFile)
	if err != nil {
		f.setup.Fail(fmt.Sprintf("font: %v", err))
	} else if font, err = canvas.ParseFont(data); err != nil {
		f.setup.Fail(fmt.Sprintf("%s: it is not a TrueType or OpenType font that can be read: %v", path, err))
	}
	f.files[path] = font
	return font
}

func (f *fonts) miss(character rune) {
	if len(f.missing) < mostMissingWarnings && !slices.Contains(f.missing, character) {
		f.missing = append(f.missing, character)
		f.setup.Warn(fmt.Sprintf("no font has %#U, so it shows as a box: add one that has it to the widget's `font`", character))
	}
}
