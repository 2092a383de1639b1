package decl

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Refusal says why a value was not accepted.
type Refusal struct {
	// Path leads from the value that was checked to the part at fault, by table
	// keys and list indices from 0. A loader turns it into a line number.
	Path []string
	// Message names the property, the value it got and what it accepts.
	Message string
}

// Error returns the message.
func (r *Refusal) Error() string {
	return r.Message
}

func (r *Refusal) under(step string) *Refusal {
	if r != nil {
		r.Path = append([]string{step}, r.Path...)
	}
	return r
}

func (t *Type) refuse(name string, given value.Value) *Refusal {
	hint := ""
	if t.Kind == KindEnum {
		hint = DidYouMean(given.Text(), t.Names)
	}
	if t.isOpen() && isImmense(given) {
		hint = fmt.Sprintf(" (a number must be finite, and within ±%s)", value.Number(geom.MaxMagnitude))
	}
	return &Refusal{Message: fmt.Sprintf("`%s = %s` is not accepted%s; it takes %s", name, given, hint, t.Accepts())}
}

// isOpen reports whether the type takes numbers up to the size that none may pass, which [Type.Accepts] leaves unsaid.
func (t Type) isOpen() bool {
	switch t.Kind {
	case KindNumber, KindInteger, KindVector:
		return t.Range == nil || t.Range.Min == -geom.MaxMagnitude || t.Range.Max == geom.MaxMagnitude
	case KindList:
		return t.Item.isOpen()
	default:
		return slices.ContainsFunc(t.Choices, Type.isOpen)
	}
}

func isImmense(given value.Value) bool {
	vector, _ := asVector(given)
	return !geom.Sane(given.Number()) || !vector.Sane()
}

func (t *Type) refuseKey(key, held value.Value) *Refusal {
	names := fieldNames(t.Fields)
	if key.Kind() != value.KindString {
		return &Refusal{Message: fmt.Sprintf("the entry %s has no name; the keys are %s", held, listNames(names))}
	}
	spelled := strings.Trim(key.String(), `"`)
	hint := DidYouMean(key.Text(), names)
	return &Refusal{
		Path:    []string{key.Text()},
		Message: fmt.Sprintf("`%s = %s` has an unknown key%s; the keys are %s", spelled, held, hint, listNames(names)),
	}
}

// Accepts describes the type for a message, as in "a number from 0 to 1".
func (t Type) Accepts() string {
	switch t.Kind {
	case KindBool:
		return "true or false"
	case KindNumber:
		return t.quantity("a number")
	case KindInteger:
		return t.quantity("a whole number")
	case KindString:
		return "a string"
	case KindPath:
		return "a path in the project"
	case KindEnum:
		return listNames(t.Names)
	case KindVector:
		return "x, y and z, each " + cmp.Or(t.span(), t.quantity("a number"))
	case KindColor:
		return "red, green and blue, each " + cmp.Or(t.span(), t.quantity("a number"))
	case KindNode:
		return "a node"
	case KindCallback:
		return "a function"
	case KindOneOf:
		choices := make([]string, len(t.Choices))
		for index := range t.Choices {
			choices[index] = t.Choices[index].Accepts()
		}
		return strings.Join(choices, ", or ")
	case KindList:
		return "a list, each item " + t.Item.Accepts()
	case KindTable:
		return "a table with the keys " + listNames(fieldNames(t.Fields))
	default:
		return "plain data"
	}
}

// quantity describes a number of the type. One that has a single value is just that value.
func (t *Type) quantity(noun string) string {
	switch span := t.span(); {
	case span == "" && t.Units != "":
		return noun + ", in " + t.Units
	case span == "":
		return noun
	case t.Range.Min == t.Range.Max:
		return span
	case strings.HasPrefix(span, "from "):
		return noun + " " + span
	default:
		return noun + ", " + span
	}
}

// span describes the range with its units, and is "" for any number.
func (t *Type) span() string {
	if t.Range == nil {
		return ""
	}
	least, most := bound(t.Range.Min), bound(t.Range.Max)
	units := strings.TrimRight(" "+t.Units, " ")
	switch below, above := t.Range.Min == -geom.MaxMagnitude, t.Range.Max == geom.MaxMagnitude; {
	case t.Range.Min == t.Range.Max:
		return least + units
	case below && above:
		return ""
	case above:
		return least + units + " or more"
	case below:
		return most + units + " or less"
	default:
		return "from " + least + " to " + most + units
	}
}

func bound(number float64) string {
	switch number {
	case math.Pi:
		return "π"
	case -math.Pi:
		return "-π"
	case 1 << 53:
		return "2^53"
	case -1 << 53:
		return "-2^53"
	default:
		return value.Number(number).String()
	}
}

// longestTypo keeps the search for a near name cheap on hostile input.
const longestTypo = 64

// DidYouMean returns " (did you mean `name`?)" for the candidate that is
// nearest to a mistyped word, or "" when none is near.
func DidYouMean(typed string, candidates []string) string {
	if typed == "" || len(typed) > longestTypo {
		return ""
	}
	typed = strings.ToLower(typed)
	best := ""
	bestDistance := longestTypo
	for _, candidate := range candidates {
		folded := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(typed, folded)
		near := distance <= (len(typed)+2)/3 && distance < len(typed)
		sameStart := len(typed) >= 3 && strings.HasPrefix(folded, typed[:3])
		if (near || sameStart) && distance < bestDistance {
			best = candidate
			bestDistance = distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean `%s`?)", best)
}
