package tomledit

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Spell returns a value as TOML on one line.
func Spell(held value.Value) string {
	var parts []string
	switch held.Kind() {
	case value.KindBool:
		return strconv.FormatBool(held.Bool())
	case value.KindNumber:
		return spellNumber(held.Number())
	case value.KindList:
		for _, item := range held.Items() {
			parts = append(parts, Spell(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case value.KindTable:
		for key, inner := range held.Entries() {
			parts = append(parts, " "+spellPair(path{{key: key.Text()}}, inner))
		}
		if len(parts) == 0 {
			return "{}"
		}
		return "{" + strings.Join(parts, ",") + " }"
	default:
		text, _ := toml.Marshal(held.Text()) // Every string can be encoded.
		return string(text)
	}
}

func spellNumber(number float64) string {
	switch {
	case math.IsNaN(number), math.IsInf(number, 0):
		return strings.ToLower(strconv.FormatFloat(number, 'g', -1, 64))
	case math.Abs(number) >= 1<<53 || number != 0 && math.Abs(number) < 1e-6:
		return strconv.FormatFloat(number, 'e', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func spellKeys(at path) string {
	var keys toml.Key
	for _, each := range at {
		if each.item == 0 {
			keys = append(keys, each.key)
		}
	}
	return keys.String()
}

func spellPair(keys path, held value.Value) string {
	return spellKeys(keys) + " = " + Spell(held)
}

func isTableList(held value.Value) bool {
	return len(held.Items()) > 0 && !slices.ContainsFunc(held.Items(), func(item value.Value) bool { return item.Kind() != value.KindTable })
}

func takesHeader(held value.Value) bool {
	return held.Kind() == value.KindTable || isTableList(held)
}

// spellSections writes what takes a header. Each section follows an empty line.
func spellSections(at path, held value.Value) string {
	var pairs, sections strings.Builder
	if held.Kind() == value.KindList {
		for index, item := range held.Items() {
			sections.WriteString(spellSections(at.item(index), item))
		}
		return sections.String()
	}
	for key, inner := range held.Entries() {
		if takesHeader(inner) {
			sections.WriteString(spellSections(at.key(key.Text()), inner))
		} else {
			pairs.WriteString(spellPair(path{{key: key.Text()}}, inner) + "\n")
		}
	}
	header := "[" + spellKeys(at) + "]"
	if at[len(at)-1].item > 0 {
		header = "[" + header + "]"
	} else if pairs.Len() == 0 && sections.Len() > 0 {
		return sections.String()
	}
	return "\n" + header + "\n" + pairs.String() + sections.String()
}
