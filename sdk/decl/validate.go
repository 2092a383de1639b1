package decl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
)

var (
	identifier   = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	functionName = regexp.MustCompile(`^(node:|[A-Za-z_][A-Za-z0-9_]*\.)?[A-Za-z_][A-Za-z0-9_]*$`)
)

// Validate checks that the manifest makes sense: names that Lua can spell and
// that differ, complete types, and defaults that their own types accept. It
// rewrites each default in its declared form, which JSON does not keep.
func (m *Manifest) Validate() error {
	if m.Name == "" {
		return errors.New("the manifest has no name")
	}
	if err := validateData(m.Options); err != nil {
		return fmt.Errorf("options: %w", err)
	}
	components := map[string]bool{}
	for _, component := range m.Components {
		if err := errors.Join(claim(components, component.Name, identifier), validateData(component.Fields), component.Storage.validate()); err != nil {
			return fmt.Errorf("component %q: %w", component.Name, err)
		}
	}
	functions := map[string]bool{}
	for _, function := range m.Functions {
		if err := errors.Join(claim(functions, function.Name, functionName), function.validate()); err != nil {
			return fmt.Errorf("function %q: %w", function.Name, err)
		}
	}
	return validateLacks(m.Lacks)
}

func (f *Function) validate() error {
	if _, isMethod := f.Method(); isMethod && (len(f.Params) == 0 || f.Params[0].Type.Kind != KindNode || !f.Params[0].Required()) {
		return errors.New("a method's first parameter must be a node that is required")
	}
	if f.ReadOnly {
		return errors.Join(validateData(f.Params), validateData(f.Results))
	}
	return errors.Join(validateFields(f.Params), validateData(f.Results))
}

// validateData is validateFields where no callback can be.
func validateData(fields []Field) error {
	for index := range fields {
		if fields[index].Type.hasCallback() {
			return fmt.Errorf("%s: only the arguments of a function that is not read-only can hold a callback", fields[index].Name)
		}
	}
	return validateFields(fields)
}

func (t Type) hasCallback() bool {
	return t.Kind == KindCallback || t.Item != nil && t.Item.hasCallback() || slices.ContainsFunc(t.Choices, Type.hasCallback) ||
		slices.ContainsFunc(t.Fields, func(field Field) bool { return field.Type.hasCallback() })
}

func claim(taken map[string]bool, name string, form *regexp.Regexp) error {
	if !form.MatchString(name) {
		return fmt.Errorf("%q is not a name that Lua can spell", name)
	}
	if taken[name] {
		return fmt.Errorf("%q is declared twice", name)
	}
	taken[name] = true
	return nil
}

func validateFields(fields []Field) error {
	names := map[string]bool{}
	for index := range fields {
		field := &fields[index]
		if err := claim(names, field.Name, identifier); err != nil {
			return err
		}
		if err := field.Type.validate(); err != nil {
			return fmt.Errorf("%s: %w", field.Name, err)
		}
		if err := field.validateSpellings(names); err != nil {
			return fmt.Errorf("%s: %w", field.Name, err)
		}
		if field.Default.IsNil() {
			continue
		}
		checked, err := field.Type.Check(field.Name, field.Default)
		if err != nil {
			return fmt.Errorf("the default %w", err)
		}
		field.Default = checked
	}
	return nil
}

func (f *Field) validateSpellings(taken map[string]bool) error {
	values := slices.Clone(f.Codes)
	for _, alias := range f.Aliases {
		if err := claim(taken, alias.Name, identifier); err != nil {
			return err
		}
		hasAxes := f.Type.Kind == KindVector || f.Type.Kind == KindColor
		if alias.Axis != "" && (!hasAxes || !slices.Contains([]string{"x", "y", "z"}, alias.Axis)) {
			return fmt.Errorf("the alias %q has the axis %q; it takes x, y or z of a vector or a colour", alias.Name, alias.Axis)
		}
		if alias.On != "" || alias.Off != "" {
			values = append(values, alias.On, alias.Off)
		}
	}
	for _, name := range values {
		if f.Type.Kind != KindEnum || !slices.Contains(f.Type.Names, name) {
			return fmt.Errorf("an alias or a code names %q, which is not a value of the field's enum", name)
		}
	}
	return nil
}

func (t *Type) validate() error {
	if t.Range != nil && !(t.Range.Min <= t.Range.Max) {
		return fmt.Errorf("the range from %v to %v is empty", t.Range.Min, t.Range.Max)
	}
	switch t.Kind {
	case KindBool, KindNumber, KindInteger, KindString, KindPath, KindVector, KindColor, KindNode, KindData, KindCallback:
		return nil
	case KindOneOf:
		if len(t.Choices) == 0 {
			return errors.New("a choice of types needs at least one")
		}
		for index := range t.Choices {
			if err := t.Choices[index].validate(); err != nil {
				return err
			}
		}
		return nil
	case KindEnum:
		if len(t.Names) == 0 {
			return errors.New("an enum needs at least one name")
		}
		return nil
	case KindList:
		if t.Item == nil {
			return errors.New("a list needs the type of its items")
		}
		return t.Item.validate()
	case KindTable:
		if t.Shorthand != "" && findField(t.Fields, t.Shorthand) == nil {
			return fmt.Errorf("the shorthand %q is not one of the table's fields", t.Shorthand)
		}
		return validateFields(t.Fields)
	default:
		return fmt.Errorf("%q is not a kind of type", t.Kind)
	}
}
