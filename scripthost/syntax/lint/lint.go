// Package lint finds the mistakes in a script that Lua itself cannot report, without running it.
package lint

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// Rule names a kind of finding.
type Rule string

// The rules. The last two are checked only with [Options.Vec3], and the six before them only without.
const (
	Syntax               Rule = "syntax"
	UndeclaredAssignment Rule = "undeclared-assignment"
	UnusedLocal          Rule = "unused-local"
	UpvaluePressure      Rule = "upvalue-pressure"
	HookWithoutNode      Rule = "hook-without-node"
	WrongStyle           Rule = "wrong-style"
	ComputedDefault      Rule = "computed-default"
	Vec3Assignment       Rule = "vec3-assignment"
	Vec3Type             Rule = "vec3-type"
)

const silenceDirective = "--@nolint"

// Finding is one mistake. Line and Column count from 1.
type Finding struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Rule    Rule   `json:"rule"`
	Message string `json:"message"`
}

// String reads "file:line:column: message [rule]".
func (finding Finding) String() string {
	return fmt.Sprintf("%s:%d:%d: %s [%s]", finding.File, finding.Line, finding.Column, finding.Message, finding.Rule)
}

// Options say what to look for. The zero value gives the usual warnings for node style.
type Options struct {
	// Vec3 lists what has to change for script_vec3 = "fast", in place of the usual warnings.
	Vec3 bool
	// ObjectStyle is true if scripts are in object style unless their first line says otherwise.
	ObjectStyle bool
}

// Linter checks scripts against the engine's API. It is safe for concurrent use.
type Linter struct {
	options Options
	// known is the vocabulary of node style.
	known, objectStyle vocabulary
}

// New returns a Linter.
func New(options Options) *Linter {
	return &Linter{options: options, known: readVocabulary(false), objectStyle: readVocabulary(true)}
}

// Source returns a script's findings in source order. One that does not parse has a single [Syntax] finding, which no
// comment silences.
func (linter *Linter) Source(file, source string) []Finding {
	chunk, err := syntax.Parse(file, source)
	if fault, failed := errors.AsType[*syntax.Error](err); failed {
		return []Finding{{File: file, Line: fault.Line, Column: fault.Column, Rule: Syntax, Message: fault.Message}}
	}
	isObjectStyle, err := api.IsObjectStyle(source, linter.options.ObjectStyle)
	if err != nil {
		return []Finding{{File: file, Line: 1, Column: 1, Rule: Syntax, Message: err.Error()}}
	}
	checked := &script{Chunk: chunk, source: source, known: linter.known}
	if isObjectStyle {
		checked.known = linter.objectStyle
	}
	if linter.options.Vec3 {
		checked.checkVectors()
	} else {
		checked.checkGlobals()
		checked.checkUnused()
		checked.checkPressure()
		checked.checkDefaults()
		if isObjectStyle {
			checked.checkObjectHooks()
		} else {
			checked.checkHooks()
			checked.checkNodeStyle()
		}
	}
	findings := checked.unsilenced()
	slices.SortStableFunc(findings, func(left, right Finding) int {
		return cmp.Or(cmp.Compare(left.Line, right.Line), cmp.Compare(left.Column, right.Column))
	})
	return findings
}

// script is one source being checked.
type script struct {
	*syntax.Chunk
	source   string
	known    vocabulary
	findings []Finding
}

func (checked *script) report(node syntax.Node, rule Rule, format string, arguments ...any) {
	start := node.Range().Start
	checked.findings = append(checked.findings, Finding{
		File: checked.File, Line: int(start.Line), Column: int(start.Column),
		Rule: rule, Message: fmt.Sprintf(format, arguments...),
	})
}

// text is a node as written, or "..." if it is too long for a message.
func (checked *script) text(node syntax.Node) string {
	const longest = 60
	span := node.Range()
	if span.End.Offset-span.Start.Offset > longest || span.Start.Line != span.End.Line {
		return "..."
	}
	return checked.source[span.Start.Offset:span.End.Offset]
}

func (checked *script) unsilenced() []Finding {
	silenced := map[int]bool{}
	for _, comment := range checked.Comments {
		index := strings.Index(comment.Text, silenceDirective)
		if index < 0 || !(syntax.Comment{Text: comment.Text[index:]}).IsDirective(silenceDirective) {
			continue
		}
		before := strings.TrimRight(checked.source[:comment.Start.Offset], " \t")
		ownLine := before == "" || before == syntax.ByteOrderMark || strings.ContainsAny(before[len(before)-1:], "\r\n")
		if ownLine && index == 0 {
			return nil
		}
		silenced[comment.Line()] = true
	}
	return slices.DeleteFunc(checked.findings, func(finding Finding) bool { return silenced[finding.Line] })
}

// each calls visit for every node of one type under root.
func each[Wanted syntax.Node](root syntax.Node, visit func(Wanted)) {
	syntax.Walk(root, func(node syntax.Node) bool {
		if wanted, matches := node.(Wanted); matches {
			visit(wanted)
		}
		return true
	})
}

// assignment is one target of an assignment. Its value is nil if it has none of its own, or is compound.
type assignment struct {
	target, value syntax.Expression
	// compound is the statement, if it is one such as "+=".
	compound    *syntax.CompoundAssign
	atFileScope bool
}

// eachAssignment calls visit for every target of every assignment.
func (checked *script) eachAssignment(visit func(assignment)) {
	each(checked.Main, func(function *syntax.Function) {
		atFileScope := function == checked.Main
		syntax.Walk(function.Body, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.Assign:
				for index, target := range node.Targets {
					visit(assignment{target: target, value: valueAt(node.Values, index), atFileScope: atFileScope})
				}
			case *syntax.CompoundAssign:
				visit(assignment{target: node.Target, compound: node, atFileScope: atFileScope})
			}
			_, isExpression := node.(syntax.Expression)
			return !isExpression
		})
	})
}

func valueAt(values []syntax.Expression, index int) syntax.Expression {
	if index < len(values) {
		return values[index]
	}
	return nil
}

// stringValue is the value of the string literal that expression is, or "".
func stringValue(expression syntax.Expression) string {
	if literal, isString := expression.(*syntax.String); isString {
		return literal.Value
	}
	return ""
}
