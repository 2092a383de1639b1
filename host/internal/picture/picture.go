// Package picture turns the world into what the renderer draws.
package picture

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/board"
	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

const shownFlags = table.FlagEnabled | table.FlagVisible

// look is how one row of the world is drawn.
type look struct {
	hasMesh bool
	// environment says that the node has protocol.EnvironmentTag.
	environment bool
	instance    view.Instance
	// model is nil for a primitive.
	model     *model.Entry
	light     *view.Light
	trappings *trappings
}

// Painter follows the world's change log, so that a component is decoded when
// it changes and not for every frame.
type Painter struct {
	// Layers is the project's, beside "Default". Set it before the first frame.
	Layers []string
	// Pose, unless it is nil, may put the instance of a row with a model in a pose.
	Pose func(row uint32, instance *view.Instance)
	// Viewpoint, unless it is nil, replaces the scene's camera and those stacked on it.
	Viewpoint        *view.Camera
	wardrobe         *wardrobe
	warmup           view.Warmup
	pointLight, post []decl.Field
	world            *world.World
	models           *model.Library
	items            items
	// cameraName is empty for the active camera.
	cameraName          string
	mesh, camera, light []decl.Field
	cursor              table.Cursor
	looks               []look
	frame               view.Frame
	lit                 bool
	holding             holding
}

// NewPainter returns a painter that looks through the named camera, or for ""
// the active one.
func NewPainter(subject *world.World, published *board.Board, models *model.Library, camera string) *Painter {
	return &Painter{
		world:      subject,
		models:     models,
		items:      items{board: published, models: models, primitives: map[view.Mesh]*view.Model{}},
		cameraName: camera,
		wardrobe:   newWardrobe(models),
		pointLight: component.PointLight().Fields,
		post:       component.PostProcess().Fields,
		mesh:       component.Mesh().Fields,
		camera:     component.Camera().Fields,
		light:      component.Light().Fields,
	}
}

// Follow has later frames be of another world, which has the same plugins' items. It costs nothing if that is the present one.
func (p *Painter) Follow(subject *world.World) {
	if subject != p.world {
		p.world, p.cursor, p.looks, p.holding = subject, table.Cursor{}, p.looks[:0], holding{runs: p.holding.runs}
	}
}

// Frame returns the present picture of the nodes, for [Painter.AddItems] to complete. It is valid until the next call.
func (p *Painter) Frame() *view.Frame {
	p.catchUp()
	if !p.repose() {
		p.frame.Instances = p.frame.Instances[:0]
		p.frame.Light = view.DefaultLight()
		p.lit = false
		p.beginTrappings()
		p.gather(0, geom.Identity())
		p.beginHold()
	}
	if p.Viewpoint != nil {
		p.frame.Camera, p.frame.Stack = *p.Viewpoint, p.frame.Stack[:0]
	} else {
		p.frame.Camera = p.viewpoint()
	}
	return &p.frame
}

func (p *Painter) catchUp() {
	shared := p.world.Table()
	p.looks = append(p.looks, make([]look, int(shared.Used)-len(p.looks))...)
	entries, complete := p.cursor.Read(shared, table.ChangeCreated|table.ChangeRecord)
	if !complete {
		for node := range p.world.Subtree(world.Node{}) {
			p.decode(node)
		}
	}
	for _, entry := range entries {
		if node := shared.Node(entry.Row); !node.IsZero() {
			p.decode(node)
		}
	}
}

func (p *Painter) decode(node world.Node) {
	record := p.world.Record(node)
	decoded := look{environment: slices.Contains(record.Tags, protocol.EnvironmentTag)}
	if fields, found := record.Component(component.MeshName); found {
		decoded.hasMesh = true
		decoded.instance = component.ViewInstance(decl.Read(p.mesh, fields))
		if path := fields.Get("model").Text(); path != "" {
			decoded.model = p.models.Request(path)
		}
	}
	if fields, found := record.Component(component.LightName); found {
		decoded.light = new(component.ViewLight(decl.Read(p.light, fields)))
	}
	decoded.trappings = p.decodeTrappings(record)
	decoded.instance.Layer = uint8(slices.Index(p.Layers, record.Layer) + 1)
	decoded.instance.Owner = node.Index
	p.looks[node.Index] = decoded
}

// gather adds what is enabled and visible below a row. The first Light lights the scene, or the last that is tagged for it.
func (p *Painter) gather(parent uint32, above geom.Transform) {
	shared := p.world.Table()
	for row := shared.Identity[parent].FirstChild; row != 0; row = shared.Identity[row].NextSibling {
		identity, look := &shared.Identity[row], &p.looks[row]
		if identity.Flags&shownFlags != shownFlags {
			continue
		}
		if look.light != nil && (!p.lit || look.environment) {
			p.frame.Light = *look.light
			p.lit = true
		}
		if !look.hasMesh && look.trappings == nil && identity.FirstChild == 0 {
			continue
		}
		placed := shared.Local[row]
		if shared.Blend != 1 {
			placed = shared.Shown(row)
		}
		if parent != 0 {
			placed = above.Compose(placed)
		}
		if look.trappings != nil {
			if p.addTrappings(look.trappings, &placed); look.environment {
				p.takeEnvironment(look.trappings)
			}
		}
		if look.hasMesh && (look.model == nil && look.trappings == nil || p.dress(look)) {
			p.addInstance(row, look, &placed)
		}
		if identity.FirstChild != 0 {
			p.gather(row, placed)
		}
	}
}

// addInstance only reads the look, which in a large scene is far from the cache.
func (p *Painter) addInstance(row uint32, look *look, placed *geom.Transform) {
	count := len(p.frame.Instances)
	p.frame.Instances = slices.Grow(p.frame.Instances, 1)[:count+1]
	instance := &p.frame.Instances[count]
	*instance = look.instance
	instance.Transform = *placed
	if look.model != nil && p.Pose != nil {
		p.Pose(row, instance)
	}
}

func (p *Painter) viewpoint() view.Camera {
	node := p.chosenCamera()
	if !p.world.Alive(node) {
		return overview(p.frame.Instances)
	}
	fields, _ := p.world.Record(node).Component(component.CameraName)
	camera := p.lens(decl.Read(p.camera, fields))
	pose := p.world.Table().ShownWorld(node.Index)
	camera.Position = pose.Position
	camera.Rotation = pose.Rotation
	return camera
}

func (p *Painter) chosenCamera() world.Node {
	if p.cameraName != "" {
		for _, node := range p.world.Cameras() {
			if p.world.Record(node).Name == p.cameraName {
				return node
			}
		}
	}
	return p.world.Table().Camera
}

// overview stands in for a missing camera. It looks down on where things are,
// from far enough to see them all.
func overview(instances []view.Instance) view.Camera {
	var bounds geom.AABB
	for index := range instances {
		place := geom.AABB{Min: instances[index].Transform.Position, Max: instances[index].Transform.Position}
		if instances[index].Model != nil {
			place = modelBounds(&instances[index])
		}
		if index == 0 {
			bounds = place
		}
		bounds = bounds.Union(place)
	}
	camera := view.DefaultCamera()
	camera.Rotation = geom.Angles{Yaw: 0.5, Pitch: -0.4}.Quat()
	camera.Position = bounds.Center().Add(camera.Rotation.Rotate(geom.V(0, 0, bounds.Size().Length()+6)))
	return camera
}

// modelBounds returns a box about the middles of a model's parts, with room for each.
func modelBounds(instance *view.Instance) (bounds geom.AABB) {
	for index, part := range instance.Model.Parts {
		box := part.Geometry.Bounds
		middle := instance.Transform.Apply(box.Center())
		place := geom.AABB{Min: middle, Max: middle}.Expand(box.Size().Mul(instance.Transform.Scale).Length() / 4)
		if index == 0 {
			bounds = place
		}
		bounds = bounds.Union(place)
	}
	return bounds
}
