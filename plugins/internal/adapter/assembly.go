package adapter

import (
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// assemblies knows which nodes are the roots and the parts of compound bodies. A
// root has a mirror while it has a part, and a part never has one.
type assemblies struct {
	roots map[sdk.Node]*assembly
	parts map[sdk.Node]*part
	// due holds those that have changed. They wait for the end of the batch, so that
	// a thousand new parts make one body and not a thousand.
	due     []*assembly
	touches []solver.Touch
	// steps counts the world's steps, to date impacts by.
	steps uint64
}

type assembly struct {
	root    sdk.Node
	count   int       // of its parts
	scale   geom.Vec3 // of the root in the world, when the parts were gathered
	mode    value.Value
	pending sdk.Change
	impacts impacts
}

type part struct {
	assembly *assembly
	// place is where it was gathered, in its body's space.
	place geom.Transform
}

// regather is the change that makes an assembly read its parts again.
const regather = sdk.RecordChanged

func (s *assemblies) at(root sdk.Node) *assembly {
	if s.roots == nil {
		s.roots, s.parts = map[sdk.Node]*assembly{}, map[sdk.Node]*part{}
	}
	if s.roots[root] == nil {
		s.roots[root] = &assembly{root: root}
	}
	return s.roots[root]
}

func (s *assemblies) note(changed *assembly, change sdk.Change) {
	if changed.pending == 0 {
		s.due = append(s.due, changed)
	}
	changed.pending |= change
}

// leave takes a node out of its assembly, if it is in one.
func (s *assemblies) leave(node sdk.Node) {
	if left := s.parts[node]; left != nil {
		left.assembly.count--
		s.note(left.assembly, regather)
		delete(s.parts, node)
	}
}

// rootOf returns the root of the assembly that a node with a RigidBody is, or is a
// part of, or else zero. A body with a Joint is never a part, and nor is what lies under it.
func (p *Plugin) rootOf(node sdk.Node) sdk.Node {
	for ; !node.IsZero(); node = p.nodes.Parent(node) {
		fields, solid := p.nodes.Component(node, rigidBodyName)
		if !solid {
			continue
		}
		if fields.Get("assembly").Bool() {
			return node
		}
		if _, jointed := p.nodes.Component(node, jointName); jointed {
			break
		}
	}
	return sdk.Node{}
}

// enrol makes a node with a RigidBody a root, a part or a body of its own, as the tree now says.
func (p *Plugin) enrol(node sdk.Node, change sdk.Change) {
	s := &p.assemblies
	root, former := p.rootOf(node), s.parts[node]
	wasRoot, isRoot, isPart := s.roots[node] != nil, root == node, !root.IsZero() && root != node
	if former != nil && former.assembly.root == root {
		s.note(former.assembly, regather)
		return
	}
	s.leave(node)
	if wasRoot != isRoot || (former != nil) != isPart && change&sdk.RecordChanged != 0 {
		p.enrolBelow(node)
	}
	if !isRoot {
		delete(s.roots, node)
	}
	switch {
	case isRoot:
		s.note(s.at(node), change|regather)
	case isPart:
		p.removeBody(node)
		joined := s.at(root)
		joined.count++
		s.parts[node] = &part{assembly: joined}
		s.note(joined, regather)
	default:
		p.follow(node, change)
		if former != nil && change&sdk.VelocitySet == 0 {
			p.inherit(node, former.assembly.root)
		}
	}
}

// enrolBelow is for a node whose change of role may change that of its descendants.
func (p *Plugin) enrolBelow(node sdk.Node) {
	for child := range p.nodes.Children(node) {
		if p.assemblies.roots[child] != nil {
			continue
		}
		if p.mirrors[child] != nil || p.assemblies.parts[child] != nil {
			p.enrol(child, 0)
		}
		p.enrolBelow(child)
	}
}

// inherit sets a part that has come loose moving as it did in its assembly.
func (p *Plugin) inherit(node, root sdk.Node) {
	if loose, whole := p.mirrors[node], p.mirrors[root]; loose != nil && whole != nil {
		p.check(node, loose.body.SetVelocity(whole.body.VelocityAt(loose.body.Center()), whole.body.Spin()))
		loose.body.Wake()
	}
}

// partMoved is called for every part in every tick in which its assembly moves.
func (p *Plugin) partMoved(node sdk.Node, moved *part) {
	if whole := moved.assembly; whole.pending&regather == 0 && p.placeIn(whole.root, whole.scale, node) != moved.place {
		p.assemblies.note(whole, regather)
	}
}

// placeIn returns where a node is in the space of the body at root, which has a scale.
// It reads only local poses, so it is exact at any distance from the origin.
func (p *Plugin) placeIn(root sdk.Node, scale geom.Vec3, node sdk.Node) geom.Transform {
	if node == root || node.IsZero() {
		return geom.Transform{Rotation: geom.NoRotation(), Scale: scale}
	}
	return p.placeIn(root, scale, p.nodes.Parent(node)).Compose(p.nodes.LocalTransform(node))
}

func (p *Plugin) settleAssemblies() {
	s := &p.assemblies
	for _, changed := range s.due {
		change := changed.pending
		changed.pending = 0
		switch {
		case s.roots[changed.root] != changed:
		case changed.count == 0:
			p.removeBody(changed.root)
		default:
			// A root that was empty may still say that it sleeps, from when it last had parts.
			refilled := p.mirrors[changed.root] == nil && change&sdk.Added == 0
			if p.follow(changed.root, change); refilled && p.mirrors[changed.root] != nil {
				p.mirrors[changed.root].body.Wake()
			}
		}
	}
	clear(s.due)
	s.due = s.due[:0]
}

// readAssembly returns the mirror that a root should have. Its parts are in the tree's order.
func (p *Plugin) readAssembly(whole *assembly, fields decl.Values) mirror {
	// The root's shape is unused, so a capsule there must not stand the body upright.
	gathered := mirror{definition: define(withField(fields, "shape", value.String("box")))}
	if fields.Get("anchored").Bool() {
		gathered.definition.Mode = physics.Static
	}
	whole.scale, whole.mode = p.nodes.Transform(whole.root).Scale, fields.Get("mode")
	p.gather(whole, whole.root, p.placeIn(whole.root, whole.scale, whole.root), &gathered)
	return gathered
}

func (p *Plugin) gather(whole *assembly, node sdk.Node, place geom.Transform, into *mirror) {
	if own := p.assemblies.parts[node]; own != nil && own.assembly == whole {
		own.place = place
		fields, _ := p.nodes.Component(node, rigidBodyName)
		// The root's mode decides whether a model is a mesh or a hull.
		if !fields.Get("mode").Equal(whole.mode) {
			fields = withField(fields, "mode", whole.mode)
		}
		for _, piece := range p.partsOf(node, fields, place.Scale) {
			piece.Pose = within(place, piece.Pose)
			into.definition.Parts, into.partNodes = append(into.definition.Parts, piece), append(into.partNodes, node)
		}
	}
	for child := range p.nodes.Children(node) {
		if p.assemblies.roots[child] == nil {
			p.gather(whole, child, place.Compose(p.nodes.LocalTransform(child)), into)
		}
	}
}

func withField(rigidBody decl.Values, name string, replacement value.Value) decl.Values {
	return decl.Read(declareRigidBody().Fields, rigidBody.Given().With(name, replacement))
}

// within carries a pose, which is in metres already, out of a node's space.
func within(place geom.Transform, pose physics.Pose) physics.Pose {
	return physics.Pose{
		Position: place.Position.Add(place.Rotation.Rotate(pose.Position)),
		Rotation: place.Rotation.Mul(pose.Rotation.Normalized()),
	}
}
