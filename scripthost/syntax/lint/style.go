package lint

import (
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// nodeStyleHooks holds the hooks that object style calls by another name.
var nodeStyleHooks = map[string]string{"start": "init", "onDestroy": "destroy"}

// mentions counts how often each global is named, and finds the first place.
func (checked *script) mentions() (counts map[string]int, first map[string]*syntax.Name) {
	counts, first = map[string]int{}, map[string]*syntax.Name{}
	each(checked.Main, func(name *syntax.Name) {
		if global := syntax.GlobalName(name); global != "" {
			if counts[global]++; first[global] == nil {
				first[global] = name
			}
		}
	})
	return counts, first
}

// checkNodeStyle flags the globals of object style, unless the script makes its own.
func (checked *script) checkNodeStyle() {
	_, first := checked.mentions()
	checked.eachAssignment(func(assigned assignment) { delete(first, syntax.GlobalName(assigned.target)) })
	if checked.isModule() {
		delete(first, "gameStorage")
		delete(first, "multiplayer")
	}
	for _, global := range []string{"gameObject", "gameStorage", "multiplayer"} {
		if name := first[global]; name != nil {
			checked.report(name, WrongStyle, "`%s` is nil in node style; begin the file with `--@style object`, or set `script_style`", global)
			return
		}
	}
}

// isModule reports whether the file ends by returning, as only one that is required has reason to.
func (checked *script) isModule() bool {
	return slices.ContainsFunc(checked.Main.Body.Statements, func(statement syntax.Statement) bool {
		_, returns := statement.(*syntax.Return)
		return returns
	})
}

// checkObjectHooks flags the hooks that object style would never call, or would call with other arguments.
func (checked *script) checkObjectHooks() {
	counts, _ := checked.mentions()
	// A module may register the object.
	registers := counts["require"] > 0 || strings.Contains(checked.source, "registerForCollisions")
	checked.eachAssignment(func(assigned assignment) {
		name := syntax.GlobalName(assigned.target)
		function, isFunction := assigned.value.(*syntax.Function)
		hook, isHook := checked.known.hooks[name]
		switch {
		case !isFunction || !isHook:
		case nodeStyleHooks[name] != "":
			if counts[name] == 1 {
				checked.report(assigned.target, WrongStyle, "object style never calls `%s`; name it `%s`", name, nodeStyleHooks[name])
			}
		case len(function.Parameters) > 0 && function.Parameters[0].Name == "node":
			var names []string
			for _, parameter := range hook.Params {
				names = append(names, parameter.Name)
			}
			names = slices.DeleteFunc(names, func(name string) bool { return name == "node" })
			checked.report(function.Parameters[0], WrongStyle, "object style passes no node; write `function %s(%s)`, and use `gameObject`", name, strings.Join(names, ", "))
		case !registers && (strings.HasPrefix(name, "onCollision") || strings.HasPrefix(name, "onTrigger")):
			checked.report(assigned.target, WrongStyle, "`%s` never runs unless `init` calls gameObject.registerForCollisions()", name)
		}
	})
}
