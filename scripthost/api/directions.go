package api

const flatVector Type = "vec2"

func directionFunctions() []Function {
	const smoothed = Number + "|" + Vec3 + "|" + flatVector
	const point = Number + "|" + VectorLike
	direction := arg("direction", VectorLike)
	return []Function{
		function("vec2", "Makes a flat vector from nothing (zero), one number for both, two numbers, or another vector.",
			`assert(vec2(1, 2) * 2 == vec2(2, 4))`, optional("x", point), optional("y", Number)).returns(flatVector),
		function("distance", "How far apart two points are, given as two vectors or as six numbers.",
			`assert(distance(vec3(1, 0, 0), { x = 4, y = 4 }) == 5)`,
			append([]Param{arg("from", point), arg("to", point)}, numberArgs("z1? x2? y2? z2?")...)...).returns(Number),
		function("dirTo", "The direction from one point to another at length 1, or zero if they are equal.",
			`assert(dirTo(vec3(1, 0, 0), vec3(1, 9, 0)) == vec3(0, 1, 0))`, arg("from", VectorLike), arg("to", VectorLike)).returns(Vec3),
		function("yawOf", "The yaw that faces along a direction, or 0 for zero.",
			`assert(yawOf(vec3(-1, 0, 0)) == math.pi / 2)`, direction).returns(Number),
		function("pitchOf", "The pitch that faces along a direction, or 0 for zero.",
			`assert(pitchOf(vec3(0, 3, 0)) == math.pi / 2)`, direction).returns(Number),
		function("dirFromYaw", "The direction that a yaw and a pitch face, at length 1.",
			`assert(dirFromYaw(0) == vec3(0, 0, -1))`, numberArgs("yaw pitch?")...).returns(Vec3),
		function("lookRotation", "The yaw, pitch and roll that face along a direction, where roll is 0 unless `up` is given.",
			`node.yaw, node.pitch, node.roll = lookRotation(vec3(1, 1, 0))`, direction, optional("up", VectorLike)).returns(Number, Number, Number),
		function("ease", "Closes the gap to a target by the same share each second at any frame rate, or at once if `rate` is 0 or less.",
			`node.pos = ease(node.pos, vec3(0, 5, 0), 4, dt)`,
			arg("current", smoothed), arg("target", smoothed), arg("rate", Number), arg("dt", Number)).returns(smoothed),
		function("smoothDamp", "The next value and velocity of a spring that nears its target in about `time` seconds and never passes it.",
			"local speed = 0\nfunction update(node, dt) node.y, speed = smoothDamp(node.y, 5, speed, 0.3, dt) end",
			arg("current", smoothed), arg("target", smoothed), arg("velocity", smoothed.OrNil()), arg("time", Number), arg("dt", Number),
		).returns(smoothed, smoothed),
	}
}

func flatVectorClass() Class {
	other := arg("other", VectorLike)
	return Class{
		Name: "vec2",
		Doc:  "Two numbers, with `+`, `-`, `*`, `/` and `==`, which stand for a vec3 whose z is 0.",
		Fields: []Field{
			writable("x", Number, "The first part.", `log(vec2(1, 2).x)`),
			writable("y", Number, "The second part.", `log(vec2(1, 2).y)`),
		},
		Methods: []Function{
			function("length", "The length.", `assert(vec2(5, 12):length() == 13)`).returns(Number),
			function("magnitude", "The same as `length`.", `assert(vec2(5, 12):magnitude() == 13)`).returns(Number),
			function("lengthSquared", "The length times itself.", `assert(vec2(1, 2):lengthSquared() == 5)`).returns(Number),
			function("dot", "The scalar product.", `assert(vec2(1, 2):dot(vec2(3, 4)) == 11)`, other).returns(Number),
			function("distance", "How far it is to another point.", `assert(vec2(1):distance(vec2(4, 5)) == 5)`, other).returns(Number),
			function("normalized", "The same direction at length 1, or zero.", `assert(vec2(0, 5):normalized() == vec2(0, 1))`).returns(flatVector),
			function("lerp", "This vector at `t` = 0 and the other at 1, without clamping `t`.",
				`assert(vec2():lerp(vec2(2, 4), 0.5) == vec2(1, 2))`, other, arg("t", Number)).returns(flatVector),
		},
	}
}
