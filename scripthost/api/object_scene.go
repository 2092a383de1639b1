package api

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

func objectScene() Area {
	name, clip, volume := arg("name", String), arg("clip", String), arg("volume", Number)
	point, sizes := arg("point", VectorLike), optional("options", "table")
	return Area{
		Name: "object scene",
		Doc:  "Object style: the part of `scene` that every script has.",
		Tables: []Table{{
			Name: "scene",
			Doc:  "The running scene, for object-style scripts.",
			Functions: []Function{
				function("loadScene", "Replaces the scene with `scenes/NAME.scene.json` when the next frame begins, and ends a pause.", `scene.loadScene("two")`, name),
				function("restart", "Loads the running scene again.", `if input.jump then scene.restart() end`),
				function("pauseGame", "Stops time from the next frame. `update` goes on, with a `deltaTime` of 0.", "scene.pauseGame()\nscene.resumeGame()"),
				function("resumeGame", "Ends a pause.", `scene.resumeGame()`),
				function("isPaused", "Whether the game is paused.", `print(scene.isPaused())`).returns(Boolean),
				function("getActiveCamera", "The camera that the picture is taken from, or nil.", `print(scene.getActiveCamera())`).returns(Object.OrNil()),
				function("setActiveCamera", "Takes the picture from a camera, given as a handle, an id or a name.", `scene.setActiveCamera("Eye")`, arg("camera", Object+"|integer|string")),
				function("getVar", "A copy of one of the scene's variables, or nil.", `print(scene.getVar("score"))`, name).returns(Any),
				function("setVar", "Sets a variable that every script can read until the scene changes; nil removes it.", `scene.setVar("score", 10)`, name, arg("value", Any)),
				function("findPath", "The points of a way on foot, or nil, and whether it stops short. The options are those of `nav.findPath`.",
					`local points = scene.findPath(gameObject, vec3(8, 0, 3))`, arg("from", VectorLike), arg("to", VectorLike), sizes).returns(Vec3+"[]|nil", Boolean),
				function("getNearestNavPoint", "The nearest place where a character can stand, or nil. The options are those of `nav.nearestPoint`.",
					`print(scene.getNearestNavPoint(vec3(1, 2, 3)))`, point, sizes).returns(Vec3.OrNil()),
				function("playSound", "Plays a sound that comes from no place.", `scene.playSound("sounds/beep.wav", { pitch = 2 })`, clip, options(SoundOptions()...)).returns("sound"),
				function("playMusic", "Plays a piece in place of the last, unless that is the same one.",
					`scene.playMusic("sounds/beep.wav", { fade = 2 })`, clip, options(MusicOptions()...)).returns("sound"),
				function("stopMusic", "Stops the piece, at once or over some seconds.", `scene.stopMusic(1)`, optional("fade", Number)),
				function("stopAllSounds", "Stops every sound, and the music.", `scene.stopAllSounds()`),
				function("setMusicVolume", "Sets the volume of music, from 0 to 1.", `scene.setMusicVolume(0.5)`, volume),
				function("setSfxVolume", "Sets the volume of all else, from 0 to 1.", `scene.setSfxVolume(0.8)`, volume),
			},
		}},
	}
}

// CreationOptions returns the options of scene.createObject and scene.createFromPrefab.
func CreationOptions() []decl.Field {
	return []decl.Field{
		maybe("name", decl.String(), "By default that of the type, or of the prefab's root."),
		maybe("position", decl.Vector().In("m"), "Where it is, in the world."),
		maybe("rotation", decl.Vector().In("radians"), "Yaw, pitch and roll."),
		maybe("scale", decl.OneOf(decl.Number(), decl.Vector()), "For all axes, or for each."),
		maybe("parent", decl.Node(), "The object to put it under."),
		maybe("color", decl.Color(), "The colour of its Mesh or its Widget."),
		maybe("model", decl.Path(), "The glTF file that its Mesh draws."),
		maybe("text", decl.String(), "The text of its Widget."),
		maybe("components", decl.Data(), "Components as in a scene file. Their fields go over the type's, and `false` leaves a component out."),
		maybe("script", decl.Path(), "Its script, which starts in the next frame."),
		maybe("variables", decl.Data(), "A table of its first variables."),
	}
}

func sceneScript() Area {
	how := options(CreationOptions()...)
	return Area{
		Name:        "scene script",
		Doc:         "Object style: what only the scene script's `scene` has.",
		SceneScript: true,
		Tables: []Table{{
			Name: "scene",
			Functions: slices.Concat([]Function{
				function("createObject", "Makes an object at once: a `cube`, `sphere`, `capsule`, `character`, `mesh`, `camera`, `empty`, "+
					"`guiLabel`, `guiButton`, `guiPanel`, `guiImage`, `guiBar` or `guiField`.",
					`local ball = scene.createObject("sphere", { position = vec3(0, 9, 5), color = { 1, 0, 0 } })`, arg("type", String), how).returns(Object),
				function("createFromPrefab", "Makes `prefabs/NAME.scene.json` at once, and returns its root.",
					`local crate = scene.createFromPrefab("crate", { position = vec3(0, 9, 8) })`, arg("name", String), how).returns(Object),
				function("getGravity", "The scene's gravity.", `print(scene.getGravity().y)`).returns(Vec3),
				function("setGravity", "Sets the scene's gravity, until the scene changes.", `scene.setGravity(0, -9.81, 0)`, triple("x", "y", "z")...),
				function("log", "The same as `print`.", `scene.log("wave", 2)`, arg("...", Any)),
			}, lookups("scene")),
		}},
	}
}
