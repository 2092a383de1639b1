package api

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func scenes() Area {
	name := arg("name", String)
	loading := options(decl.Field{
		Name: "additive", Type: decl.Bool(), Default: value.Bool(false),
		Doc: "Whether the scene's nodes join the running scene rather than replace it.",
	}, decl.Field{
		Name: "environment", Type: decl.Bool(), Default: value.Bool(false),
		Doc: "Whether an additive scene's Light, Sky and PostProcess are used in place of the running scene's, until it is unloaded.",
	})
	return Area{
		Name: "scenes",
		Doc:  "Changing the scene. A load or an unload takes effect when the next frame begins.",
		Globals: []Field{
			readOnly("scene.state", String, "The running scene's `defaultState`.", `log(scene.state)`),
			readOnly("scene.mode", String, "The running scene's `defaultMode`.", `log(scene.mode)`),
		},
		Tables: []Table{{
			Name: "scene",
			Doc:  "The running scene.",
			Functions: []Function{
				function("load", "Loads `scenes/NAME.scene.json`; if it cannot be loaded, the running scene stays and the log says why.",
					`scene.load("two", {additive = true})`, name, loading),
				function("unload", "Destroys the nodes that additive loads of a scene have made.",
					"scene.load(\"two\", {additive = true})\nscene.unload(\"two\")", name),
				function("current", "The name of the running scene, as `scene.load` takes it.", `log(scene.current())`).returns(String),
				function("list", "The names of the scenes in `scenes/`.", `for _, name in ipairs(scene.list()) do log(name) end`).returns(String + "[]"),
				function("onLoaded", "Calls a function after each load, before the new scripts start, for as long as this script runs.",
					`scene.onLoaded(function(name, additive) log(name, additive) end)`, arg("loaded", "fun(name: string, additive: boolean)")),
			},
		}},
	}
}
