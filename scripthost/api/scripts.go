package api

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	scriptHandle  Type = "scriptHandle"
	timerHandle   Type = "timer"
	healthExample      = "local health = find(\"Player\"):getScript(\"health\")\n"
)

func scriptHandles() Area {
	kind := arg("kind", String)
	scope := options(decl.Field{
		Name: "scope", Type: decl.Enum("enabled", "all"), Default: value.String("enabled"), Doc: "Whether scripts on disabled nodes count too.",
	})
	return Area{
		Name: "scripts",
		Doc:  "Reaching other scripts: handles, references, messages and modules.",
		Functions: []Function{
			function("findScript", "The first script of a kind, which is its file's stem, in scene order, or nil.",
				`log(findScript("health").node.name)`, kind, scope).returns(scriptHandle.OrNil()),
			function("findScripts", "Every script of a kind, in scene order.",
				`for _, health in ipairs(findScripts("health")) do log(health.params.hp) end`, kind, scope).returns(scriptHandle + "[]"),
			function("noderef", "As a default, makes the param the node that the scene names, or nil.",
				"defaults = { target = noderef() }\nif params.target then log(params.target.pos) end").returns(Any),
			function("scriptref", "As a default, makes the param a script on the node that the scene names, or nil.",
				"defaults = { victim = scriptref(\"health\") }\nif params.victim then params.victim.hurt(1) end", kind).returns(Any),
			function("componentref", "As a default, makes the param a component of the node that the scene names, or nil.",
				"defaults = { body = componentref(\"RigidBody\") }\nif params.body then log(params.body.mass) end", arg("name", String)).returns(Any),
			function("require", "What a module in scripts/ or the project's root returns; it runs once for the whole script group.",
				`log(require("lib.units").mile)`, arg("name", String)).returns(Any),
		},
		Classes: []Class{{
			Name: "node",
			Fields: []Field{
				readOnly("scripts", scriptHandle+"[]", "The node's scripts that run in this script group.", `log(node.scripts[1].kind)`),
			},
			Methods: []Function{
				function("getScript", "The node's script of a kind, or nil; it raises if that runs in another script group.",
					healthExample+"function update() health.hurt(1) end", kind).returns(scriptHandle.OrNil()),
				function("getscript", "Another spelling of getScript.", `log(find("Player"):getscript("health").kind)`, kind).returns(scriptHandle.OrNil()),
				function("send", "Gives a copy of plain data to the onMessage of each script on the node, in any script group, after the pass.",
					`find("Player"):send("heal", { amount = 5 })`, arg("name", String), optional("payload", Any)),
			},
		}, {
			Name: string(scriptHandle),
			Doc:  "One script on one node; its other fields are the script's globals, which can be read, written and called.",
			Fields: []Field{
				readOnly("node", Node, "The node that the script is on.", healthExample+"log(health.node.name)"),
				readOnly("kind", String, "The stem of the script's file.", healthExample+"log(health.kind)"),
				readOnly("valid", Boolean, "False once the node is destroyed, and while the script is stopped.", healthExample+"log(health.valid)"),
				readOnly("params", "table", "The script's own `params`.", healthExample+"health.params.hp = 50"),
			},
		}},
	}
}

func scheduling() Area {
	seconds := arg("seconds", Number)
	body := arg("callback", "fun()")
	return Area{
		Name: "scheduling",
		Doc:  "When a script runs: timers, sleep and rates, all on game time.",
		Globals: []Field{
			readOnly("script.restarted", Boolean, "Whether this instance is starting again, after a reload or a restart of its process.",
				`function start(node) if not script.restarted then node.y = 10 end end`),
		},
		Functions: []Function{
			function("after", "Calls a function once, at the start of the first later frame by which the time has passed.",
				`after(2, function() node:destroy() end)`, seconds, body).returns(timerHandle),
			function("every", "Calls a function at a period, and at most once a frame.",
				`every(0.5, function() log(node.y) end)`, seconds, body).returns(timerHandle),
			function("tween", "Calls a function each frame with its progress, which ends on exactly 1.",
				`tween(1, function(alpha) node.y = 3 * alpha end, "smooth")`,
				seconds, arg("callback", "fun(alpha: number)"), optional("easing", `"linear"|"smooth"|"in"|"out"`)).returns(timerHandle),
		},
		Tables: []Table{{Name: "script", Doc: "How often the engine calls a script.", Functions: sleeping()}},
		Classes: []Class{{
			Name: string(timerHandle),
			Doc:  "A timer, which ends with the instance that made it.",
			Methods: []Function{
				function("cancel", "Ends the timer, if it has not ended.", "local fuse = after(5, function() log(\"bang\") end)\nfuse:cancel()"),
			},
		}},
	}
}

func sleeping() []Function {
	return []Function{
		function("sleep", "Stops this instance's frame and tick hooks until something wakes it.",
			`function update() script.sleep{ seconds = 2, wakeWithin = 70 } end`, options(
				decl.Field{Name: "seconds", Type: decl.Number(), Optional: true, Doc: "Wakes it after this much game time."},
				decl.Field{Name: "wakeWithin", Type: decl.Number(), Optional: true, Doc: "Wakes it when the active camera is this near."},
			)),
		function("wake", "Wakes a node's script of a kind, or all its scripts in this script group.",
			`script.wake(find("Player"), "health")`, arg("node", Node), optional("kind", String)),
		function("asleep", "Whether a node's script of a kind is asleep.",
			`log(script.asleep(find("Player"), "health"))`, arg("node", Node), arg("kind", String)).returns(Boolean),
		function("setRate", "Runs the fixedUpdate of this instance, or of a node's script, so many times a second; nil or 0 is every tick.",
			`function start() script.setRate(10) end`, optional("hertz", Number), optional("node", Node), optional("kind", String)),
	}
}
