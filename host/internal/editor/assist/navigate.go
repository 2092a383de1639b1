package assist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// longestExample is how many bytes of a line of the user's are shown with a name that it defines.
const longestExample = 160

// Hover describes the name at a position.
func (s *Service) Hover(path, source string, at Position) (Entry, bool) {
	question, in := s.inquire(path, source)
	offset := in.offset(at)
	found, isName := in.mentionAt(offset)
	if !isName || offset == found.offset+len(found.name) {
		return Entry{}, false
	}
	meant := question.meaning(in, found)
	if meant.declared.Name == "" && found.object != nil {
		// As in completion, a value of unknown type may be any of the engine's.
		question.steps = 0
		if owner := question.shapeOf(in, found.object); len(choices(owner.kind)) == 0 && !isMadeByScript(owner) {
			meant.declared, _ = catalog{"": in.catalog.everyMember()}.find("", found.name)
		}
	}
	if !meant.exists() {
		return Entry{}, false
	}
	return question.describe(meant), true
}

// Definition returns where a script defines the name at a position. On the argument of `require`, it is the module.
func (s *Service) Definition(path, source string, at Position) (Location, bool) {
	question, in := s.inquire(path, source)
	if found, isName := in.mentionAt(in.offset(at)); isName {
		if meant := question.meaning(in, found); meant.script != nil {
			return meant.script.locate(meant.definition), true
		}
	}
	if module := question.module(in.requiredAt(int32(in.offset(at)))); module != nil {
		return module.location(module.path, 0, 0), true
	}
	return Location{}, false
}

// References returns every mention of what the name at a position means, its definition included: this script's first.
func (s *Service) References(path, source string, at Position) []Location {
	question, in := s.inquire(path, source)
	sought, isName := in.mentionAt(in.offset(at))
	if !isName {
		return nil
	}
	meant := question.meaning(in, sought)
	locations := question.mentionsOf(in, sought, &meant)
	if sought.local != nil || !meant.exists() {
		return locations
	}
	for _, other := range question.allPaths() {
		if text, err := s.sourceOf(other); err == nil && other != path && strings.Contains(text, sought.name) {
			if read := question.script(other); read != nil {
				locations = append(locations, question.mentionsOf(read, sought, &meant)...)
			}
		}
	}
	return locations
}

func (q *inquiry) mentionsOf(in *script, sought mention, meant *symbol) []Location {
	var locations []Location
	for _, found := range in.mentions {
		// What nothing defines is matched by its name, among the globals or among the members.
		if found.name != sought.name || !meant.exists() && (found.object == nil) != (sought.object == nil) {
			continue
		}
		if other := q.meaning(in, found); other.is(meant) {
			locations = append(locations, in.locate(found))
		}
	}
	slices.SortFunc(locations, func(a, b Location) int {
		return cmp.Or(cmp.Compare(a.Start.Line, b.Start.Line), cmp.Compare(a.Start.Column, b.Start.Column))
	})
	return locations
}

func (s *script) locate(found mention) Location {
	return s.location(s.path, found.offset, len(found.name))
}

// requiredAt returns the name of the module that a call around an offset requires, or "".
func (s *script) requiredAt(offset int32) (name string) {
	syntax.Walk(s.main, func(node syntax.Node) bool {
		isAround := node.Range().Start.Offset <= offset && offset <= node.Range().End.Offset
		if call, isCall := node.(*syntax.Call); isCall && isAround && syntax.GlobalName(call.Callee) == "require" {
			name = firstText(call)
		}
		return isAround
	})
	return name
}

func (q *inquiry) describe(found symbol) Entry {
	if found.declared.Name != "" {
		return found.declared.Entry
	}
	in, name := found.script, found.definition.name
	where := in.locate(found.definition)
	example := strings.TrimSpace(where.Text)
	entry := Entry{Name: name, Kind: KindField, Signature: name, Example: strings.ToValidUTF8(example[:min(len(example), longestExample)], "")}
	entry.Doc = cmp.Or(in.commentAbove(where.Start.Line), fmt.Sprintf("Defined at line %d of %s.", where.Start.Line+1, in.path))
	switch {
	case found.definition.local != nil:
		entry.Kind = KindLocal
	case found.place == place("").field(name):
		entry.Kind = KindGlobal
	case found.place == place(".defaults").field(name):
		entry.Kind, entry.Signature = KindParam, "params."+name
	}
	if function, isFunction := in.values[found.place].(*syntax.Function); isFunction {
		entry.Kind, entry.Signature = KindFunction, signature(name, function)
		return entry
	}
	q.steps = 0
	if kind := q.shapeOfSymbol(in, found).kind; len(choices(kind)) > 0 {
		entry.Signature += ": " + strings.TrimPrefix(brief(kind), string(componentPrefix))
	}
	return entry
}

func signature(name string, function *syntax.Function) string {
	var names []string
	for _, parameter := range writtenParameters(function) {
		names = append(names, parameter.Name)
	}
	if function.IsVararg {
		names = append(names, "...")
	}
	return cmp.Or(function.Name, name) + "(" + strings.Join(names, ", ") + ")"
}

// commentAbove joins the comment lines just above a line. Of the directives, only --@desc counts.
func (s *script) commentAbove(line int) string {
	const mostLines = 12
	var comments []string
	for above := line - 1; above >= max(0, line-mostLines); above-- {
		text, isComment := strings.CutPrefix(strings.TrimSpace(s.line(above)), "--")
		if !isComment {
			break
		}
		if text = strings.TrimPrefix(text, "@desc "); !strings.HasPrefix(text, "@") {
			comments = append(comments, strings.Trim(text, "- \t"))
		}
	}
	slices.Reverse(comments)
	return strings.TrimSpace(strings.Join(comments, " "))
}
