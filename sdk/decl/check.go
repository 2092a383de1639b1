package decl

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Check tests a table against its fields; nil counts as an empty table. The
// error is a [*Refusal]. In the result every value has its declared form: a
// list of three numbers has become a vector, one item a list of one.
func Check(fields []Field, given value.Value) (Values, error) {
	if given.IsNil() {
		given = value.Table()
	}
	checked, err := TableOf(fields...).Check("options", given)
	return Values{fields, checked}, err
}

// Check tests one value, which messages call name. The error is a [*Refusal].
func (t Type) Check(name string, given value.Value) (value.Value, error) {
	checked, refusal := t.check(name, given)
	if refusal != nil {
		return value.Value{}, refusal
	}
	return checked, nil
}

// Bind tests the arguments of a call, given in order, one for each parameter.
// It rewrites them in their declared form, and the result keeps the slice. The
// error names the function and wraps a [*Refusal].
func (f *Function) Bind(arguments []value.Value) (Values, error) {
	if len(arguments) > len(f.Params) {
		message := fmt.Sprintf("got %d arguments; it takes %s", len(arguments), listNames(fieldNames(f.Params)))
		return Values{}, fmt.Errorf("%s: %w", f.Name, &Refusal{Message: message})
	}
	for index := range f.Params {
		var refusal *Refusal
		if index < len(arguments) {
			arguments[index], refusal = f.Params[index].check(arguments[index])
		} else {
			_, refusal = f.Params[index].check(value.Value{})
		}
		if refusal != nil {
			return Values{}, fmt.Errorf("%s: %w", f.Name, refusal)
		}
	}
	return Values{f.Params, value.List(arguments...)}, nil
}

func (f *Field) check(given value.Value) (value.Value, *Refusal) {
	if given.IsNil() {
		if f.Required() {
			return given, &Refusal{Message: fmt.Sprintf("`%s` is missing; it takes %s", f.Name, f.Type.Accepts())}
		}
		return given, nil
	}
	checked, refusal := f.Type.check(f.Name, given)
	return checked, refusal.under(f.Name)
}

func (t *Type) check(name string, given value.Value) (value.Value, *Refusal) {
	accepted := false
	switch t.Kind {
	case KindBool:
		accepted = given.Kind() == value.KindBool
	case KindNumber, KindInteger:
		number := given.Number()
		accepted = given.Kind() == value.KindNumber && t.holds(number) && (t.Kind == KindNumber || number == math.Trunc(number))
	case KindString, KindPath:
		accepted = given.Kind() == value.KindString
	case KindEnum:
		accepted = given.Kind() == value.KindString && slices.Contains(t.Names, given.Text())
	case KindVector, KindColor:
		if vector, ok := asVector(given); ok && t.holds(vector.X) && t.holds(vector.Y) && t.holds(vector.Z) {
			return value.Vector(vector), nil
		}
	case KindNode:
		accepted = given.Kind() == value.KindNode
	case KindList:
		return t.checkList(name, given)
	case KindTable:
		return t.checkTable(name, given)
	case KindCallback:
		accepted = given.Kind() == value.KindFunction
	case KindOneOf:
		return t.checkChoices(name, given)
	case KindData:
		accepted = true
	}
	if !accepted {
		return given, t.refuse(name, given)
	}
	return given, nil
}

// checkChoices prefers a refusal that points inside the value, since that choice had its form.
func (t *Type) checkChoices(name string, given value.Value) (value.Value, *Refusal) {
	var best *Refusal
	for index := range t.Choices {
		checked, refusal := t.Choices[index].check(name, given)
		if refusal == nil {
			return checked, nil
		}
		if best == nil && len(refusal.Path) > 0 {
			best = refusal
		}
	}
	if best == nil {
		best = t.refuse(name, given)
	}
	return given, best
}

func (t *Type) holds(number float64) bool {
	if t.Range == nil {
		return geom.Sane(number)
	}
	return number >= t.Range.Min && number <= t.Range.Max
}

func asVector(given value.Value) (geom.Vec3, bool) {
	var parts [3]value.Value
	switch {
	case given.Kind() == value.KindVector:
		return given.Vector(), true
	case given.Kind() == value.KindList && given.Len() == 3:
		copy(parts[:], given.Items())
	case given.Kind() == value.KindTable && given.Len() == 3:
		parts = [3]value.Value{given.Get("x"), given.Get("y"), given.Get("z")}
	}
	for _, part := range parts {
		if part.Kind() != value.KindNumber {
			return geom.Vec3{}, false
		}
	}
	return geom.V(parts[0].Number(), parts[1].Number(), parts[2].Number()), true
}

// isEmpty covers Lua's {}, which is an empty list and an empty table at once.
func isEmpty(given value.Value) bool {
	return (given.Kind() == value.KindList || given.Kind() == value.KindTable) && given.Len() == 0
}

func (t *Type) checkList(name string, given value.Value) (value.Value, *Refusal) {
	if isEmpty(given) {
		return value.List(), nil
	}
	if given.Kind() != value.KindList {
		item, refusal := t.Item.check(name, given)
		if refusal != nil && t.Item.Kind != KindTable {
			refusal = t.refuse(name, given)
		}
		return value.List(item), refusal
	}
	items := make([]value.Value, given.Len())
	for index, item := range given.Items() {
		checked, refusal := t.Item.check(name, item)
		if refusal != nil {
			return given, refusal.under(strconv.Itoa(index))
		}
		items[index] = checked
	}
	return value.List(items...), nil
}

func (t *Type) checkTable(name string, given value.Value) (value.Value, *Refusal) {
	switch {
	case isEmpty(given), given.Kind() == value.KindTable:
	case t.Shorthand != "":
		given = value.Table(value.Named(t.Shorthand, given))
	default:
		return given, t.refuse(name, given)
	}
	entries := make([]value.Entry, 0, given.Len())
	for key, held := range given.Entries() {
		field := findField(t.Fields, key.Text())
		if field == nil {
			return given, t.refuseKey(key, held)
		}
		checked, refusal := field.check(held)
		if refusal != nil {
			return given, refusal
		}
		entries = append(entries, value.Entry{Key: key, Value: checked})
	}
	for index := range t.Fields {
		if field := &t.Fields[index]; field.Required() && given.Get(field.Name).IsNil() {
			return field.check(value.Value{})
		}
	}
	return value.Table(entries...), nil
}

func listNames(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}
