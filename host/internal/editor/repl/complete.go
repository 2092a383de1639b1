package repl

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxNames bounds what the process may offer for completion.
const maxNames = 10_000

var (
	namePath  = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_.]{0,300}$`)
	pathAtEnd = regexp.MustCompile(`(?:[A-Za-z_][A-Za-z0-9_]*\.)*[A-Za-z0-9_]*$`)
	anyPath   = regexp.MustCompile(`[A-Za-z_][A-Za-z0-9_.]*`)
)

// Completion is a name that could finish the word being typed.
type Completion struct {
	Name string
	// Signature, Doc and Example are "" for all but the editor's functions.
	Signature, Doc, Example string
}

func (s *Session) learnNames(names []value.Value) {
	s.names = nil
	for _, name := range names[:min(len(names), maxNames)] {
		if namePath.MatchString(name.Text()) {
			s.names = append(s.names, name.Text())
		}
	}
}

// Complete returns the part of a name that some text ends with, and the names that begin so, in any case.
// Beside the editor's functions it knows the globals as the last entry left them, and the words of the text.
func (s *Session) Complete(before string) (typed string, found []Completion) {
	path := pathAtEnd.FindString(before)
	earlier := strings.TrimSuffix(before, path)
	if path == "" || strings.HasSuffix(earlier, ":") || strings.HasSuffix(earlier, ".") && !strings.HasSuffix(earlier, "..") {
		return "", nil
	}
	owner := path[:strings.LastIndexByte(path, '.')+1]
	typed = path[len(owner):]
	members := map[string]bool{}
	for _, name := range slices.Concat(s.names, slices.Collect(maps.Keys(s.functions)), anyPath.FindAllString(earlier, maxNames)) {
		below, owned := strings.CutPrefix(name, owner)
		if member, _, _ := strings.Cut(below, "."); owned && member != "" && strings.HasPrefix(strings.ToLower(member), strings.ToLower(typed)) {
			members[member] = true
		}
	}
	for _, member := range slices.Sorted(maps.Keys(members)) {
		completion := Completion{Name: member}
		if declared := s.functions[owner+member]; declared != nil {
			completion.Signature, completion.Doc, completion.Example = declared.signature(), declared.Doc, declared.Example
		}
		found = append(found, completion)
	}
	return typed, found
}

func (f *function) signature() string {
	var names []string
	for _, param := range f.Params {
		if param.Required() {
			names = append(names, param.Name)
		} else {
			names = append(names, param.Name+"?")
		}
	}
	return f.Name + "(" + strings.Join(names, ", ") + ")"
}
