package repl

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxWait is the most frames of one wait: an hour at 60 a second.
const maxWait = 216_000

func plainly(act func(*document.Document) *action.Record) func(*call) *action.Record {
	return func(c *call) *action.Record { return act(c.document) }
}

func sceneEdits() []function {
	settings := decl.TableOf(service.Optional("name", decl.String()), service.Optional("gravity", decl.Vector()),
		described(service.Optional("script", decl.String()), `The scene's own, or "" for none.`),
		service.Optional("defaultState", decl.String()), service.Optional("defaultMode", decl.String()))
	leaving := service.Optional("options", decl.TableOf(decl.Field{Name: "discard", Type: decl.Bool(), Default: value.Bool(false), Doc: "Go ahead though unsaved changes will be lost."}))
	playing := decl.TableOf(service.Optional("state", decl.String()), service.Optional("mode", decl.String()),
		decl.Field{Name: "paused", Type: decl.Bool(), Default: value.Bool(false)})
	return []function{
		declare("setSettings", "Changes the scene's own settings. What is left out stays as it is.", `editor.setSettings{ gravity = { 0, -1.6, 0 } }`,
			service.Required("settings", settings)).acts((*call).setSettings),
		declare("undo", "Takes back the last step, which is this entry's if it has made edits.", `editor.undo()`).acts(plainly((*document.Document).Undo)),
		declare("redo", "Does again the last step that was undone.", `editor.redo()`).acts(plainly((*document.Document).Redo)),
		declare("new", "Replaces the scene with one that has a camera and a light.", `editor.new()`, leaving).
			acts(func(c *call) *action.Record { return c.leave("new", c.document.NewScene) }),
		declare("open", "Replaces the scene with another, by name or path.", `editor.open("main")`, service.Required("scene", decl.String()), leaving).
			acts(func(c *call) *action.Record {
				return c.leave("open", func() *action.Record { return c.document.OpenScene(c.text("scene")) })
			}),
		declare("save", "Writes the scene to its file, or under another name or path, which becomes its own.", `editor.save()`, service.Optional("scene", decl.String())).
			acts(func(c *call) *action.Record {
				if c.Has("scene") {
					return c.document.SaveAs(c.text("scene"))
				}
				return c.document.Save()
			}),
		declare("play", "Plays the scene as it is. Edits are refused until `editor.stop()`.", `editor.play{ state = "menu" }`, service.Optional("options", playing)).
			acts(func(c *call) *action.Record {
				options := c.Table("options")
				return c.document.Play(document.PlayOptions{State: options.Get("state").Text(), Mode: options.Get("mode").Text(), Paused: options.Get("paused").Bool()})
			}),
		declare("pause", "Holds play still.", `editor.pause()`).acts(plainly((*document.Document).Pause)),
		declare("resume", "Goes on after a pause.", `editor.resume()`).acts(plainly((*document.Document).Resume)),
		declare("step", "Pauses, and has the next frame play one tick.", `editor.step() editor.wait()`).acts(plainly((*document.Document).Step)),
		declare("stepBack", "Pauses, and shows the world one tick earlier. `editor.step()` then walks forward again.", `editor.stepBack()`).
			acts(plainly((*document.Document).StepBack)),
		declare("stop", "Goes back to editing.", `editor.stop()`).acts(plainly((*document.Document).Stop)),
		declare("wait", "Returns once that many frames have passed. With no window, frames pass only here, at 1/60 s each.", `editor.play() editor.wait(30)`,
			decl.Field{Name: "frames", Type: decl.Integer().Within(1, maxWait), Default: value.Number(1)}).
			does(func(c *call) { c.afterFrames(c.Get("frames").Int(), func() { c.answer() }) }),
	}
}

func (c *call) leave(name string, replace func() *action.Record) *action.Record {
	if c.document.Dirty() && !c.Table("options").Get("discard").Bool() {
		return c.decline(action.Command, name, action.Refused, action.WriteRefused, "the scene has unsaved changes; save it first, or pass { discard = true }")
	}
	return replace()
}

func (c *call) setSettings() *action.Record {
	given, settings := c.Table("settings"), c.document.Settings()
	named := map[string]*string{"name": &settings.Name, "script": &settings.Script, "defaultState": &settings.DefaultState, "defaultMode": &settings.DefaultMode}
	for name, text := range named {
		if given.Has(name) {
			*text = given.Get(name).Text()
		}
	}
	if given.Has("gravity") {
		settings.Gravity = given.Get("gravity").Vector()
	}
	return c.document.SetSettings(settings)
}
