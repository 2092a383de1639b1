package slots

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// admit checks that what a process declares can take the place of what the slot's own does.
// It returns all the components that there would then be.
func (s *Slot) admit(candidate *process) ([]decl.Component, error) {
	manifest := &candidate.description.Manifest
	if err := s.checkFunctions(manifest); err != nil {
		return nil, err
	}
	catalog, err := s.set.Catalog.With(s.Name(), manifest.Components)
	if err != nil {
		return nil, err
	}
	return catalog.Declarations(), cmp.Or(s.checkComponents(catalog), s.checkSchedule(candidate))
}

// checkFunctions wants all that the slot had when the game began, since scripts may call them.
func (s *Slot) checkFunctions(manifest *decl.Manifest) error {
	declared := map[string]bool{}
	for _, function := range manifest.Functions {
		declared[function.Name] = true
		if other, taken := s.set.functions[function.Name]; taken && other.slot != s {
			return fmt.Errorf("it declares the function %s, and so does the plugin in the slot %s", function.Name, other.slot.Name())
		}
	}
	var missing []string
	for _, function := range s.founding.Functions {
		if !declared[function.Name] {
			missing = append(missing, function.Name)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	const mostNamed = 6
	if more := len(missing) - mostNamed; more > 0 {
		missing = append(missing[:mostNamed], fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("it is missing a function that scripts may call: %s", strings.Join(missing, ", "))
}

// checkComponents wants all that the slot had when the game began, and every node to pass the new declarations.
func (s *Slot) checkComponents(catalog *component.Catalog) error {
	for _, founding := range s.founding.Components {
		if catalog.Owner(founding.Name) == "" {
			return fmt.Errorf("it is missing the component %s", founding.Name)
		}
	}
	for node := range s.set.World.Subtree(world.Node{}) {
		record := s.set.World.Record(node)
		for _, held := range record.Components {
			if s.set.Catalog.Owner(held.Name) != s.Name() {
				continue
			}
			if _, err := catalog.Check(held.Name, held.Fields); err != nil {
				return fmt.Errorf("it refuses the node %s: %w", value.String(record.Name), err)
			}
		}
	}
	return nil
}

// checkSchedule tries the candidate's phases and Uses among the other slots'.
func (s *Slot) checkSchedule(candidate *process) error {
	own, waves := s.process, s.set.waves
	s.process, s.description = candidate, candidate.description
	defer func() { s.process, s.description, s.set.waves = own, own.description, waves }()
	return s.set.schedule()
}

// redeclare enters what a slot's plugin declares in place of an earlier manifest. It has passed admit.
func (s *Set) redeclare(slot *Slot, before *decl.Manifest) {
	for _, function := range before.Functions {
		delete(s.functions, function.Name)
	}
	s.Catalog.Remove(slot.Name())
	_ = cmp.Or(s.register(slot), s.schedule()) // Both were tried in admit.
	s.World.Rewatch()
	if !reflect.DeepEqual(shapeOf(before), shapeOf(slot.Manifest())) {
		s.Audience.Redeclared(slot.Name())
	}
}

// A shape is what a script process knows of a manifest, by name: all but the words for people.
type shape struct {
	functions  map[string]decl.Function
	components map[string][]decl.Field
}

func shapeOf(manifest *decl.Manifest) shape {
	found := shape{map[string]decl.Function{}, map[string][]decl.Field{}}
	for _, function := range manifest.Functions {
		function.Doc, function.Example, function.Params, function.Results = "", "", undocumented(function.Params), undocumented(function.Results)
		found.functions[function.Name] = function
	}
	for _, declared := range manifest.Components {
		found.components[declared.Name] = undocumented(declared.Fields)
	}
	return found
}

func undocumented(fields []decl.Field) []decl.Field {
	fields = slices.Clone(fields)
	for index := range fields {
		fields[index].Doc, fields[index].Type = "", undocumentedType(fields[index].Type)
	}
	return fields
}

func undocumentedType(kind decl.Type) decl.Type {
	kind.Fields, kind.Choices = undocumented(kind.Fields), slices.Clone(kind.Choices)
	for index, choice := range kind.Choices {
		kind.Choices[index] = undocumentedType(choice)
	}
	if kind.Item != nil {
		kind.Item = new(undocumentedType(*kind.Item))
	}
	return kind
}
