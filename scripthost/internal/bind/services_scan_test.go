package bind_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// excuse starts a comment, on the line of a read or the one above, that says why it needs no declaration.
const excuse = "Not options: "

// undeclaredReads returns where a source reads a Lua table by a key that is not a number.
func undeclaredReads(t *testing.T, name, source string) []string {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	readers := strings.Fields("RawGetString RawGetH RawGet GetField GetTable Index Field")
	lines := strings.Split("\n"+source, "\n")
	var found []string
	for node := range ast.Preorder(file) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || len(call.Args) == 0 {
			continue
		}
		selector, isSelector := call.Fun.(*ast.SelectorExpr)
		if !isSelector || !slices.Contains(readers, selector.Sel.Name) {
			continue
		}
		text := func(part ast.Node) string {
			return source[positions.Position(part.Pos()).Offset:positions.Position(part.End()).Offset]
		}
		at := positions.Position(call.Pos())
		notLua := slices.Contains([]string{"strings", "slices", "bytes"}, text(selector.X))
		byNumber := strings.HasPrefix(text(call.Args[len(call.Args)-1]), "lua.LNumber(")
		if !notLua && !byNumber && !strings.Contains(lines[at.Line-1]+lines[at.Line], "// "+excuse) {
			found = append(found, at.String())
		}
	}
	return found
}

func TestNoBindingReadsATableByKeyWithoutADeclaration(t *testing.T) {
	const sample = "package p\nvar a = table.RawGetString(`speed`)\n\n// " + excuse + "it is data.\nvar b = vm.RawGet(table, key)\n"
	if found := undeclaredReads(t, "sample.go", sample); !slices.Equal(found, []string{"sample.go:2:9"}) {
		t.Fatalf("the scan finds %v in its sample", found)
	}
	names, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, place := range undeclaredReads(t, name, string(source)) {
			t.Errorf("%s reads a table by key; declare its options and use call.options, or give the reason in a comment that starts %q", place, excuse)
		}
	}
}
