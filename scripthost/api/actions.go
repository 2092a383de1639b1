package api

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func actionFunctions() []Function {
	action := arg("action", String)
	side := arg("side", `"left"|"right"`)
	context := options(
		decl.Field{Name: "priority", Type: decl.Number(), Default: value.Number(0), Doc: "Higher contexts are asked first, and then later ones."},
		decl.Field{Name: "consume", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether it swallows every action that it does not enable."},
		decl.Field{Name: "enabled", Type: decl.ListOf(decl.String()), Optional: true, Doc: "The actions that it lets through."},
	)
	return append([]Function{
		function("action", "Whether a button action is held.", `if input.action("sprint") then log("running") end`, action).returns(Boolean),
		function("justPressed", "Whether a button action went down.", `if input.justPressed("jump") then node.vy = 5 end`, action).returns(Boolean),
		function("justReleased", "Whether a button action came up.", `if input.justReleased("fire") then log("loosed") end`, action).returns(Boolean),
		function("heldSecs", "How many seconds a button action has been held, or 0 if it is not.",
			`node.scale = 1 + input.heldSecs("fire")`, action).returns(Number),
		function("axis1", "An axis action, from -1 to 1.", `node.z = node.z - input.axis1("zoom")`, action).returns(Number),
		function("axis2", "The x and y of a two-axis action, in the unit disc, with +y forward.",
			"local x, y = input.axis2(\"move\")\nnode.vel = (node.right * x + node.forward * y) * 4", action).returns(Number, Number),
		function("buffered", "Whether a button action went down at most that many ticks ago and has not been consumed.",
			`if input.buffered("jump", 6) then log("jump wanted") end`, action, arg("ticks", Number)).returns(Boolean),
		function("consume", "Spends a button action's last press, so that `buffered` forgets it, and says whether there was one.",
			`if input.buffered("jump", 6) and input.consume("jump") then node.vy = 5 end`, action).returns(Boolean),
		function("pushContext", "Adds or replaces a context, which decides the actions that this group's scripts see.",
			`input.pushContext("menu", { enabled = { "pause" } })`, arg("name", String), context),
		function("popContext", "Removes the context with that name, or else the topmost, and says whether there was one.",
			`input.popContext("menu")`, optional("name", String)).returns(Boolean),
		function("stick", "The x and y of a gamepad's stick, in the unit disc, with +y forward.", `log(input.stick("left"))`, side).returns(Number, Number),
		function("trigger", "How far a gamepad's trigger is pulled, from 0 to 1.", `log(input.trigger("right"))`, side).returns(Number),
		function("aimYaw", "The active camera's yaw in the world as the pass began, or nil with no camera.",
			`node.yaw = input.aimYaw() or 0`).returns(Number.OrNil()),
		function("aimPitch", "The active camera's pitch in the world as the pass began, or 0 with no camera.",
			`log(input.aimPitch())`).returns(Number),
	}, bindingFunctions()...)
}

func screenTable() Table {
	return Table{
		Name: "camera",
		Doc:  "Between the world and the screen, through the active camera, in pixels from the top left.",
		Functions: []Function{
			function("screenSize", "The window's width and height, or 960 and 540 with no window.", `log(camera.screenSize())`).returns(Number, Number),
			function("screenToRay", "The x, y and z of the origin and then of the direction of the ray through a pixel.",
				`if input.aimYaw() then log(camera.screenToRay(input.mouse())) end`, numberArgs("x y")...).
				returns(Number, Number, Number, Number, Number, Number),
			function("worldToScreen", "A point's x and y on the screen, its depth in front of the camera, and whether it is in the picture.",
				`if input.aimYaw() then log(camera.worldToScreen(node.worldPos)) end`,
				arg("x", Number+"|"+VectorLike), optional("y", Number), optional("z", Number)).returns(Number, Number, Number, Boolean),
		},
	}
}
