package api

func placing() Area {
	target := arg("target", VectorLike)
	return Area{
		Name: "placing",
		Doc:  "Places and directions in world space. A node given as a point stands for its `worldPos`.",
		Classes: []Class{{
			Name: "node",
			Fields: []Field{
				readOnly("worldPos", Vec3, "The position in world space.", `log(node.worldPos)`),
				readOnly("worldX", Number, "The `x` of `worldPos`.", `log(node.worldX)`),
				readOnly("worldY", Number, "The `y` of `worldPos`.", `log(node.worldY)`),
				readOnly("worldZ", Number, "The `z` of `worldPos`.", `log(node.worldZ)`),
			},
			Methods: []Function{
				function("setWorldPos", "Puts the node at a point in the world.", `node:setWorldPos(vec3(0, 3, 0))`, arg("point", VectorLike)),
				function("toWorld", "Takes a point from the node's own space, with its scale, to the world.",
					`log(node:toWorld(vec3(0, 0, -1)))`, arg("point", VectorLike)).returns(Vec3),
				function("toLocal", "Takes a point from the world to the node's own space.",
					`log(node:toLocal(find("Player")))`, arg("point", VectorLike)).returns(Vec3),
				function("worldForward", "The node's -Z in the world.", `log(node:worldForward())`).returns(Vec3),
				function("worldRight", "The node's +X in the world.", `log(node:worldRight())`).returns(Vec3),
				function("worldUp", "The node's +Y in the world.", `log(node:worldUp())`).returns(Vec3),
				function("distanceTo", "The distance to a point.", `log(node:distanceTo(find("Player")))`, target).returns(Number),
				function("distanceFlat", "The distance to a point, leaving out the part along `up`, which is +Y unless given.",
					`log(node:distanceFlat(find("Player")))`, target, optional("up", VectorLike)).returns(Number),
				function("lookAt", "Faces a point; with `up` it also rolls upright about that direction.",
					`node:lookAt(find("Player"))`, target, optional("up", VectorLike)),
				function("turnTowards", "Turns toward a point by at most so many radians.",
					`function update(node, dt) node:turnTowards(find("Player"), 2 * dt) end`, target, arg("radians", Number)),
				function("moveTowards", "Moves toward a point by at most so many metres, and says whether it has arrived.",
					`function update(node, dt) node:moveTowards(vec3(5, 1, 0), 3 * dt) end`, target, arg("metres", Number)).returns(Boolean),
				function("setAngles", "Sets `yaw`, `pitch` and `roll` at once; one that is left out stays.",
					`node:setAngles(1, 0.2, 0)`, optional("yaw", Number), optional("pitch", Number), optional("roll", Number)),
				function("setUp", "Stands the node along `up`, facing as near to `forward`, or to the way it faces now, as that allows.",
					`node:setUp(vec3(1, 1, 0))`, arg("up", VectorLike), optional("forward", VectorLike)),
			},
		}},
	}
}
