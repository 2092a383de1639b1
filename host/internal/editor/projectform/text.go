package projectform

import (
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/tomledit"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func titled(key string) string {
	return strings.ToUpper(key[:1]) + key[1:]
}

func isText(kind decl.Type) bool {
	return kind.Kind == decl.KindString || kind.Kind == decl.KindPath || kind.Kind == decl.KindEnum
}

// Format returns a value as it is typed: text as itself, and anything else as in TOML.
func Format(kind decl.Type, held value.Value) string {
	switch {
	case held.IsNil():
		return ""
	case held.Kind() == value.KindString && (isText(kind) || Parse(kind, held.Text()).Equal(held)):
		return held.Text()
	case held.Kind() == value.KindVector:
		vector := held.Vector()
		held = value.List(value.Number(vector.X), value.Number(vector.Y), value.Number(vector.Z))
	}
	return tomledit.Spell(held)
}

// Parse is the reverse of [Format]. What is not TOML is taken as text, for the loader to judge.
func Parse(kind decl.Type, typed string) value.Value {
	if isText(kind) {
		return value.String(typed)
	}
	if typed = strings.TrimSpace(typed); typed == "" {
		return value.Value{}
	}
	parsed, err := project.ParseDeclared("", "typed = "+typed, project.Format, []decl.Field{{Name: "typed", Type: decl.Data()}})
	if err != nil {
		return value.String(typed)
	}
	return parsed.Get("typed")
}

// Blank returns what a new item of a list starts as.
func Blank(kind decl.Type) value.Value {
	switch kind.Kind {
	case decl.KindBool:
		return value.Bool(false)
	case decl.KindNumber, decl.KindInteger:
		return value.Number(0)
	case decl.KindEnum:
		return value.String(kind.Names[0])
	case decl.KindList:
		return value.List()
	case decl.KindTable:
		return value.Table()
	}
	return value.String("")
}

// Hint returns what holds while the file leaves the key out.
func (f *Field) Hint() string {
	if len(f.Keys) > 0 && f.Keys[0] == groupsKey {
		switch f.Name {
		case "budget_ms", "memory_mb":
			return "the project's"
		case "max_nodes":
			return "no limit"
		case "allow":
			return "everything"
		}
	}
	switch strings.Join(f.Keys, ".") {
	case "script_budget_ms":
		return strconv.FormatInt(project.DefaultScriptBudget.Milliseconds(), 10)
	case "window.title":
		return "the project's name"
	}
	if f.Type.Kind == decl.KindList {
		return ""
	}
	return Format(f.Type, f.Default)
}

// Explain returns what a field is for and what it takes, as printable text.
func (f *Field) Explain() string {
	text := strings.TrimSpace(f.Doc + " It takes " + f.Type.Accepts() + ".")
	if needsReopening(f.Keys[0]) {
		text += " A change is used once the project is opened again."
	}
	return logbook.Printable(text)
}
