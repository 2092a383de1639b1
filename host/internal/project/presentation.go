package project

import (
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Window is the settings of a game's window.
type Window struct {
	Title string
	// Width and Height are the size in pixels while it is not fullscreen.
	Width, Height     int
	Fullscreen, VSync bool
	// FrameCap is the most frames a second, or 0 for no limit.
	FrameCap float64
}

// Audio is the settings of a game's sound.
type Audio struct {
	// Tracks are the built-in tracks, in the order of their constants, and then the project's.
	Tracks []string
	// Voices is how many sounds are heard at once.
	Voices int
}

// The places in [Audio.Tracks] of the built-in tracks.
const (
	TrackMaster = iota
	TrackMusic
	TrackSFX
	TrackUI
)

// maxVoices is the most that [Audio.Voices] can be.
const maxVoices = 256

// WindowSide is what a window's width or height may be.
func WindowSide() decl.Type { return decl.Integer().Within(64, 16384).In("pixels") }

// FrameCapType is what a frame cap may be.
func FrameCapType() decl.Type {
	return decl.OneOf(decl.Number().Within(0, 0), decl.Number().Within(10, 1000))
}

func windowType() decl.Type {
	return decl.TableOf(
		decl.Field{Name: "title", Type: decl.String(), Optional: true},
		decl.Field{Name: "width", Type: WindowSide(), Default: value.Number(1280)},
		decl.Field{Name: "height", Type: WindowSide(), Default: value.Number(720)},
		decl.Field{Name: "fullscreen", Type: decl.Bool(), Default: value.Bool(false)},
		decl.Field{Name: "vsync", Type: decl.Bool(), Default: value.Bool(true)},
		decl.Field{Name: "frame_cap", Type: FrameCapType(), Default: value.Number(0)})
}

func audioType() decl.Type {
	return decl.TableOf(
		decl.Field{Name: "tracks", Type: decl.ListOf(decl.String()), Optional: true},
		decl.Field{Name: "voices", Type: decl.Integer().Within(1, maxVoices), Default: value.Number(64)})
}

func readWindow(section decl.Values, name string) Window {
	if section.Has("title") {
		name = section.Get("title").Text()
	}
	return Window{
		Title: name, Width: section.Get("width").Int(), Height: section.Get("height").Int(),
		Fullscreen: section.Get("fullscreen").Bool(), VSync: section.Get("vsync").Bool(), FrameCap: section.Get("frame_cap").Number(),
	}
}

func readAudio(section decl.Values) Audio {
	audio := Audio{Tracks: []string{"Master", "Music", "SFX", "UI"}, Voices: section.Get("voices").Int()}
	for _, name := range section.Get("tracks").Items() {
		if audio.FindTrack(name.Text()) < 0 {
			audio.Tracks = append(audio.Tracks, name.Text())
		}
	}
	return audio
}

// FindTrack returns the place of the track with that name in any case, or -1.
func (a *Audio) FindTrack(name string) int {
	return slices.IndexFunc(a.Tracks, func(track string) bool { return strings.EqualFold(track, name) })
}
