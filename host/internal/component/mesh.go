package component

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Mesh returns the declaration of the component that makes a node visible.
func Mesh() decl.Component {
	return decl.Component{
		Name: MeshName,
		Doc:  "Draws a shape at the node.",
		Fields: []decl.Field{
			{Name: "primitive", Type: decl.Enum(view.PrimitiveNames()...), Default: value.String("box"), Doc: "The shape, of unit size; the node's scale sizes it."},
			{Name: "model", Type: decl.Path(), Optional: true, Doc: "A .glb or .gltf file, drawn in place of the primitive."},
			{Name: "color", Type: decl.Color(), Default: value.Vector(geom.V(0.8, 0.8, 0.8)), Doc: "The colour of the surface, in sRGB. If it is given, it multiplies a model's own colours."},
			{Name: "material", Type: decl.Path(), Default: value.String("plain"), Doc: "\"plain\", \"grid\", or a .toml material file, which also replaces a model's own materials."},
			{Name: "params", Type: decl.Data(), Optional: true, Doc: "This node's values for the uniforms of its material's shader, by name."},
			{Name: "castShadow", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether the shape blocks sunlight."},
		},
	}
}

// ViewInstance returns what a Mesh draws, at the origin. The caller places it, and gives it its model.
func ViewInstance(mesh decl.Values) view.Instance {
	color := mesh.Get("color").Vector()
	builtIn := slices.Index(view.MaterialNames(), mesh.Get("material").Text())
	if (mesh.Get("model").Text() != "" || builtIn < 0) && !mesh.Has("color") {
		color = geom.V(1, 1, 1)
	}
	return view.Instance{
		Transform:   geom.Identity(),
		Color:       viewColor(color),
		Material:    view.Material(max(builtIn, 0)),
		Mesh:        view.Mesh(slices.Index(view.PrimitiveNames(), mesh.Get("primitive").Text())),
		CastsShadow: mesh.Get("castShadow").Bool(),
	}
}

func checkMesh(mesh decl.Values) error {
	if name := mesh.Get("material").Text(); !slices.Contains(view.MaterialNames(), name) && !material.IsNamed(name) {
		return &decl.Refusal{Path: []string{"material"}, Message: fmt.Sprintf("`material = %s` is not accepted%s; it takes plain, grid, or the path of a .toml file",
			mesh.Get("material"), decl.DidYouMean(name, view.MaterialNames()))}
	}
	return checkParams(mesh)
}

func viewColor(color geom.Vec3) view.Color {
	return view.Color{R: float32(color.X), G: float32(color.Y), B: float32(color.Z)}
}
