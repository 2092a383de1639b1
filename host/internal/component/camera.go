package component

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Camera returns the declaration of the component that a scene is seen through.
func Camera() decl.Component {
	lens := view.DefaultCamera()
	return decl.Component{
		Name: CameraName,
		Doc:  "Looks along the node's -Z.",
		Fields: []decl.Field{
			number("fovY", decl.Number().Within(0.001, 3.14).In("radians"), lens.FovY, "The vertical field of view."),
			number("near", decl.Number().Within(0.001, 1000).In("m"), lens.Near, "The least depth that is drawn."),
			number("far", decl.Number().Within(0.01, 1e15).In("m"), lens.Far, "The greatest depth that is drawn."),
			{Name: "active", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether the picture is taken from here. If no camera says so, the first one is used."},
		},
	}
}

// ViewCamera returns a Camera's lens, at the origin. The caller places it.
func ViewCamera(camera decl.Values) view.Camera {
	lens := view.DefaultCamera()
	lens.FovY = camera.Get("fovY").Number()
	lens.Near = camera.Get("near").Number()
	lens.Far = camera.Get("far").Number()
	return lens
}

func checkCamera(camera decl.Values) error {
	return checkOrder(camera, "near", "far")
}

// checkOrder refuses a pair of numbers unless the first is below the second.
func checkOrder(values decl.Values, lower, upper string) error {
	if values.Get(lower).Number() < values.Get(upper).Number() {
		return nil
	}
	blamed := upper
	if !values.Has(upper) {
		blamed = lower
	}
	return &decl.Refusal{
		Path:    []string{blamed},
		Message: fmt.Sprintf("`%s = %s` must be less than `%s = %s`", lower, values.Get(lower), upper, values.Get(upper)),
	}
}

func number(name string, accepted decl.Type, preset float64, doc string) decl.Field {
	return decl.Field{Name: name, Type: accepted, Default: value.Number(preset), Doc: doc}
}
