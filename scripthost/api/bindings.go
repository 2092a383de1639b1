package api

func bindingFunctions() []Function {
	action := arg("action", String)
	return []Function{
		function("bind", "Rebinds an action for every script: a button to a key or a list, or an axis by those of its lists that a table gives.",
			"input.bind(\"jump\", { \"j\", \"pad_a\" })\ninput.bind(\"move\", { forward = \"i\" })", action, arg("keys", "string|table")),
		function("bindings", "An action's lists of keys, by the names that they have under [input].",
			`log(table.concat(input.bindings("jump").keys, " or "))`, action).returns("table"),
		function("actions", "The names of all the actions.", `log(table.concat(input.actions(), ", "))`).returns("string[]"),
		function("resetBindings", "Gives an action, or every one, the project's keys again.", `input.resetBindings("jump")`, optional("action", String)),
		function("saveBindings", "Keeps the present bindings for this player's later games, and says whether that worked, or why not.",
			`assert(input.saveBindings())`).returns(Boolean, String.OrNil()),
		function("captureKey", "Calls a function with the next key or button that is pressed, and until then holds this group's actions at rest; nil cancels.",
			`input.captureKey(function(key) if key ~= "escape" then input.bind("jump", key) end end)`, optional("callback", "fun(key: string)")),
	}
}
