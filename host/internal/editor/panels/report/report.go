// Package report is what the editor's window tells a test about each frame, so that
// the test can find widgets by name. It is private to the editor and its tests.
package report

import "strings"

// Variable is the environment variable that names the file which each frame's report replaces.
const Variable = "BULKHEAD_EDITOR_REPORT"

// A test asks for a picture of the window by making the file whose name is the
// report's with AskSuffix. The picture comes as the one with ShotSuffix.
const (
	AskSuffix  = ".ask"
	ShotSuffix = ".png"
)

// Frame is what one frame showed.
type Frame struct {
	Number  int
	Widgets map[string]Rect
	Facts   map[string]string
}

// Rect is a part of the window, in pixels.
type Rect struct {
	Left, Top, Right, Bottom float32
}

// Name joins the parts of a widget's name.
func Name(parts ...string) string {
	return strings.Join(parts, "/")
}
