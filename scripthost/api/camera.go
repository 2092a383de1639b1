package api

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// CameraFields declares the Camera component, which are also the options of `setCamera`.
func CameraFields() []decl.Field {
	side := decl.Integer().Within(8, 4096).In("pixels")
	flag := func(name string, standard bool, doc string) decl.Field {
		return preset(name, decl.Bool(), value.Bool(standard), doc)
	}
	return []decl.Field{
		{Name: "fovY", Type: decl.Number().Within(0.001, 3.14).In("radians"), Default: value.Number(math.Pi / 3), Doc: "The vertical field of view."},
		{Name: "near", Type: decl.Number().Within(0.001, 1000).In("m"), Default: value.Number(0.05), Doc: "The least depth that is drawn."},
		{Name: "far", Type: decl.Number().Within(0.01, 1e15).In("m"), Default: value.Number(300e3), Doc: "The greatest depth that is drawn."},
		flag("active", false, "Whether the picture is taken from here; setting it clears it on every other camera. If none has it, the first is used."),
		{Name: "projection", Type: decl.Enum("perspective", "orthographic"), Default: value.String("perspective"), Doc: "Whether things shrink with distance."},
		{Name: "orthoHeight", Type: decl.Number().Within(0.001, 1e9).In("m"), Default: value.Number(10), Doc: "How much an orthographic camera sees, from top to bottom."},
		{Name: "target", Type: decl.String(), Default: value.String(""), Doc: "A name: the camera draws to the texture \"rt:NAME\", and not to the window. \"\" is none."},
		{Name: "width", Type: side, Default: value.Number(512), Doc: "The width of the target."},
		{Name: "height", Type: side, Default: value.Number(512), Doc: "The height of the target."},
		{Name: "hz", Type: decl.Number().Within(0, 1000), Default: value.Number(0), Doc: "How often in a second the target is drawn; 0 is every frame."},
		{Name: "cullMask", Type: decl.OneOf(decl.Integer().Within(0, math.MaxUint32), decl.ListOf(decl.String())), Default: value.Number(math.MaxUint32),
			Doc: "The layers that it sees: their names, or a bit for each, with \"Default\" the lowest."},
		flag("stack", false, "Whether it draws over the active camera's picture, in front of all in it, as for a held weapon."),
		flag("post", true, "Whether post-processing and screen shaders apply."),
		flag("shadows", true, "Whether it sees the sun's shadows."),
		flag("sky", true, "Whether it sees the sky, or else black."),
		flag("terrain", true, "Whether it sees ground and props."),
		flag("fog", true, "Whether it sees the Light's fog."),
	}
}

// cameraOptions has no defaults, since what `setCamera` is not given stays as it is.
func cameraOptions() []decl.Field {
	fields := CameraFields()
	for index := range fields {
		fields[index].Default, fields[index].Optional = value.Value{}, true
	}
	return fields
}
