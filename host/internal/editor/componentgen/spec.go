// Package componentgen is the Component Generator without its window: it checks a form, turns it into Go, and writes
// that into a plugin.
package componentgen

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The limits of a form.
const (
	MostFields  = 64
	longestText = 400
)

var (
	componentName = regexp.MustCompile(`^[A-Z][A-Za-z0-9]{0,39}$`)
	fieldName     = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,39}$`)
)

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

// Types returns those that a field can have.
func Types() []decl.Kind {
	return []decl.Kind{decl.KindNumber, decl.KindInteger, decl.KindBool, decl.KindString, decl.KindVector, decl.KindColor, decl.KindEnum, decl.KindPath}
}

// Spec is the form, as it was typed.
type Spec struct {
	Name    string       `json:"name"`
	Doc     string       `json:"doc,omitempty"`
	Storage decl.Storage `json:"storage"`
	Phase   Phase        `json:"phase"`
	Fields  []Field      `json:"fields,omitempty"`
}

// Field is one row of the form.
type Field struct {
	Name string    `json:"name"`
	Type decl.Kind `json:"type"`
	// Default may be empty. That of an enum is its choices between bars, of which the first is the default.
	Default string `json:"default,omitempty"`
}

// Example is what an empty Default stands for, or for an enum how one is written.
func (f Field) Example() string {
	return map[decl.Kind]string{
		decl.KindNumber: "0", decl.KindInteger: "0", decl.KindBool: "false", decl.KindVector: "0, 0, 0", decl.KindColor: "1, 1, 1", decl.KindEnum: "idle|busy",
	}[f.Type]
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

func (f Field) declare() (decl.Field, error) {
	declared := decl.Field{Name: f.Name, Type: decl.Type{Kind: f.Type}}
	if !fieldName.MatchString(f.Name) {
		return declared, fmt.Errorf("%.50q cannot name a field; it takes a letter and up to 39 more letters, digits or underscores", f.Name)
	}
	if spans, _ := assist.Highlight(nil, f.Name, assist.State{}); spans[0].Class == assist.Keyword || f.Name == "node" || f.Name == "valid" {
		return declared, fmt.Errorf("scripts could not reach a field named %q, since the word has a meaning there already", f.Name)
	}
	if err := checkText(f.Default); err != nil {
		return declared, fmt.Errorf("the default: %w", err)
	}
	typed := cmp.Or(strings.TrimSpace(f.Default), f.Example())
	var err error
	switch f.Type {
	case decl.KindNumber, decl.KindInteger:
		var number float64
		number, err = parseNumber(typed)
		declared.Default = value.Number(number)
	case decl.KindBool:
		if declared.Default = value.Bool(typed == "true"); typed != "true" && typed != "false" {
			err = fmt.Errorf("%q is neither true nor false", typed)
		}
	case decl.KindString:
		declared.Default = value.String(f.Default)
	case decl.KindPath:
		if declared.Optional = typed == ""; typed != "" {
			declared.Default = value.String(typed)
		}
	case decl.KindColor:
		declared.Type = decl.Color()
		fallthrough
	case decl.KindVector:
		declared.Default, err = parseVector(typed)
	case decl.KindEnum:
		declared.Type.Names, err = parseChoices(f.Default)
		declared.Default = value.String(declared.Type.Names[0])
	default:
		err = fmt.Errorf("%.50q is not a type; it takes one of %v", f.Type, Types())
	}
	return declared, err
}

func parseNumber(typed string) (float64, error) {
	number, err := strconv.ParseFloat(typed, 64)
	if err != nil || !geom.Sane(number) {
		return 0, fmt.Errorf("%q is not a number that a field can hold", typed)
	}
	return number, nil
}

func parseVector(typed string) (value.Value, error) {
	parts := strings.Fields(strings.ReplaceAll(typed, ",", " "))
	if len(parts) != 3 {
		return value.Value{}, fmt.Errorf("%q is not three numbers, such as 0, 1, 0", typed)
	}
	var numbers [3]float64
	for axis, part := range parts {
		var err error
		if numbers[axis], err = parseNumber(part); err != nil {
			return value.Value{}, err
		}
	}
	return value.Vector(geom.V(numbers[0], numbers[1], numbers[2])), nil
}

func parseChoices(typed string) ([]string, error) {
	names := strings.Split(typed, "|")
	for index := range names {
		if names[index] = strings.TrimSpace(names[index]); names[index] == "" || slices.Contains(names[:index], names[index]) {
			return names, errors.New("an enum takes different choices between bars, such as idle|busy")
		}
	}
	return names, nil
}
