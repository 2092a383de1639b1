package api

func vectors() Area {
	const assignable = " Only an exact vector's can be assigned."
	return Area{
		Name: "vectors",
		Doc:  "Points and directions.",
		Functions: append([]Function{
			function("vec3", "Makes a vector from nothing (zero), one number for all three, three numbers, or another vector.",
				`log(vec3(1, 2, 3) + vec3(1))`,
				optional("x", Number+"|"+VectorLike), optional("y", Number), optional("z", Number)).returns(Vec3),
		}, directionFunctions()...),
		Classes: []Class{{
			Name: "vec3",
			Doc:  "Three numbers, with `+`, `-`, `*`, `/` and `==`.",
			Fields: []Field{
				writable("x", Number, "The part to the right."+assignable, `log(vec3(1, 2, 3).x)`),
				writable("y", Number, "The part upward."+assignable, `log(vec3(1, 2, 3).y)`),
				writable("z", Number, "The part backward."+assignable, `log(vec3(1, 2, 3).z)`),
			},
			Methods: vectorMethods(),
		}, flatVectorClass()},
	}
}

func vectorMethods() []Function {
	other := arg("other", VectorLike)
	radians := arg("radians", Number)
	return []Function{
		function("length", "The length.", `assert(vec3(3, 0, 4):length() == 5)`).returns(Number),
		function("magnitude", "The same as `length`.", `assert(vec3(3, 0, 4):magnitude() == 5)`).returns(Number),
		function("lengthSquared", "The length times itself.", `assert(vec3(3, 0, 4):lengthSquared() == 25)`).returns(Number),
		function("dot", "The scalar product.", `assert(vec3(1, 2, 3):dot(vec3(0, 2, 0)) == 4)`, other).returns(Number),
		function("distance", "How far it is to another point.", `assert(vec3(1, 0, 0):distance(vec3(4, 4, 0)) == 5)`, other).returns(Number),
		function("angleTo", "The angle to another direction, from 0 to π, or 0 if either is zero.",
			`assert(vec3(1, 0, 0):angleTo(vec3(0, 2, 0)) == math.pi / 2)`, other).returns(Number),
		function("normalized", "The same direction at length 1. Zero stays zero.",
			`assert(vec3(0, 5, 0):normalized() == vec3(0, 1, 0))`).returns(Vec3),
		function("cross", "The right-handed vector product.",
			`assert(vec3(0, 1, 0):cross(vec3(0, 0, 1)) == vec3(1, 0, 0))`, other).returns(Vec3),
		function("lerp", "This vector at `t` = 0 and the other at 1. `t` is not clamped.",
			`assert(vec3():lerp(vec3(2), 1.5) == vec3(3))`, other, arg("t", Number)).returns(Vec3),
		function("flatten", "The direction that is left without the part along `up`, which is +Y if left out; zero if none is.",
			`assert(vec3(2, 7, 0):flatten() == vec3(1, 0, 0))`, optional("up", VectorLike)).returns(Vec3),
		function("withX", "A copy with another `x`.", `assert(vec3(1):withX(5) == vec3(5, 1, 1))`, arg("x", Number)).returns(Vec3),
		function("withY", "A copy with another `y`.", `assert(vec3(1):withY(5) == vec3(1, 5, 1))`, arg("y", Number)).returns(Vec3),
		function("withZ", "A copy with another `z`.", `assert(vec3(1):withZ(5) == vec3(1, 1, 5))`, arg("z", Number)).returns(Vec3),
		function("rotatedY", "A copy turned about +Y, as yaw turns.",
			`assert(vec3(0, 0, -1):rotatedY(math.pi / 2):distance(vec3(-1, 0, 0)) < 1e-6)`, radians).returns(Vec3),
		function("rotatedAround", "A copy turned about an axis of any length. A zero axis changes nothing.",
			`assert(vec3(1, 0, 0):rotatedAround(vec3(0, 0, 3), math.pi / 2):distance(vec3(0, 1, 0)) < 1e-6)`,
			arg("axis", VectorLike), radians).returns(Vec3),
		function("towards", "A copy moved at most `maxDelta` toward another point, landing on it exactly.",
			`assert(vec3():towards(vec3(8, 0, 0), 2) == vec3(2, 0, 0))`, other, arg("maxDelta", Number)).returns(Vec3),
	}
}

func mathAreas() []Area {
	return []Area{vectors(), mathHelpers(), randomStreams()}
}
