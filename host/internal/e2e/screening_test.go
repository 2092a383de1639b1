//go:build cgo

package e2e_test

import (
	"image"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/window"
)

// A screening's picture is so many pixels, and shows a metre as so many.
const screeningSide, pixelsPerMetre = 160, 20

var (
	red     = color.RGBA{255, 0, 0, 255}
	green   = color.RGBA{0, 255, 0, 255}
	blue    = color.RGBA{0, 0, 255, 255}
	magenta = color.RGBA{255, 0, 255, 255}
	black   = color.RGBA{A: 255}
)

// screening is a game in a hidden window, which sees the origin from +Z with no perspective, in a flat light against black.
type screening struct {
	t       *testing.T
	folder  string
	game    *game.Game
	book    *logbook.Book
	window  *window.Window
	picture *image.RGBA
}

func newScreening(t *testing.T, options game.Options, entities string, files map[string]string) *screening {
	t.Setenv("DISPLAY", "")
	t.Setenv("PATH", binaries+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	files["scenes/main.scene.json"] = `{"entities": [
		{"name": "Eye", "position": [0, 0, 9], "components": {"Camera": {"projection": "orthographic", "orthoHeight": 8}}},
		{"name": "Light", "components": {"Light": {"intensity": 0, "ambientR": 1, "ambientG": 1, "ambientB": 1}}},
		{"name": "Backdrop", "position": [0, 0, -9], "scale": [20, 20, 1], "components": {"Mesh": {"color": [0, 0, 0]}}},` + entities + `]}`
	s := &screening{t: t, folder: t.TempDir(), book: logbook.New(io.Discard, zerolog.InfoLevel, false)}
	s.check(writeMissing(s.folder, files))
	s.check(writeMissing(s.folder, defaultFiles))
	opened, err := project.Open(s.folder)
	s.check(err)
	t.Cleanup(func() { _ = opened.Close() })
	s.window, err = window.Open(window.Options{Width: screeningSide, Height: screeningSide, Hidden: true})
	s.check(err)
	t.Cleanup(s.window.Close)
	s.game, err = game.Open(t.Context(), opened, s.book, options)
	s.check(err)
	t.Cleanup(s.game.Close)
	s.check(s.game.Begin())
	s.game.Show(s.window, "", func() {})
	return s
}

func (s *screening) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// play takes one frame.
func (s *screening) play(seconds float64) {
	s.game.Frame(seconds)
	s.picture = s.window.Capture().(*image.RGBA)
}

func (s *screening) at(x, y float64) color.RGBA {
	return s.picture.RGBAAt(int(screeningSide/2+x*pixelsPerMetre), int(screeningSide/2-y*pixelsPerMetre))
}

func (s *screening) shows(x, y float64, want color.RGBA) bool {
	got := s.at(x, y)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 24 }
	return near(got.R, want.R) && near(got.G, want.G) && near(got.B, want.B)
}

func (s *screening) expect(what string, x, y float64, want color.RGBA) {
	s.t.Helper()
	if !s.shows(x, y, want) {
		s.t.Errorf("%s: (%v, %v) shows %v, want %v; the log is %+v", what, x, y, s.at(x, y), want, s.book.Summary().Log)
	}
}

func (s *screening) logged(pattern string) bool {
	return slices.ContainsFunc(s.book.Summary().Log, func(entry logbook.Row) bool { return regexp.MustCompile(pattern).MatchString(entry.Message) })
}
