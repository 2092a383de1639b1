package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const emptyTemplate = "Empty"

// part spells a component with some of its enums.
func part(name string, fieldsAndTexts ...string) scene.Component {
	fields := value.Table()
	for pair := range slices.Chunk(fieldsAndTexts, 2) {
		fields = fields.With(pair[0], value.String(pair[1]))
	}
	return scene.Component{Name: name, Fields: fields}
}

func templates() []Template {
	template := func(category, name string, parts ...scene.Component) Template { return Template{name, category, parts} }
	mesh := func(primitive string) scene.Component { return part(component.MeshName, "primitive", primitive) }
	widget := func(name, kind string) Template {
		return template("GUI", name, part(protocol.WidgetComponent, "kind", kind))
	}
	return []Template{
		template("Basic", emptyTemplate),
		template("Basic", "Camera", part(component.CameraName)),
		template("Shapes", "Cube", mesh("box")),
		template("Shapes", "Sphere", mesh("sphere")),
		template("Shapes", "Capsule", mesh("capsule")),
		template("Shapes", "Cylinder", mesh("cylinder")),
		template("Shapes", "Plane", mesh("plane")),
		template("Physics", "Crate", mesh("box"), part("RigidBody", "shape", "box")),
		template("Physics", "Ball", mesh("sphere"), part("RigidBody", "shape", "sphere")),
		template("Physics", "Character", mesh("capsule"), part("RigidBody", "shape", "capsule")),
		template("Physics", "Block", mesh("box"), part("RigidBody", "mode", "static", "shape", "box")),
		template("Lights and effects", "Light", part(component.LightName)),
		template("Lights and effects", "Point Light", part(component.PointLightName)),
		template("Lights and effects", "Particles", part(component.ParticlesName)),
		template("Lights and effects", "Post Process", part(component.PostProcessName)),
		template("World", "Terrain", part(terrainComponent, "shape", "flat")),
		template("World", "Hills", part(terrainComponent, "shape", "hills")),
		template("World", "Planet", part(terrainComponent, "shape", "planet")),
		template("World", "Water", part("WaterVolume")),
		template("World", "Scatter", part("Scatter", "asset", "sphere")),
		widget("Panel", "panel"), widget("Label", "label"), widget("Button", "button"), widget("Image", "image"),
	}
}

// Templates lists the kinds of node that Create can make with the plugins that are loaded.
func (d *Document) Templates() []Template {
	return slices.DeleteFunc(templates(), func(template Template) bool {
		return len(d.tree.accepted(template.Components)) < len(template.Components)
	})
}

// fromTemplate takes a name in any case.
func (d *Document) fromTemplate(name string) (*content, error) {
	var names []string
	for _, template := range d.Templates() {
		if names = append(names, template.Name); strings.EqualFold(template.Name, cmp.Or(name, emptyTemplate)) {
			made := &content{Entity: emptyEntity(template.Name)}
			made.Components = template.Components
			return made, nil
		}
	}
	return nil, fmt.Errorf("%s is not a template%s; there are %s", value.String(name), decl.DidYouMean(name, names), strings.Join(names, ", "))
}
