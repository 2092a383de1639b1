package api

import "strings"

// numberArgs declares parameters that are all numbers, by their names.
func numberArgs(names string) []Param {
	var params []Param
	for name := range strings.FieldsSeq(names) {
		bare, isOptional := strings.CutSuffix(name, "?")
		params = append(params, Param{Name: bare, Type: Number, Optional: isOptional})
	}
	return params
}

func mathHelpers() Area {
	helper := func(name, params, doc, example string) Function {
		return function(name, doc, example, numberArgs(params)...).returns(Number)
	}
	return Area{
		Name: "math",
		Doc:  "Helpers for numbers and lists, beside Lua's own.",
		Tables: []Table{{
			Name: "math",
			Doc:  "Lua's maths library, with more for games.",
			Functions: []Function{
				helper("clamp", "x low high", "`x` held between two bounds, given in either order.", `assert(math.clamp(7, 5, 0) == 5)`),
				helper("saturate", "x", "`x` held between 0 and 1.", `assert(math.saturate(1.5) == 1)`),
				helper("sign", "x", "-1, 0 or 1.", `assert(math.sign(-4) == -1)`),
				helper("round", "x step?", "The nearest whole number, or multiple of `step`, with halves going away from zero.",
					`assert(math.round(-2.5) == -3 and math.round(0.27, 0.1) == 0.3)`),
				helper("lerp", "a b t", "`a` at `t` = 0 and `b` at 1, without clamping `t`.", `assert(math.lerp(10, 20, 2) == 30)`),
				helper("mix", "a b t", "`lerp` with `t` held between 0 and 1.", `assert(math.mix(10, 20, 2) == 20)`),
				helper("inverseLerp", "a b x", "How far `x` is from `a` to `b`, held between 0 and 1, or 0 if they are equal.",
					`assert(math.inverseLerp(10, 20, 12.5) == 0.25 and math.inverseLerp(10, 20, 99) == 1)`),
				helper("remap", "x a b c d", "`x` carried from the span `a` to `b` onto `c` to `d` without clamping, or `c` if `a` equals `b`.",
					`assert(math.remap(3, 0, 2, 10, 20) == 25)`),
				helper("smoothstep", "a b x", "`inverseLerp`, eased in and out.", `assert(math.smoothstep(0, 4, 1) == 0.15625)`),
				helper("approach", "current target maxDelta", "`current` moved at most `maxDelta` toward `target`, landing on it exactly.",
					`assert(math.approach(5, 0, 2) == 3 and math.approach(1, 0, 2) == 0)`),
				helper("wrapAngle", "radians", "The same direction, above -π and up to π.", `assert(math.wrapAngle(-math.pi) == math.pi)`),
				helper("deltaAngle", "from to", "The shorter turn from one angle to another.", `assert(math.deltaAngle(3, -3) > 0)`),
				helper("approachAngle", "current target maxDelta", "`approach` along the shorter arc, with the result wrapped.",
					`node.yaw = math.approachAngle(node.yaw, math.pi / 2, 3 * dt)`),
				helper("pingPong", "t length", "Rises from 0 to `length` and falls back as `t` grows, or is 0 unless `length` is above 0.",
					`assert(math.pingPong(5, 3) == 1)`),
				helper("noise", "x y z seed?", "Smooth value noise from -1 to 1, with features about 1 apart.",
					`node.y = math.noise(time, 0, 0, 7)`),
				helper("fbm", "x y z octaves? seed?", "The sum of 1 to 10 octaves of noise, 4 if left out, from -1 to 1.",
					`node.y = 8 * math.fbm(node.x / 20, 0, node.z / 20)`),
			},
		}, listHelpers()},
	}
}

func listHelpers() Table {
	const visitor Type = "fun(value: any, index: integer): any"
	list := arg("list", "any[]")
	whole := arg("table", "table")
	test := arg("test", visitor)
	return Table{
		Name: "table",
		Doc:  "Lua's table library, with more for lists.",
		Functions: []Function{
			function("map", "A new list of what a function returns for each item.",
				`assert(table.map({ 4, 9 }, function(n) return n * 2 end)[2] == 18)`, list, arg("change", visitor)).returns("any[]"),
			function("filter", "A new list of the items that pass a test.",
				`assert(#table.filter({ 4, 9, 12 }, function(n) return n % 2 == 0 end) == 2)`, list, test).returns("any[]"),
			function("reverse", "A new list in the opposite order.", `assert(table.reverse({ "a", "b" })[1] == "b")`, list).returns("any[]"),
			function("find", "The first item that passes a test and its index, or nil and nil.",
				`assert(table.find({ 4, 9 }, function(n) return n > 5 end) == 9)`, list, test).returns(Any, Integer.OrNil()),
			function("indexOf", "The index of the first item that equals a value, or nil.",
				`assert(table.indexOf({ "a", "b" }, "b") == 2)`, list, arg("value", Any)).returns(Integer.OrNil()),
			function("count", "How many entries there are under any key, or with a test, how many items of the list pass it.",
				`assert(table.count({ 7, hp = 3 }) == 2)`, whole, optional("test", visitor)).returns(Integer),
			function("sum", "The total of the items, or of what a function returns for each, where all but numbers count as 0.",
				`assert(table.sum({ 1, "2", 4 }) == 5)`, list, optional("measure", visitor)).returns(Number),
			function("keys", "The keys that are numbers and then those that are strings, each sorted.",
				`assert(table.concat(table.keys({ b = 1, a = 1, "x" }), " ") == "1 a b")`, whole).returns("(number|string)[]"),
			function("copy", "A new table with the same keys and values, and no metatable.",
				`assert(table.copy({ hp = 3 }).hp == 3)`, whole).returns("table"),
			function("extend", "Appends the items of the second list to the first, and returns the first.",
				`assert(#table.extend({ 1 }, { 2, 3 }) == 3)`, list, arg("more", "any[]")).returns("any[]"),
		},
	}
}

func randomStreams() Area {
	return Area{
		Name: "rng",
		Doc:  "Random numbers that repeat for a seed, on every machine.",
		Functions: []Function{
			function("rng", "A stream for the low 32 bits of a seed, or for one drawn from the run's seed.",
				`assert(rng(9):next() == rng(9):next())`, optional("seed", Integer)).returns("rng"),
		},
		Classes: []Class{{
			Name:   "rng",
			Doc:    "A stream of random numbers.",
			Fields: []Field{readOnly("seed", Integer, "The seed that makes this stream again.", `assert(rng(9).seed == 9)`)},
			Methods: []Function{
				function("next", "A number from 0 up to, but not including, 1.", `if rng():next() < 0.25 then log("lucky") end`).returns(Number),
				function("range", "A number from `a` up to, but not including, `b`.", `node.x = rng():range(-5, 5)`, numberArgs("a b")...).returns(Number),
				function("int", "A whole number between two others, both included, in either order.",
					`log(rng():int(1, 6))`, arg("a", Integer), arg("b", Integer)).returns(Integer),
				function("pick", "One item of a list, or nil if it is empty.", `log(rng():pick({ "rain", "fog" }))`, arg("list", "any[]")).returns(Any),
			},
		}},
	}
}
