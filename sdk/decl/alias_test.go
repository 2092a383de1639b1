package decl_test

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

func TestAnAliasMustSuitItsField(t *testing.T) {
	mode := decl.Enum("on", "off")
	for want, field := range map[string]decl.Field{
		"declared twice":  {Type: mode, Aliases: []decl.Alias{{Name: "mode"}}},
		`the axis "x"`:    {Type: mode, Aliases: []decl.Alias{{Name: "wide", Axis: "x"}}},
		`the axis "w"`:    {Type: decl.Vector(), Aliases: []decl.Alias{{Name: "wide", Axis: "w"}}},
		`names "idle"`:    {Type: mode, Aliases: []decl.Alias{{Name: "lit", On: "on", Off: "idle"}}},
		`names "standby"`: {Type: mode, Codes: []string{"off", "standby"}},
	} {
		field.Name = "mode"
		manifest := decl.Manifest{Name: "lamp", Components: []decl.Component{{Name: "Lamp", Fields: []decl.Field{field}}}}
		if err := manifest.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want an error with %q", field, err, want)
		}
	}
}
