package api

func drawTable() Table {
	params := []Param{arg("x1", Number+"|"+VectorLike), arg("y1", Number+"|"+VectorLike)}
	for _, name := range []string{"z1", "x2", "y2", "z2", "r", "g", "b", "a"} {
		params = append(params, optional(name, Number))
	}
	return Table{
		Name: "draw",
		Doc:  "Marks in the world that last one frame, or one tick if a tick draws them.",
		Functions: []Function{
			function("line", "Draws a line between two points, given as six numbers or as two vectors. "+
				"Red, green, blue and opacity follow, each from 0 to 1 and 1 if left out. A pass may draw 32,768.",
				"draw.line(0, 0, 0, 0, 5, 0, 1, 0.5, 0)\ndraw.line(node.worldPos, vec3(0, 5, 0))", params...),
		},
	}
}
