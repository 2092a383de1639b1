// Package app owns what a game decides about its own running: the window's
// settings, the pace of frames, pausing, quitting and the player's key bindings.
package app

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// right is what a script group needs to change any of it.
const right = "scene"

const maxTitleBytes = 1024

// App is the state behind Lua's `app`. With no window it only remembers what it is told.
type App struct {
	// Window is what the game wants. Whoever shows it applies this, and writes back the size that the player gives it.
	Window project.Window
	// Paused and Quitting take effect from the next frame.
	Paused, Quitting bool
	// RefreshHz is the display's rate, or 0 if it is not known.
	RefreshHz float64
	// Shown says that there is a window.
	Shown bool

	realTime float64
	pace     pace
}

// GameSeconds begins a frame of the given length, and returns how much game time it covers.
func (a *App) GameSeconds(seconds float64) float64 {
	a.realTime += seconds
	if a.Paused {
		return 0
	}
	return seconds
}

// Table returns Lua's `app`.
func (a *App) Table() service.Table {
	window := &a.Window
	side := func(name string) decl.Field { return decl.Field{Name: name, Type: project.WindowSide()} }
	return service.Table{
		Name: "app",
		Doc:  "The window, the pace of frames, pausing and quitting. With no window, its settings are only remembered.",
		Functions: []service.Function{
			command("app.quit", "Ends the game after this frame, and writes its saves.", `if input.pressed("q") then app.quit() end`,
				func(decl.Values) { a.Quitting = true }),
			setFlag("app.setPaused", "Stops or resumes game time from the next frame; `update` and `lateUpdate` go on, with a `dt` of 0.",
				`app.setPaused(input.key("tab"))`, &a.Paused),
			getFlag("app.isPaused", "Whether the game is paused.", &a.Paused),
			getNumber("app.realTime", "The seconds since the game began, pauses included.", &a.realTime),
			{Right: right, Run: a.setTitle, Function: decl.Function{
				Name: "app.setTitle", Doc: "Sets the window's title.", Example: `app.setTitle("Level 2")`, Params: []decl.Field{{Name: "title", Type: decl.String()}},
			}},
			query("app.title", "The window's title.", func() []value.Value { return []value.Value{value.String(window.Title)} },
				decl.Field{Name: "title", Type: decl.String()}),
			command("app.setSize", "Sets the size that the window has while it is not fullscreen.", `app.setSize(1600, 900)`, func(given decl.Values) {
				window.Width, window.Height = given.Get("width").Int(), given.Get("height").Int()
			}, side("width"), side("height")),
			query("app.size", "The size that the window has while it is not fullscreen.", func() []value.Value {
				return []value.Value{value.Number(float64(window.Width)), value.Number(float64(window.Height))}
			}, side("width"), side("height")),
			setFlag("app.setFullscreen", "Fills the monitor that the window is on, or leaves it.", `app.setFullscreen(not app.isFullscreen())`, &window.Fullscreen),
			getFlag("app.isFullscreen", "Whether the window fills a monitor.", &window.Fullscreen),
			setFlag("app.setVsync", "Says whether frames wait for the display's refresh.", `app.setVsync(false)`, &window.VSync),
			getFlag("app.vsync", "Whether frames wait for the display's refresh.", &window.VSync),
			command("app.setFrameCap", "Sets the most frames a second: 10 to 1000, or 0 for no limit.", `app.setFrameCap(30)`, func(given decl.Values) {
				window.FrameCap = given.Get("fps").Number()
			}, decl.Field{Name: "fps", Type: project.FrameCapType()}),
			getNumber("app.frameCap", "The most frames a second, or 0.", &window.FrameCap),
		},
	}
}

func (a *App) setTitle(call *service.Call) ([]value.Value, error) {
	title := call.Arguments.Get("title").Text()
	if len(title) > maxTitleBytes {
		return nil, fmt.Errorf("`title` has %d bytes, over the limit of %d", len(title), maxTitleBytes)
	}
	if !utf8.ValidString(title) || strings.ContainsFunc(title, unicode.IsControl) {
		return nil, errors.New("`title` is not accepted; it takes one line of UTF-8 text")
	}
	a.Window.Title = title
	return nil, nil
}

func command(name, doc, example string, run func(decl.Values), params ...decl.Field) service.Function {
	return service.Function{
		Function: decl.Function{Name: name, Doc: doc, Example: example, Params: params},
		Right:    right,
		Run: func(call *service.Call) ([]value.Value, error) {
			run(call.Arguments)
			return nil, nil
		},
	}
}

func query(name, doc string, read func() []value.Value, results ...decl.Field) service.Function {
	return service.Function{
		Function: decl.Function{Name: name, Doc: doc, Example: "log(" + name + "())", Results: results, ReadOnly: true},
		Run:      func(*service.Call) ([]value.Value, error) { return read(), nil },
	}
}

func setFlag(name, doc, example string, flag *bool) service.Function {
	return command(name, doc, example, func(given decl.Values) { *flag = given.Get("on").Bool() }, decl.Field{Name: "on", Type: decl.Bool()})
}

func getFlag(name, doc string, flag *bool) service.Function {
	return query(name, doc, func() []value.Value { return []value.Value{value.Bool(*flag)} }, decl.Field{Name: "on", Type: decl.Bool()})
}

func getNumber(name, doc string, number *float64) service.Function {
	return query(name, doc, func() []value.Value { return []value.Value{value.Number(*number)} }, decl.Field{Name: "result", Type: decl.Number()})
}
