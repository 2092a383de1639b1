package api

import "slices"

// triple declares three numbers, for which one vector may stand.
func triple(x, y, z string) []Param {
	return []Param{arg(x, Number+"|"+VectorLike), optional(y, Number), optional(z, Number)}
}

func objects() Area {
	return Area{
		Name: "objects",
		Doc:  "Object style: handles. An object is a node, with every field and method of one and these besides. Its methods take a dot or a colon.",
		Classes: []Class{{
			Name: string(Object),
			Doc:  "One thing in the scene. Once it is destroyed, all but `id`, `valid` and `destroy` raise.",
			Fields: []Field{
				readOnly("id", Integer, "A number that no other object of this game has or will have.", `print(gameObject.id)`),
				readOnly("type", String, "What its components make it, such as `cube`, `character`, `empty` or `guiLabel`.", `print(gameObject.type)`),
			},
			Methods: slices.Concat(lookups("gameObject"), objectPlacing(), objectState(), objectSounds(), objectWalking()),
		}},
	}
}

func lookups(owner string) []Function {
	const list = Object + "[]"
	return []Function{
		function("getObject", "The object with that id, or nil.", `print(`+owner+`.getObject(gameObject.id))`, arg("id", Integer)).returns(Object.OrNil()),
		function("getObjectByName", "The first object of that name in scene order, enabled or not, or nil.",
			`print(`+owner+`.getObjectByName("Player"))`, arg("name", String)).returns(Object.OrNil()),
		function("getObjectsByNamePrefix", "The objects whose names start so, in scene order.", `print(#`+owner+`.getObjectsByNamePrefix("Coin"))`, arg("prefix", String)).returns(list),
		function("getObjectsByType", "The objects of a type, in scene order.", `print(#`+owner+`.getObjectsByType("cube"))`, arg("type", String)).returns(list),
	}
}

func objectPlacing() []Function {
	point, angles := triple("x", "y", "z"), triple("yaw", "pitch", "roll")
	return []Function{
		function("getPosition", "The position in the world.", `print(gameObject.getPosition().y)`).returns(Vec3),
		function("setPosition", "Puts it at a point in the world.", `gameObject.setPosition(0, 3, 0)`, point...),
		function("translate", "Moves it along the world's axes.", `gameObject.translate(0, 0.1, 0)`, point...),
		function("getRotation", "Its yaw, pitch and roll, in radians and in its parent's space.", `local yaw, pitch, roll = gameObject.getRotation()`).returns(Number, Number, Number),
		function("setRotation", "Sets them; one that is left out stays.", `gameObject.setRotation(math.pi, 0, 0)`, optionalAngles()...),
		function("rotate", "Adds to them.", `gameObject.rotate(0.1, 0, 0)`, angles[0].as(Number), angles[1], angles[2]),
		function("getScale", "The scale along each axis.", `print(gameObject.getScale().x)`).returns(Vec3),
		function("setScale", "Sets the scale; one number sets all three axes.", `gameObject.setScale(1, 2, 1)`, point...),
		function("getVelocity", "Its body's velocity, or zero if it has no body.", `print(gameObject.getVelocity().y)`).returns(Vec3),
		function("setVelocity", "Sets its body's velocity.", `gameObject.setVelocity(0, 5, 0)`, point...),
		function("isGrounded", "Whether the last tick left its body on the ground.", `print(gameObject.isGrounded())`).returns(Boolean),
		function("setCrouched", "Lowers a character to 60% of its height, or has it stand as soon as there is room.", `gameObject.setCrouched(input.crouch)`, arg("crouched", Boolean.OrNil())),
		function("isCrouched", "What `setCrouched` last set.", `print(gameObject.isCrouched())`).returns(Boolean),
	}
}

func (p Param) as(kind Type) Param {
	p.Type = kind
	return p
}

func optionalAngles() []Param {
	return []Param{optional("yaw", Number), optional("pitch", Number), optional("roll", Number)}
}

func objectState() []Function {
	name := arg("name", String)
	return []Function{
		function("getText", "A GUI object's text, or nil for any other.", `print(gameObject.getText())`).returns(String.OrNil()),
		function("setText", "Sets a GUI object's text.", "gameObject.setWidget{ kind = \"label\" }\ngameObject.setText(\"Score: 3\")", arg("text", String+"|"+Number)),
		function("isVisible", "Whether it is drawn, unless one above it is hidden.", `print(gameObject.isVisible())`).returns(Boolean),
		function("setVisible", "Shows or hides it, and the objects below it.", `gameObject.setVisible(false)`, arg("visible", Boolean)),
		function("getVar", "A copy of one of its variables, or else of its script's param of that name, or nil.", `print(gameObject.getVar("health"))`, name).returns(Any),
		function("setVar", "Gives it a variable that every script can read; nil removes one.", `gameObject.setVar("health", 3)`, name, arg("value", Any)),
		function("registerForCollisions", "Has the object's script hear of what it touches. Only that script may call it.", `gameObject.registerForCollisions()`),
		function("destroy", "Removes it and the objects below it when the pass ends, unless it has gone.", `gameObject.destroy()`),
	}
}

func objectSounds() []Function {
	clip := optional("clip", String)
	return []Function{
		function("playSound", "Plays a sound that follows the object.", `gameObject.playSound("sounds/beep.wav", { volume = 0.5 })`,
			arg("clip", String), options(SoundOptions()...)).returns("sound"),
		function("stopSound", "Stops its sounds, or those of one clip.", `gameObject.stopSound()`, clip),
		function("isSoundPlaying", "Whether one of its sounds is playing, or one of that clip.", `print(gameObject.isSoundPlaying())`, clip).returns(Boolean),
	}
}

func objectWalking() []Function {
	how := optional("options", "table|number")
	return []Function{
		function("moveTo", "Walks to a point, given as a vector or as three numbers, or after another object. The options, or just a speed, are those of `nav.moveTo`.",
			`gameObject.moveTo(vec3(8, 0, 3), { speed = 4 })`, arg("target", VectorLike+"|"+Object), how),
		function("followPath", "Walks to each point in turn. The options are those of `nav.followPath`.",
			`gameObject.followPath({ vec3(4, 0, 0), vec3(4, 0, 4) }, { loop = true })`, arg("points", Vec3+"[]"), how),
		function("stopMoving", "Ends its walk.", `gameObject.stopMoving()`),
		function("isMoving", "Whether it has a walk under way.", `print(gameObject.isMoving())`).returns(Boolean),
	}
}
