package component

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Camera returns the declaration of the component that a scene is seen through.
func Camera() decl.Component {
	return decl.Component{Name: CameraName, Doc: "Looks along the node's -Z.", Fields: api.CameraFields()}
}

// ViewCamera returns a Camera's lens, at the origin. The caller places it.
func ViewCamera(camera decl.Values) view.Camera {
	lens := view.DefaultCamera()
	lens.FovY = camera.Get("fovY").Number()
	lens.Near = camera.Get("near").Number()
	lens.Far = camera.Get("far").Number()
	if camera.Get("projection").Text() == "orthographic" {
		lens.OrthoHeight = camera.Get("orthoHeight").Number()
	}
	// These are in the order of view.Omission.
	for bit, name := range [...]string{"post", "shadows", "sky", "terrain", "fog"} {
		if !camera.Get(name).Bool() {
			lens.Omits |= 1 << bit
		}
	}
	return lens
}

// HiddenLayers returns a bit for each layer that a Camera does not see, given the project's layers beside "Default".
func HiddenLayers(camera decl.Values, layers []string) (hidden uint32, err error) {
	mask := camera.Get("cullMask")
	seen := uint32(mask.Number())
	for _, name := range mask.Items() {
		all := append([]string{protocol.DefaultLayer}, layers...)
		if _, refusal := decl.Enum(all...).Check("cullMask", name); refusal != nil {
			err = fmt.Errorf("a Camera's %w", refusal)
			continue
		}
		seen |= 1 << slices.Index(all, name.Text())
	}
	return ^seen, err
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
