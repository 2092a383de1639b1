// Package componentgen is the Component Generator without its window: it checks a form, turns it into Go, and writes
// that into a plugin.
package componentgen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// The limits of a form.
const (
	MostFields  = 64
	longestText = 400
)

var componentName = regexp.MustCompile(`^[A-Z][A-Za-z0-9]{0,39}$`)

// Phase is when a component's system runs, by the name of its field in sdk.System.
type Phase string

// The phases. None gives the component no system.
const (
	None    Phase = "None"
	Arrange Phase = "Arrange"
	Fields  Phase = "Fields"
	Forces  Phase = "Forces"
	View    Phase = "View"
)

// When says when a phase runs.
func (p Phase) When() string {
	return map[Phase]string{
		None: "never", Arrange: "when a scene has loaded", Fields: "at the start of each tick",
		Forces: "each tick, before physics", View: "in each drawn frame",
	}[p]
}

// Tiers returns the storage tiers.
func Tiers() []decl.Storage { return []decl.Storage{decl.Temporal, decl.Volatile, decl.Cold} }

// Phases returns those that a tier can have. Drawn frames differ from player to player, so Temporal has no View.
func Phases(tier decl.Storage) []Phase {
	switch tier {
	case decl.Cold:
		return []Phase{None, Arrange}
	case decl.Temporal:
		return []Phase{None, Arrange, Fields, Forces}
	}
	return []Phase{None, Arrange, Fields, Forces, View}
}

// Spec is the form, as it was typed.
type Spec struct {
	Name    string       `json:"name"`
	Doc     string       `json:"doc,omitempty"`
	Storage decl.Storage `json:"storage"`
	Phase   Phase        `json:"phase"`
	Fields  []Field      `json:"fields,omitempty"`
}

// declare checks the form, and returns the component that it describes.
func (s *Spec) declare() (decl.Component, error) {
	component := decl.Component{Name: s.Name, Doc: s.Doc, Storage: s.Storage}
	switch {
	case !componentName.MatchString(s.Name):
		return component, fmt.Errorf("%.50q cannot name a component; it takes a capital letter and up to 39 more letters or digits, such as Health", s.Name)
	case !slices.Contains(Tiers(), s.Storage):
		return component, fmt.Errorf("%.50q is not a storage tier; it takes one of %v", s.Storage, Tiers())
	case !slices.Contains(Phases(s.Storage), s.Phase):
		return component, fmt.Errorf("a %s component cannot have the phase %.50q; it takes one of %v", s.Storage, s.Phase, Phases(s.Storage))
	case len(s.Fields) > MostFields:
		return component, fmt.Errorf("%d fields are too many; the limit is %d", len(s.Fields), MostFields)
	}
	if err := checkText(s.Doc); err != nil {
		return component, fmt.Errorf("the description: %w", err)
	}
	for index, field := range s.Fields {
		declared, err := field.declare()
		if twin := slices.IndexFunc(s.Fields[:index], func(other Field) bool { return strings.EqualFold(other.Name, field.Name) }); twin >= 0 && err == nil {
			err = fmt.Errorf("%q is the name of field %d already", field.Name, twin+1)
		}
		if err != nil {
			return component, fmt.Errorf("field %d: %w", index+1, err)
		}
		component.Fields = append(component.Fields, declared)
	}
	manifest := decl.Manifest{Name: "generated", Components: []decl.Component{component}}
	return component, manifest.Validate()
}

func checkText(text string) error {
	if len(text) > longestText || !utf8.ValidString(text) || strings.ContainsFunc(text, func(character rune) bool { return !unicode.IsPrint(character) }) {
		return fmt.Errorf("it takes one line of printable text, of up to %d bytes", longestText)
	}
	return nil
}
