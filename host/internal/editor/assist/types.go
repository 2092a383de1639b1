package assist

import (
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
)

// contactType is the `hit` of the contact hooks, which declare it only as a table.
const contactType api.Type = "{x: number, y: number, z: number, nx: number, ny: number, nz: number, impulse: number, speed: number}"

// brief spells a type for a signature, where a table's fields would be too long.
func brief(kind api.Type) string {
	first, last := strings.Index(string(kind), "{"), strings.LastIndex(string(kind), "}")
	if first < 0 || last < first {
		return string(kind)
	}
	return string(kind[:first] + "table" + kind[last+1:])
}

// splitOutside splits at each separator that no bracket encloses.
func splitOutside(text string, separator rune) []string {
	var parts []string
	depth, start := 0, 0
	for offset, character := range text {
		switch {
		case character == '{', character == '(':
			depth++
		case character == '}', character == ')':
			depth--
		case character == separator && depth == 0:
			parts = append(parts, text[start:offset])
			start = offset + 1
		}
	}
	return append(parts, text[start:])
}

// choices returns the types that a value of a type may have, nil apart.
func choices(kind api.Type) []api.Type {
	var found []api.Type
	for _, choice := range splitOutside(string(kind), '|') {
		if choice != "" && choice != "nil" && choice != string(api.Any) && choice != "table" {
			found = append(found, api.Type(choice))
		}
	}
	return found
}

// itemType returns the type of a list's items, or "".
func itemType(kind api.Type) api.Type {
	for _, choice := range choices(kind) {
		if item, isList := strings.CutSuffix(string(choice), "[]"); isList {
			return api.Type(strings.TrimSuffix(strings.TrimPrefix(item, "("), ")"))
		}
	}
	return ""
}

// membersOf returns what a value of a type has.
func (c catalog) membersOf(kind api.Type) []declared {
	var members []declared
	for _, choice := range choices(kind) {
		if choice == api.Node && c[api.Object] != nil {
			choice = api.Object // Object style is handed every node as an object.
		}
		if choice[0] != '{' || choice[len(choice)-1] != '}' {
			members = append(members, c[choice]...)
			continue
		}
		for _, written := range splitOutside(string(choice[1:len(choice)-1]), ',') {
			if name, fieldType, isField := strings.Cut(written, ": "); isField {
				name = strings.Trim(name, " ?")
				field := api.Field{Name: name, Type: api.Type(fieldType), Doc: "A field of the table that the engine gave.", Example: "log(result." + name + ")"}
				members = append(members, describeField(KindField, "", field))
			}
		}
	}
	return members
}
