package guides

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// ringSides is how many lines make a circle. It is a multiple of 4, so that a capsule's circles part at corners.
const ringSides = 32

// denseEdges is how many a mesh has before they are drawn fainter, so as not to hide it.
const denseEdges = 1000

// pen draws lines of one colour in a node's space.
type pen struct {
	lines *[]view.Line
	pose  geom.Transform
	color [4]float32
}

func (s *Survey) outline(seen *sighting, aspect float64) {
	unscaled := pen{lines: &s.Lines, pose: seen.pose}
	unscaled.pose.Scale = geom.V(1, 1, 1)
	if body, found := s.read(seen.node, bodyName); found {
		s.outlineBody(seen, body, unscaled)
	}
	if !seen.selected {
		return
	}
	if camera, found := s.read(seen.node, component.CameraName); found {
		unscaled.color = [4]float32{0.9, 0.92, 0.96, 0.9}
		unscaled.frustum(component.ViewCamera(camera), aspect)
	}
	unscaled.color = [4]float32{1, 0.85, 0.4, 0.9}
	if light, found := s.read(seen.node, component.PointLightName); found {
		unscaled.capsule(component.ViewPointLight(light).Range, 0)
	}
	if light, found := s.read(seen.node, component.LightName); found {
		unscaled.pose.Rotation = geom.Between(geom.Vec3{Y: 1}, component.ViewLight(light).Direction.Normalized())
		unscaled.rays()
	}
}

func (s *Survey) outlineBody(seen *sighting, body decl.Values, unscaled pen) {
	unscaled.color = [4]float32{0.3, 1, 0.5, 0.9}
	if body.Get("trigger").Bool() {
		unscaled.color = [4]float32{0.35, 0.75, 1, 0.9}
	}
	if !seen.selected {
		unscaled.color[3] = 0.6
	}
	scaled, scale, radius := unscaled, seen.pose.Scale.Abs(), body.Get("radius").Number()
	scaled.pose = seen.pose
	switch shape := body.Get("shape").Text(); shape {
	case "sphere":
		unscaled.capsule(radius*max(scale.X, scale.Y, scale.Z), 0)
		return
	case "capsule":
		radius *= max(scale.X, scale.Z)
		unscaled.capsule(radius, max(body.Get("height").Number()*scale.Y/2-radius, 0))
		return
	case "hull", "mesh":
		if edges := s.wire(seen, body, shape == "hull" || body.Get("mode").Text() == "dynamic"); len(edges) > 0 {
			if len(edges) > denseEdges {
				scaled.color[3] /= 3
			}
			for _, edge := range edges[:min(len(edges), maxLines)] {
				scaled.line(edge[0], edge[1])
			}
			return
		}
	}
	// Physics too falls back on the box when it cannot build a hull or a mesh.
	half := body.Get("halfExtents").Vector()
	scaled.prism(geom.V(half.X, half.Y, -half.Z), half)
}

// wire returns the edges of a body's model, or else of its node's Mesh.
func (s *Survey) wire(seen *sighting, body decl.Values, hull bool) []edge {
	mesh, meshed := s.read(seen.node, component.MeshName)
	path := body.Get("model").Text()
	if path == "" && meshed {
		if path = mesh.Get("model").Text(); path == "" {
			return s.wires.of(source{primitive: component.ViewInstance(mesh).Mesh, hull: hull}, nil)
		}
	}
	if path == "" {
		return nil
	}
	loaded := s.models.Request(path).Drawn()
	if loaded == nil {
		return nil
	}
	return s.wires.of(source{path: path, hull: hull}, loaded)
}

func (p *pen) line(from, to geom.Vec3) {
	*p.lines = append(*p.lines, view.Line{From: p.pose.Apply(from), To: p.pose.Apply(to), Color: p.color})
}

// prism draws two rectangles about the Z axis, each given by one corner, and the edges between them.
func (p *pen) prism(first, second geom.Vec3) {
	signs := [...]geom.Vec3{{X: 1, Y: 1, Z: 1}, {X: -1, Y: 1, Z: 1}, {X: -1, Y: -1, Z: 1}, {X: 1, Y: -1, Z: 1}}
	for index, sign := range signs {
		next := signs[(index+1)%len(signs)]
		p.line(first.Mul(sign), first.Mul(next))
		p.line(second.Mul(sign), second.Mul(next))
		p.line(first.Mul(sign), second.Mul(sign))
	}
}

// capsule draws a ball whose halves are each drawn out along Y by a shift.
func (p *pen) capsule(radius, shift float64) {
	for _, side := range []float64{1, -1} {
		centre := geom.Vec3{Y: side * shift}
		if side > 0 || shift > 0 {
			p.path(lens.Ring(centre, geom.Vec3{Y: 1}, radius, ringSides))
		}
		for _, across := range []geom.Vec3{{X: radius}, {Z: radius}} {
			var arch [ringSides/2 + 1]geom.Vec3
			for index := range arch {
				sin, cos := math.Sincos(2 * math.Pi * float64(index) / ringSides)
				arch[index] = centre.Add(across.Scale(cos)).Add(geom.Vec3{Y: side * radius * sin})
			}
			p.path(arch[:])
			if shift > 0 {
				p.line(across.Scale(side).Add(centre), across.Scale(side).Sub(centre))
			}
		}
	}
}

func (p *pen) path(points []geom.Vec3) {
	for index := 1; index < len(points); index++ {
		p.line(points[index-1], points[index])
	}
}

// frustum draws the first metres of what a camera sees.
func (p *pen) frustum(camera view.Camera, aspect float64) {
	const depth = 2
	corner := func(ahead float64) geom.Vec3 {
		half := ahead * math.Tan(camera.FovY/2)
		if camera.OrthoHeight > 0 {
			half = camera.OrthoHeight / 2
		}
		return geom.V(half*aspect, half, -ahead)
	}
	p.prism(corner(0), corner(depth))
}

// rays draws sunlight that falls along -Y.
func (p *pen) rays() {
	const radius, length = 0.3, 2
	p.path(lens.Ring(geom.Vec3{}, geom.Vec3{Y: 1}, radius, ringSides))
	for _, start := range lens.Ring(geom.Vec3{}, geom.Vec3{Y: 1}, radius, 6)[1:] {
		p.line(start, start.Sub(geom.Vec3{Y: length}))
	}
}
