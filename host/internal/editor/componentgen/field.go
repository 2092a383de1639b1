package componentgen

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

var fieldName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,39}$`)

// ItemTypes returns those that a list's items can have.
func ItemTypes() []decl.Kind {
	return []decl.Kind{
		decl.KindNumber, decl.KindInteger, decl.KindBool, decl.KindString, decl.KindVector, decl.KindColor, decl.KindEnum, decl.KindPath, decl.KindNode,
	}
}

// Types returns those that a field can have.
func Types() []decl.Kind { return append(ItemTypes(), decl.KindList, decl.KindData) }

// Field is one row of the form.
type Field struct {
	Name string    `json:"name"`
	Type decl.Kind `json:"type"`
	// Item is the type of a list's items, and "" for any other field.
	Item decl.Kind `json:"item,omitempty"`
	// Default may be empty. That of a list is its items between bars. That of an enum, or a list of
	// them, is its choices between bars: the enum starts as the first, and the list starts empty.
	Default string `json:"default,omitempty"`
}

// leaf is the type of the field, or of its items.
func (f Field) leaf() decl.Kind { return cmp.Or(f.Item, f.Type) }

// TakesDefault is false for a field that always starts empty.
func (f Field) TakesDefault() bool { return f.leaf() != decl.KindNode && f.leaf() != decl.KindData }

// Example is what an empty Default stands for, or for an enum or a list how one is written.
func (f Field) Example() string {
	if f.Type == decl.KindList && f.Item != decl.KindEnum && f.TakesDefault() {
		return "item|item"
	}
	return map[decl.Kind]string{
		decl.KindNumber: "0", decl.KindInteger: "0", decl.KindBool: "false", decl.KindVector: "0, 0, 0", decl.KindColor: "1, 1, 1", decl.KindEnum: "idle|busy",
	}[f.leaf()]
}

func (f Field) check() error {
	if !fieldName.MatchString(f.Name) {
		return fmt.Errorf("%.50q cannot name a field; it takes a letter and up to 39 more letters, digits or underscores", f.Name)
	}
	switch {
	case syntax.IsKeyword(f.Name) || f.Name == "node" || f.Name == "valid":
		return fmt.Errorf("scripts could not reach a field named %q, since the word has a meaning there already", f.Name)
	case !slices.Contains(Types(), f.Type):
		return fmt.Errorf("%.50q is not a type; it takes one of %v", f.Type, Types())
	case f.Type == decl.KindList && !slices.Contains(ItemTypes(), f.Item):
		return fmt.Errorf("a list cannot hold %.50q; it takes one of %v", f.Item, ItemTypes())
	case f.Type != decl.KindList && f.Item != "":
		return fmt.Errorf("only a list has items, and this is of the type %s", f.Type)
	case f.Default != "" && !f.TakesDefault():
		return fmt.Errorf("the type %s takes no default", f.leaf())
	}
	if err := checkText(f.Default); err != nil {
		return fmt.Errorf("the default: %w", err)
	}
	return nil
}

func (f Field) declare() (declared decl.Field, err error) {
	if err := f.check(); err != nil {
		return declared, err
	}
	declared = decl.Field{Name: f.Name, Type: decl.Type{Kind: f.leaf()}}
	switch f.leaf() {
	case decl.KindColor:
		declared.Type = decl.Color()
	case decl.KindNode:
		declared.Type = decl.OneOf(decl.Node(), decl.String())
	case decl.KindEnum:
		if declared.Type.Names, err = parseChoices(f.Default); err != nil {
			return declared, err
		}
	}
	switch typed := cmp.Or(strings.TrimSpace(f.Default), f.Example()); {
	case f.Type == decl.KindList:
		declared.Type = decl.ListOf(declared.Type)
		declared.Default, err = f.parseItems()
	case f.Type == decl.KindEnum:
		declared.Default = value.String(declared.Type.Names[0])
	case f.Type == decl.KindString:
		declared.Default = value.String(f.Default)
	case typed == "":
		declared.Optional = true
	default:
		declared.Default, err = parseValue(f.Type, typed)
	}
	return declared, err
}

func (f Field) parseItems() (value.Value, error) {
	if f.Item == decl.KindEnum || strings.TrimSpace(f.Default) == "" {
		return value.List(), nil
	}
	var items []value.Value
	for typed := range strings.SplitSeq(f.Default, "|") {
		item, err := parseValue(f.Item, strings.TrimSpace(typed))
		if err != nil {
			return item, fmt.Errorf("item %d: %w", len(items)+1, err)
		}
		items = append(items, item)
	}
	return value.List(items...), nil
}

func parseValue(kind decl.Kind, typed string) (value.Value, error) {
	switch kind {
	case decl.KindNumber, decl.KindInteger:
		number, err := parseNumber(typed)
		return value.Number(number), err
	case decl.KindVector, decl.KindColor:
		return parseVector(typed)
	case decl.KindBool:
		if typed != "true" && typed != "false" {
			return value.Value{}, fmt.Errorf("%q is neither true nor false", typed)
		}
		return value.Bool(typed == "true"), nil
	}
	return value.String(typed), nil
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
