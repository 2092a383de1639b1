package decl_test

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func lampFields() []decl.Field {
	return []decl.Field{
		{Name: "watts", Type: decl.Number().Within(1, 200).In("W"), Default: value.Number(60)},
		{Name: "bulbCount", Type: decl.Integer(), Optional: true},
		{Name: "shade", Type: decl.Enum("paper", "glass"), Optional: true},
		{Name: "tint", Type: decl.Color(), Default: value.Vector(geom.V(1, 1, 1))},
		{Name: "timers", Type: decl.ListOf(decl.TableOf(decl.Field{Name: "hour", Type: decl.Integer()}).OrJust("hour")), Optional: true},
	}
}

func parse(t *testing.T, text string) value.Value {
	t.Helper()
	var parsed value.Value
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestCheckedValuesTakeTheirDeclaredForm(t *testing.T) {
	lamp, err := decl.Check(lampFields(), parse(t, `{"tint": [0, 0.5, 1], "timers": 7}`))
	if err != nil {
		t.Fatal(err)
	}
	if lamp.Get("tint").Vector() != geom.V(0, 0.5, 1) || lamp.Tables("timers")[0].Get("hour").Int() != 7 {
		t.Errorf("tint %s, timers %s", lamp.Get("tint"), lamp.Get("timers"))
	}
	if lamp.Has("watts") || lamp.Get("watts").Number() != 60 || !lamp.Get("shade").IsNil() {
		t.Error("a field that was left out does not read as its default")
	}
}

func TestARefusalNamesThePropertyTheValueAndWhatIsAccepted(t *testing.T) {
	for given, want := range map[string]struct {
		path  string
		words []string
	}{
		`{"bulbcount": 2}`:              {"bulbcount", []string{"`bulbcount = 2`", "did you mean `bulbCount`", "watts, bulbCount"}},
		`{"watts": 0}`:                  {"watts", []string{"`watts = 0`", "from 1 to 200 W"}},
		`{"watts": "60"}`:               {"watts", []string{`watts = "60"`, "a number"}},
		`{"bulbCount": 1.5}`:            {"bulbCount", []string{"1.5", "whole number"}},
		`{"shade": "glas"}`:             {"shade", []string{`"glas"`, "did you mean `glass`", "paper, glass"}},
		`{"tint": [255, 0, 0]}`:         {"tint", []string{"[255, 0, 0]", "from 0 to 1"}},
		`{"timers": [1, {"hour": []}]}`: {"timers/1/hour", []string{"`hour = []`"}},
		`{"timers": [{}]}`:              {"timers/0", []string{"`hour` is missing"}},
	} {
		_, err := decl.Check(lampFields(), parse(t, given))
		var refusal *decl.Refusal
		if !errors.As(err, &refusal) {
			t.Errorf("%s was accepted", given)
			continue
		}
		missing := slices.ContainsFunc(want.words, func(words string) bool { return !strings.Contains(refusal.Message, words) })
		if missing || strings.Join(refusal.Path, "/") != want.path {
			t.Errorf("%s: at %v, %s", given, refusal.Path, refusal)
		}
	}
}

func TestARangeIsDescribedInTheFewestWords(t *testing.T) {
	for want, described := range map[string]decl.Type{
		"0, or a number from 10 to 1000":  decl.OneOf(decl.Number().Within(0, 0), decl.Number().Within(10, 1000)),
		"a number":                        decl.Number(),
		"a number, in m":                  decl.Number().In("m"),
		"a whole number, 1 or more":       decl.Integer().Within(1, geom.MaxMagnitude),
		"a number, 0 s or less":           decl.Number().Within(-geom.MaxMagnitude, 0).In("s"),
		"a number from -π to π rad":       decl.Number().Within(-math.Pi, math.Pi).In("rad"),
		"x, y and z, each a number, in m": decl.Vector().In("m"),
		"x, y and z, each a number":       decl.Vector(),
		"60 Hz":                           decl.Integer().Within(60, 60).In("Hz"),
		"x, y and z, each 1":              decl.Vector().Within(1, 1),
	} {
		if got := described.Accepts(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNumbersThatWouldPoisonASolverAreRefused(t *testing.T) {
	push := decl.Function{Name: "push", Params: []decl.Field{{Name: "by", Type: decl.Number()}, {Name: "at", Type: decl.Vector()}}}
	fine := value.Vector(geom.Vec3{})
	if _, err := push.Bind([]value.Value{value.Number(1), fine}); err != nil {
		t.Fatal(err)
	}
	for _, bad := range []float64{math.NaN(), math.Inf(1), 1e54} {
		for _, arguments := range [][]value.Value{{value.Number(bad), fine}, {value.Number(1), value.Vector(geom.V(0, bad, 0))}} {
			if _, err := push.Bind(arguments); err == nil || !strings.HasPrefix(err.Error(), "push: ") || !strings.Contains(err.Error(), "within ±1e+18") {
				t.Errorf("%v gave %v", arguments, err)
			}
		}
	}
}

func TestReadingAnUndeclaredFieldPanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	decl.Read(lampFields(), value.Table()).Get("volts")
}

func TestAManifestSurvivesJSON(t *testing.T) {
	encoded, err := json.Marshal(decl.Manifest{Name: "lamp", Options: lampFields()})
	var manifest decl.Manifest
	if err := errors.Join(err, json.Unmarshal(encoded, &manifest), manifest.Validate()); err != nil {
		t.Fatal(err)
	}
	if tint := manifest.Options[3].Default; tint.Vector() != geom.V(1, 1, 1) {
		t.Errorf("the default tint is %s", tint)
	}
}

func TestANonsensicalManifestIsRefused(t *testing.T) {
	option := func(field decl.Field) decl.Manifest { return decl.Manifest{Name: "x", Options: []decl.Field{field}} }
	for want, manifest := range map[string]decl.Manifest{
		"no name":        {},
		"Lua can spell":  {Name: "x", Functions: []decl.Function{{Name: "a.b.c"}}},
		"declared twice": {Name: "x", Components: []decl.Component{{Name: "A"}, {Name: "A"}}},
		"its items":      option(decl.Field{Name: "a", Type: decl.Type{Kind: decl.KindList}}),
		"the default":    option(decl.Field{Name: "a", Type: decl.Bool(), Default: value.Number(1)}),
	} {
		if err := manifest.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
