package assist

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// mostEntries is more than anybody scrolls through. Another letter brings up the rest.
const mostEntries = 500

// Completion is what can be typed at a cursor.
type Completion struct {
	// Replace is the part of a word that has been typed, which an entry's Name takes the place of.
	Replace Range
	// Entries are those that fit it, the best first.
	Entries []Entry
}

// offer gathers the symbols that fit what has been typed. Of several with one name, the first stands.
type offer struct {
	typed string
	seen  map[string]bool
	fits  []fit
}

type fit struct {
	symbol
	name string
	rank int
}

// Complete returns the members of what stands before a dot or a colon, and elsewhere the variables, hooks and keywords.
// There are none in a string, a comment or a number.
func (s *Service) Complete(path, source string, at Position) Completion {
	text := newLines(source)
	at = text.clamp(at)
	var state State
	for index := range at.Line {
		// Only a long bracket or a backslash carries anything over to the next line.
		if line := text.line(index); state != (State{}) || strings.ContainsAny(line, `[\`) {
			state = syntax.ScanLine(line, state, func(syntax.Token) {})
		}
	}
	word, inCode := typingAt(text.line(at.Line), at.Column, state)
	if !inCode {
		return Completion{Replace: Range{at, at}}
	}
	start, end := text.offset(Position{at.Line, word.start}), text.offset(at)
	offered := &offer{typed: source[start:end], seen: map[string]bool{}}
	for end < len(source) && syntax.IsWordByte(source[end]) {
		end++
	}
	// With a stand-in for the word, the next line is not taken for the member, and further letters need no new reading.
	question, in := s.inquire(path, source[:start]+"_"+source[end:])
	if found, _ := in.mentionAt(start); found.object != nil {
		offered.addMembers(question, in, found.object, word.before.Text == ":")
	} else if found.local == nil || int(found.local.Start.Offset) != start {
		offered.addVariables(in, start, word.before.Text == "function")
	} else if word.before.Text == "local" {
		keyword, _ := in.catalog.find(keywords, "function")
		offered.add(symbol{declared: keyword})
	}
	return Completion{Range{Position{at.Line, word.start}, at}, offered.entries(question)}
}

func (o *offer) add(found symbol) {
	name := cmp.Or(found.declared.Name, found.definition.name)
	if name == "" || name == "_" || o.seen[name] {
		return
	}
	o.seen[name] = true
	lowerName, lowerTyped := strings.ToLower(name), strings.ToLower(o.typed)
	for rank, fits := range []bool{
		name == o.typed, strings.HasPrefix(name, o.typed), strings.HasPrefix(lowerName, lowerTyped),
		len(o.typed) > 1 && strings.Contains(lowerName, lowerTyped),
	} {
		if fits {
			o.fits = append(o.fits, fit{found, name, rank})
			return
		}
	}
}

func (o *offer) entries(question *inquiry) []Entry {
	slices.SortStableFunc(o.fits, func(a, b fit) int { return cmp.Compare(a.rank, b.rank) })
	entries := make([]Entry, min(len(o.fits), mostEntries))
	for index := range entries {
		entries[index] = question.describe(o.fits[index].symbol)
	}
	return entries
}

func (o *offer) addVariables(in *script, offset int, hooksFirst bool) {
	builtIn := byName(in.catalog[globals])
	for _, known := range builtIn {
		if hooksFirst && known.Kind == KindHook {
			o.add(symbol{declared: known})
		}
	}
	for _, local := range slices.Backward(in.localsAt(int32(offset))) {
		o.add(symbol{home: home{in, placeAt(local)}, definition: mentionOfLocal(local)})
	}
	for _, name := range in.fields[""] {
		known, _ := in.catalog.find(globals, name)
		at := place("").field(name)
		o.add(symbol{home{in, at}, in.defined[at], known})
	}
	for _, known := range slices.Concat(in.catalog[keywords], builtIn) {
		o.add(symbol{declared: known})
	}
}

func (o *offer) addMembers(question *inquiry, in *script, object syntax.Expression, afterColon bool) {
	owner := question.shapeOf(in, object)
	members := in.catalog.membersOf(owner.kind)
	if len(choices(owner.kind)) == 0 && !isMadeByScript(owner) {
		members = in.catalog.everyMember()
	}
	for _, known := range slices.Backward(owner.homes) {
		for _, name := range known.script.fields[known.place] {
			at := known.place.field(name)
			_, isFunction := known.script.values[at].(*syntax.Function)
			if (isFunction || !afterColon) && !slices.ContainsFunc(members, func(other declared) bool { return other.Name == name }) {
				o.add(symbol{home: home{known.script, at}, definition: known.script.defined[at]})
			}
		}
	}
	for _, known := range byName(members) {
		// An object's methods take a dot too.
		if isMethod := known.Kind == KindMethod; isMethod == afterColon || isMethod && in.catalog.takesDot(known.Name, owner.kind) {
			o.add(symbol{declared: known})
		}
	}
}

// isMadeByScript reports whether a value is a table or a function whose making has been seen, so that nothing need be guessed.
func isMadeByScript(value shape) bool {
	return slices.ContainsFunc(value.homes, func(known home) bool {
		switch known.script.values[known.place].(type) {
		case *syntax.Table, *syntax.Function:
			return true
		}
		return known.place == ".params"
	})
}

func (c catalog) takesDot(method string, owner api.Type) bool {
	_, isObjects := c.find(api.Object, method)
	kinds := choices(owner)
	return isObjects && (len(kinds) == 0 || slices.Contains(kinds, api.Object) || slices.Contains(kinds, api.Node))
}

// everyMember is what a value of unknown type may have: the members of every class and component, a node's first.
func (c catalog) everyMember() []declared {
	members := slices.Concat(c[api.Object], c[api.Node], c[componentPrefix+"RigidBody"])
	for _, kind := range slices.Sorted(maps.Keys(c)) {
		if kind != globals && kind != keywords && !strings.HasPrefix(string(kind), string(tablePrefix)) {
			members = append(members, c[kind]...)
		}
	}
	return members
}

func byName(members []declared) []declared {
	return slices.SortedStableFunc(slices.Values(members), func(a, b declared) int { return cmp.Compare(a.Name, b.Name) })
}
