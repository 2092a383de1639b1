package api

// Input is the type of the table `input`, and of each local player's own.
const Input Type = "input"

func input() Area {
	key := arg("key", String)
	button := arg("button", Integer)
	return Area{
		Name: "input",
		Doc:  "The keyboard, the mouse, the gamepad, named actions and the screen.",
		Tables: []Table{{
			Name: "input",
			Doc:  "What the player did during this frame, or during this tick in a tick's hooks.",
			Functions: append([]Function{
				function("key", "Whether a key is held.", `if input.key("w") then node.z = node.z - dt end`, key).returns(Boolean),
				function("pressed", "Whether a key went down.", `if input.pressed("space") then node.vy = 5 end`, key).returns(Boolean),
				function("released", "Whether a key came up.", `if input.released("shift") then log("walking") end`, key).returns(Boolean),
				function("axis", "-1 while only the first key is held, 1 while only the second is, and otherwise 0.",
					`node.vx = 4 * input.axis("a", "d")`, arg("negative", String), arg("positive", String)).returns(Integer),
				function("typed", "The text that was typed.", `log("> " .. input.typed())`).returns(String),
				function("button", "Whether a mouse button is held: 0 left, 1 right, 2 middle.",
					`if input.button(1) then log("aiming") end`, button).returns(Boolean),
				function("clicked", "Whether a mouse button went down: 0 left, 1 right, 2 middle.",
					`if input.clicked(0) then log("fire") end`, button).returns(Boolean),
				function("mouse", "The pointer's x and y, in pixels from the window's top left.", `log(input.mouse())`).returns(Number, Number),
				function("mouse_delta", "How many pixels the pointer moved to the right and down.",
					`node.yaw = node.yaw - 0.002 * input.mouse_delta()`).returns(Number, Number),
				function("scroll", "How far the wheel turned.", `node.y = node.y + input.scroll()`).returns(Number),
				function("lockMouse", "Hides the pointer and keeps it in the window.", `input.lockMouse()`),
				function("unlockMouse", "Frees the pointer.", `input.unlockMouse()`),
				function("setMouseLocked", "Locks the pointer or frees it.", `input.setMouseLocked(not input.key("alt"))`, arg("locked", Boolean)),
				function("player", "All of `input` for one of the players at this machine, from 1 to 4, with that player's gamepad and bindings.",
					`if input.player(2).justPressed("jump") then node.vy = 5 end`, arg("number", Integer)).returns(Input),
			}, actionFunctions()...),
		}, screenTable(), drawTable()},
	}
}
