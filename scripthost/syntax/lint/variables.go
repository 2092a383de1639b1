package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// Bounds on the search for the name that was meant, which keep lint linear in the source.
const (
	maxSuggestions     = 100
	maxCandidates      = 500
	maxCandidateLength = 64
)

// declaration is a name and the stretch of source that sees it.
type declaration struct {
	name       string
	line       int
	from, upTo int32
}

// checkGlobals flags a function's assignment to a global that neither file scope nor the engine declares.
func (checked *script) checkGlobals() {
	published := map[string]bool{}
	var declarations []declaration
	checked.eachAssignment(func(assigned assignment) {
		if name := syntax.GlobalName(assigned.target); assigned.atFileScope && name != "" && !published[name] {
			published[name] = true
			declarations = append(declarations, declaration{name: name, upTo: checked.Main.End.Offset})
		}
	})
	declarations = append(declarations, checked.localDeclarations()...)
	count := 0
	checked.eachAssignment(func(assigned assignment) {
		name := syntax.GlobalName(assigned.target)
		_, isHook := checked.known.hooks[name]
		if name == "" || published[name] || isHook || checked.known.globals[name] != "" {
			return
		}
		suggestion := ""
		if count++; count <= maxSuggestions {
			suggestion = suggest(name, assigned.target.Range().Start.Offset, declarations)
		}
		checked.report(assigned.target, UndeclaredAssignment,
			"assignment to undeclared `%s`%s; declare it `local`, or assign it at file scope to publish it", name, suggestion)
	})
}

func suggest(name string, offset int32, declarations []declaration) string {
	var candidates []string
	for _, declared := range slices.Backward(declarations) {
		switch {
		case offset >= declared.upTo || len(declared.name) > maxCandidateLength:
		case declared.from > offset && declared.name == name:
			return fmt.Sprintf(" (the local of that name at line %d is not in scope here)", declared.line)
		case declared.from <= offset && len(candidates) < maxCandidates:
			candidates = append(candidates, declared.name)
		}
	}
	return decl.DidYouMean(name, candidates)
}

func (checked *script) localDeclarations() []declaration {
	var declarations []declaration
	add := func(scope *syntax.Block, locals ...*syntax.Local) {
		for _, local := range locals {
			declarations = append(declarations, declaration{local.Name, local.Line(), local.End.Offset, scope.End.Offset})
		}
	}
	each(checked.Main, func(node syntax.Node) {
		switch node := node.(type) {
		case *syntax.Function:
			add(node.Body, node.Parameters...)
		case *syntax.NumericFor:
			add(node.Body, node.Variable)
		case *syntax.GenericFor:
			add(node.Body, node.Variables...)
		case *syntax.Block:
			for _, statement := range node.Statements {
				add(node, declaredBy(statement)...)
			}
		}
	})
	return declarations
}

// declaredBy gives the locals of a "local" statement, and none for any other.
func declaredBy(statement syntax.Statement) []*syntax.Local {
	switch statement := statement.(type) {
	case *syntax.Declare:
		return statement.Locals
	case *syntax.LocalFunction:
		return []*syntax.Local{statement.Local}
	}
	return nil
}

// checkUnused leaves out parameters and loop variables, whose places are fixed by their callers.
func (checked *script) checkUnused() {
	each(checked.Main, func(statement syntax.Statement) {
		for _, local := range declaredBy(statement) {
			if local.Reads == 0 && local.Attribute != syntax.Close && !strings.HasPrefix(local.Name, "_") {
				checked.report(local, UnusedLocal, "unused local `%s`: nothing reads it; remove it, or name it `_%[1]s`", local.Name)
			}
		}
	})
}

// The caps that package lower puts on one function, whose locals share theirs with temporary values.
// Lint warns past four fifths of each.
const (
	maxUpvalues = 255
	maxLocals   = 254
)

// checkPressure warns before either cap that a file full of locals runs into.
func (checked *script) checkPressure() {
	const fix = "group related state into one table"
	each(checked.Main, func(function *syntax.Function) {
		if count := len(function.Upvalues); count > maxUpvalues*4/5 {
			checked.report(function, UpvaluePressure,
				"this function uses %d upvalues (locals from outside it) and the cap is %d; %s", count, maxUpvalues, fix)
		}
	})
	var locals []*syntax.Local
	for _, statement := range checked.Main.Body.Statements {
		locals = append(locals, declaredBy(statement)...)
	}
	if threshold := maxLocals * 4 / 5; len(locals) > threshold {
		checked.report(locals[threshold], UpvaluePressure,
			"%d file-scope locals, each an upvalue to the functions that use it, and the cap is %d; %s", len(locals), maxLocals, fix)
	}
}
