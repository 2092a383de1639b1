package api

func hooks() Area {
	self := arg("node", Node)
	delta := arg("dt", Number)
	return Area{
		Name: "hooks",
		Doc:  "The functions that the engine calls, and the globals that every instance of a script has.",
		Hooks: []Function{
			function("start", "Runs once, after the top-level code of every script that starts in the same frame.",
				`function start(node) node.y = 2 end`, self),
			function("update", "Runs once a frame, before the frame's ticks.",
				`function update(node, dt) node.yaw = node.yaw + dt end`, self, delta),
			function("fixedUpdate", "Runs once a tick, just before physics.",
				`function fixedUpdate(node, dt) node.vx = 3 end`, self, delta),
			function("postFixedUpdate", "Runs once a tick, just after physics.",
				`function postFixedUpdate(node, dt) if node.y < -50 then node:destroy() end end`, self, delta),
			function("lateUpdate", "Runs once a frame, after the frame's ticks, when bodies are where they will be drawn.",
				`function lateUpdate(node, dt) log(node.worldPos) end`, self, delta),
			function("onDestroy", "Runs just before the node is removed, while it can still be read.",
				`function onDestroy(node) log("lost at", node.pos) end`, self),
			function("onMessage", "Runs for each node:send to the node, after the pass that sent it.",
				`function onMessage(node, name, payload) log(name, payload) end`, self, arg("name", String), arg("payload", Any)),
		},
		Globals: []Field{
			readOnly("node", Node, "The node that this instance is on.", `log(node.name)`),
			writable("defaults", "table", "Set by the script: the values of `params` that the scene does not give.",
				`defaults = { speed = 2 }`),
			readOnly("params", "table", "This instance's settings: the scene's values over `defaults`; a write to a declared key outlasts a reload.",
				"defaults = { speed = 2 }\nlog(params.speed)"),
			readOnly("time", Number, "The game time in seconds.", `node.y = math.sin(time)`),
			readOnly("dt", Number, "The length in seconds of the frame, or of the tick in a tick's hooks.", `node.x = node.x + dt`),
		},
	}
}

func scriptAreas() []Area {
	return []Area{hooks(), logging(), scriptHandles(), scheduling()}
}
