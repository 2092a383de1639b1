package component

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func check(t *testing.T, name, fields string) (decl.Values, error) {
	t.Helper()
	var given value.Value
	if err := given.UnmarshalJSON([]byte(fields)); err != nil {
		t.Fatal(err)
	}
	return NewCatalog().Check(name, given)
}

func mustCheck(t *testing.T, name, fields string) decl.Values {
	t.Helper()
	values, err := check(t, name, fields)
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func TestTheDefaultsAreTheRenderers(t *testing.T) {
	manifest := decl.Manifest{Name: "host", Components: []decl.Component{Mesh(), Camera(), Light()}}
	if err := manifest.Validate(); err != nil {
		t.Error(err)
	}
	if got := ViewLight(mustCheck(t, LightName, "{}")); got != view.DefaultLight() {
		t.Errorf("got %+v", got)
	}
	if got := ViewCamera(mustCheck(t, CameraName, "{}")); got != view.DefaultCamera() {
		t.Errorf("got %+v", got)
	}
	if got := mustCheck(t, LightName, "{}").Get("colorG").Number(); got != 0.98 {
		t.Errorf("colorG is %v, want 0.98", got)
	}
}

func TestEveryLightFieldChangesTheView(t *testing.T) {
	seen := map[view.Light]string{view.DefaultLight(): "the default"}
	for _, field := range Light().Fields {
		changed := value.Number(0.5)
		switch field.Type.Kind {
		case decl.KindBool:
			changed = value.Bool(!field.Default.Bool())
		case decl.KindInteger:
			changed = value.Number(8)
		default:
		}
		light := ViewLight(mustCheck(t, LightName, fmt.Sprintf(`{%q: %s}`, field.Name, changed)))
		if other, same := seen[light]; same {
			t.Errorf("setting %s gives the same light as %s", field.Name, other)
		}
		seen[light] = field.Name
	}
}

func TestMeshAndCameraFieldsReachTheView(t *testing.T) {
	instance := ViewInstance(mustCheck(t, MeshName, `{"primitive": "cylinder", "color": [1, 0.5, 0], "castShadow": false}`))
	if want := (view.Instance{Transform: geom.Identity(), Mesh: view.Cylinder, Color: view.Color{R: 1, G: 0.5}}); instance != want {
		t.Errorf("got %+v, want %+v", instance, want)
	}
	camera := ViewCamera(mustCheck(t, CameraName, `{"fovY": 1, "near": 2, "far": 3}`))
	if want := (view.Camera{Rotation: geom.NoRotation(), FovY: 1, Near: 2, Far: 3}); camera != want {
		t.Errorf("got %+v, want %+v", camera, want)
	}
}

func TestFieldsThatCannotBeDrawnAreRefused(t *testing.T) {
	for _, test := range [][3]string{
		{"Camera", `{"fovY": 60}`, "from 0.001 to 3.14 radians"},
		{"Camera", `{"near": 5, "far": 5}`, "`near = 5` must be less than `far = 5`"},
		{"Light", `{"fog": true, "fogStart": 300}`, "`fogStart = 300` must be less than `fogEnd = 200`"},
		{"Mesh", `{"color": [255, 0, 0]}`, "each from 0 to 1"},
		{"mesh", `{}`, "did you mean `Mesh`"},
	} {
		if _, err := check(t, test[0], test[1]); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%s %s: got %v, want %q", test[0], test[1], err, test[2])
		}
	}
}

func TestANameIsDeclaredOnce(t *testing.T) {
	catalog := NewCatalog()
	if err := catalog.Add("wind", []decl.Component{{Name: "Sail"}}); err != nil || catalog.Owner("Sail") != "wind" {
		t.Fatalf("got %v and the owner %q", err, catalog.Owner("Sail"))
	}
	for name, want := range map[string]string{"Mesh": "by the host and by air", "Sail": "by wind and by air", "Kite": "twice by air"} {
		err := catalog.Add("air", []decl.Component{{Name: "Kite"}, {Name: name}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, found := catalog.Lookup("Kite"); found {
		t.Error("a refused plugin left a component behind")
	}
}
