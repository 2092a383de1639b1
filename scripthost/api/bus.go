package api

func inputBus() Area {
	field := func(name string, kind Type, doc string) Field {
		return readOnly("input."+name, kind, doc, "print(input."+name+")")
	}
	return Area{
		Name:   "object input",
		Doc:    "Object style: the input bus. The scene's PlayerControls component authors its actions and its look.",
		Tables: []Table{{Name: "input", Doc: "What the player wants in this frame, from every device together."}},
		Globals: []Field{
			field("moveForward", Boolean, "W, or the left stick pushed forward."),
			field("moveBackward", Boolean, "S, or the left stick pulled back."),
			field("moveLeft", Boolean, "A, or the left stick pushed left."),
			field("moveRight", Boolean, "D, or the left stick pushed right."),
			field("moveAxisX", Number, "From -1, left, to 1, right."),
			field("moveAxisY", Number, "From -1, backward, to 1, forward."),
			field("moveSprint", Boolean, "The left stick at its rim, or the `sprint` action."),
			field("lookUp", Boolean, "The up arrow, or the right stick pushed forward."),
			field("lookDown", Boolean, "The down arrow, or the right stick pulled back."),
			field("lookLeft", Boolean, "The left arrow, or the right stick pushed left."),
			field("lookRight", Boolean, "The right arrow, or the right stick pushed right."),
			field("lookAxisX", Number, "The held look, from -1, left, to 1, right. `lookDeltaX` already includes it."),
			field("lookAxisY", Number, "The held look, from -1, up, to 1, down. `lookDeltaY` already includes it."),
			field("lookDeltaX", Number, "All of this frame's look to the right, in units of 0.003 radians."),
			field("lookDeltaY", Number, "All of this frame's look downward, in units of 0.003 radians."),
			field("jump", Boolean, "Whether Space, or another binding of `jump`, is down."),
			field("primaryFire", Boolean, "Whether the left mouse button, or another binding of `primary_fire`, is down."),
			field("crouch", Boolean, "Whether C, or another binding of `crouch`, is down."),
			field("actions", "table<string, boolean>", "Whether each authored action is down, by its id; nil until it has first been pressed."),
			field("aimYaw", Number.OrNil(), "In a room, the aim of the command being simulated, in radians from +Z toward +X; nil in solo play."),
			field("aimPitch", Number.OrNil(), "In a room, that aim's radians upward; nil in solo play."),
		},
	}
}
