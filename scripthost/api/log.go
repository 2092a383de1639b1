package api

func logging() Area {
	values := arg("...", Any)
	return Area{
		Name: "log",
		Doc:  "Writing to the game's log.",
		Functions: []Function{
			function("log", "Logs its arguments, separated by spaces, with the script and the line.", `log("height", node.y)`, values),
			function("print", "Logs its arguments, separated by tabs, with the script and the line.", `print("height", node.y)`, values),
		},
	}
}
