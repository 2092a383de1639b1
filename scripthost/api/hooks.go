package api

func hooks() Area {
	self := arg("node", Node)
	delta := arg("dt", Number)
	other, hit := arg("other", Node), arg("hit", "table")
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
			function("onCollisionEnter", "Runs after the tick in which the body first touches another; `hit` is `{x, y, z, nx, ny, nz, impulse, speed}`, its normal out of `other`.",
				`function onCollisionEnter(node, other, hit) log(other.name, hit.impulse) end`, self, other, hit),
			function("onCollisionStay", "Runs after each later tick in which they still touch, asleep or not.",
				`function onCollisionStay(node, other, hit) if hit.ny > 0.9 then node.vx = 1 end end`, self, other, hit),
			function("onCollisionExit", "Runs after the tick in which they part, with the last `hit`; `other` may no longer be valid.",
				`function onCollisionExit(node, other, hit) log(other.valid and other.name) end`, self, other, hit),
			function("onTriggerEnter", "Runs after the tick in which the body begins to overlap another, if either is a trigger.",
				`function onTriggerEnter(node, other, hit) if other:hasTag("loot") then other:destroy() end end`, self, other, hit),
			function("onTriggerStay", "Runs after each later tick in which they still overlap, asleep or not.",
				`function onTriggerStay(node, other, hit) other.vy = 2 end`, self, other, hit),
			function("onTriggerExit", "Runs after the tick in which the overlap ends, with the last `hit`; `other` may no longer be valid.",
				`function onTriggerExit(node, other, hit) log(other.valid and other.name) end`, self, other, hit),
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
