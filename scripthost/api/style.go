package api

import (
	"fmt"
	"strings"
)

const styleDirective = "--@style"

// IsObjectStyle reads a script's style from its first line. It is byDefault if that declares none.
func IsObjectStyle(source string, byDefault bool) (bool, error) {
	line := strings.TrimLeft(strings.TrimPrefix(source, "\uFEFF"), " \t")
	if !strings.HasPrefix(line, styleDirective) {
		return byDefault, nil
	}
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	switch words := append(strings.Fields(line), ""); {
	case words[0] != styleDirective:
		return byDefault, nil
	case words[1] == "object" || words[1] == "node":
		return words[1] == "object", nil
	default:
		return byDefault, fmt.Errorf("`%s %.60s` is not accepted; it takes node or object", styleDirective, words[1])
	}
}

// Object is the type of an object-style handle.
const Object Type = "object"

func objectStyleAreas() []Area {
	areas := []Area{objectHooks(), objects(), objectScene(), sceneScript(), inputBus(), gameStorage(), multiplayer()}
	for index := range areas {
		areas[index].ObjectStyle = true
	}
	return areas
}

func objectHooks() Area {
	delta, other, hit := arg("deltaTime", Number), arg("other", Object), arg("hit", "table")
	const registered = "function init() gameObject.registerForCollisions() end\n"
	return Area{
		Name: "object hooks",
		Doc:  "Object style: the functions that the engine calls. Every other hook of node style works too, without its first argument.",
		Hooks: []Function{
			function("init", "Runs once, after the top-level code of every script that starts in the same frame.", `function init() gameObject.setPosition(0, 2, 0) end`),
			function("update", "Runs once a frame; the scene script's runs last.", `function update(deltaTime) gameObject.rotate(deltaTime, 0, 0) end`, delta),
			function("destroy", "Runs when the object is removed, the scene changes or the game ends.", `function destroy() print("goodbye") end`),
			function("onCollisionEnter", "Runs when a registered object first touches another; `hit` is as in node style.",
				registered+`function onCollisionEnter(other, hit) print(other.name, hit.speed) end`, other, hit),
			function("onCollisionExit", "Runs when they part; `other` may no longer be valid.", registered+`function onCollisionExit(other) print(other.id) end`, other, hit),
			function("onTriggerEnter", "Runs when a registered object begins to overlap another, if either is a trigger. A script with no trigger hook gets the collision hooks instead.",
				registered+`function onTriggerEnter(other) print(other.name) end`, other, hit),
			function("onTriggerExit", "Runs when the overlap ends; `other` may no longer be valid.", registered+`function onTriggerExit(other) print(other.id) end`, other, hit),
			function("onClick", "Runs when this GUI object is clicked, or one below it that has no script.", `function onClick(clicked) print(clicked.name) end`, arg("clicked", Object)),
			function("onAnimationFinished", "Runs once when a clip played with `loop = false` reaches its end, on this object or one below it that has no script.",
				`function onAnimationFinished(name, animated) print(animated.name, name) end`, arg("name", String), arg("animated", Object)),
		},
		Globals: []Field{readOnly("gameObject", Object, "The object that this script is on.", `print(gameObject.name)`)},
		Functions: []Function{
			function("print", "Logs its arguments after `[object Name]`, or `[scene]` in the scene script.", `print("score", 3)`, arg("...", Any)),
		},
	}
}

func gameStorage() Area {
	key := arg("key", String)
	return Area{
		Name: "object storage",
		Doc:  "Object style: values that last from one game to the next.",
		Tables: []Table{{
			Name: "gameStorage",
			Doc:  "The current slot of `save`.",
			Functions: []Function{
				function("get", "A copy of a value, or `default` if the key is not there.", `print(gameStorage.get("best", 0))`, key, optional("default", Any)).returns(Any),
				function("set", "Stores a copy of a number, a string, a boolean, a vector or a table of them.", `gameStorage.set("best", 120)`, key, arg("value", Any)),
				function("has", "Whether the key is there.", `print(gameStorage.has("best"))`, key).returns(Boolean),
				function("remove", "Removes a key.", `gameStorage.remove("best")`, key),
				function("clear", "Removes every key.", `gameStorage.clear()`),
			},
		}},
	}
}
