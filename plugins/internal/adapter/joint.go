package adapter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// joints keeps a joint for each node that has a Joint.
type joints struct {
	byNode map[sdk.Node]*joint
	// byEnd holds the joints that must be made again when a node's body changes.
	byEnd map[sdk.Node][]*joint
	// due wait for the end of the batch, when their bodies exist. unstored wait for
	// a tick, in which their ties can be written to their components.
	due, unstored []*joint
}

type joint struct {
	node sdk.Node
	// solved is nil while either end has no body.
	solved solver.Joint
	// holder is the nearest node with a RigidBody, at or above the joint's own.
	holder sdk.Node
	place  geom.Transform // in the holder's space
	// tie is how it is fastened to its base, once tied. given is what the component said of that.
	tie       tie
	given     tieFields
	tied, due bool
	// frame is the holder's, from which a tie to the world is measured.
	frame solver.Frame
	// complaint is the last that was logged, so that one fault is one line.
	complaint string
}

func (s *joints) note(changed *joint) {
	if !changed.due {
		changed.due = true
		s.due = append(s.due, changed)
	}
}

// bodyChanged is for a node whose body has come, gone or been rebuilt.
func (s *joints) bodyChanged(node sdk.Node) {
	for _, joined := range s.byEnd[node] {
		s.note(joined)
	}
}

// setEnds files a joint under the nodes whose bodies it joins.
func (s *joints) setEnds(joined *joint, holder sdk.Node, fastening tie) {
	if before := [2]sdk.Node{joined.holder, joined.tie.base}; before != [2]sdk.Node{holder, fastening.base} {
		for _, end := range before {
			if s.byEnd[end] = slices.DeleteFunc(s.byEnd[end], func(filed *joint) bool { return filed == joined }); len(s.byEnd[end]) == 0 {
				delete(s.byEnd, end)
			}
		}
		for _, end := range [2]sdk.Node{holder, fastening.base} {
			if !end.IsZero() {
				s.byEnd[end] = append(s.byEnd[end], joined)
			}
		}
	}
	joined.holder, joined.tie = holder, fastening
}

func (p *Plugin) jointChanged(node sdk.Node, change sdk.Change) {
	s := &p.joints
	known := s.byNode[node]
	if change&(sdk.Added|sdk.RecordChanged) != 0 {
		if _, jointed := p.nodes.Component(node, jointName); !jointed {
			p.jointRemoved(node)
			return
		}
		if s.byNode == nil {
			s.byNode, s.byEnd = map[sdk.Node]*joint{}, map[sdk.Node][]*joint{}
		}
		if known == nil {
			known = &joint{node: node}
			s.byNode[node] = known
		}
	}
	if known != nil && (change&reshaping != 0 || p.placeIn(known.holder, geom.V(1, 1, 1), node) != known.place) {
		s.note(known)
	}
}

func (p *Plugin) jointRemoved(node sdk.Node) {
	if removed := p.joints.byNode[node]; removed != nil {
		removed.part()
		p.joints.setEnds(removed, sdk.Node{}, tie{})
		delete(p.joints.byNode, node)
	}
}

func (j *joint) part() {
	if j.solved != nil {
		j.solved.Remove()
		j.solved = nil
	}
}

func (p *Plugin) settleJoints() {
	s := &p.joints
	var names directory
	for _, changed := range s.due {
		if changed.due = false; s.byNode[changed.node] != changed {
			continue
		}
		complaint := ""
		if err := p.connect(changed, &names); err != nil {
			changed.part()
			if complaint = err.Error(); complaint != changed.complaint {
				p.log.Error(fmt.Sprintf("the Joint of %q: %s", p.nodes.Name(changed.node), complaint))
			}
		}
		changed.complaint = complaint
	}
	clear(s.due)
	s.due = s.due[:0]
}

// connect brings a joint into line with its component and its bodies.
func (p *Plugin) connect(j *joint, names *directory) error {
	fields, _ := p.nodes.Component(j.node, jointName)
	holder := p.solidAtOrAbove(j.node)
	p.joints.setEnds(j, holder, j.tie)
	j.place = p.placeIn(holder, geom.V(1, 1, 1), j.node)
	if holder.IsZero() {
		return errors.New("neither its node nor any above it has a RigidBody")
	}
	p.rehang(j)
	if err := p.fasten(j, fields, names); err != nil {
		return err
	}
	body, base := p.bodyOf(holder), p.bodyOf(j.tie.base)
	// Two parts of one assembly are held already, and two frames cannot be.
	if !j.tied || body == nil || base == nil && !j.tie.base.IsZero() || body == base || base != nil && !body.Frame().Shares(base.Frame()) {
		j.part()
		return nil
	}
	definition, err := defineJoint(fields, j.tie.length)
	if err != nil {
		return err
	}
	definition.Frame, definition.BaseFrame = p.framesOf(j, fields, body, base)
	if j.solved != nil {
		if heldBody, heldBase := j.solved.Bodies(); heldBody == body && heldBase == base {
			return j.solved.Redefine(definition)
		}
	}
	j.part()
	j.solved, err = p.world.Join(body, base, definition)
	return err
}

// rehang keeps a tie to the world where it is when its holder comes to ride another frame.
func (p *Plugin) rehang(j *joint) {
	ridden, _ := p.locate(j.holder)
	if j.tied && j.tie.base.IsZero() && !ridden.Shares(j.frame) {
		j.tie.anchor = j.tie.anchor.Add(j.frame.Origin()).Sub(p.formerOrigin(j.holder))
		p.joints.unstored = append(p.joints.unstored, j)
	}
	j.frame = ridden
}

func (p *Plugin) solidAtOrAbove(node sdk.Node) sdk.Node {
	for ; !node.IsZero(); node = p.nodes.Parent(node) {
		if _, solid := p.nodes.Component(node, rigidBodyName); solid {
			break
		}
	}
	return node
}

// placeOn returns where a node is in the space of the body that moves it, or of the world if that is nil.
func (p *Plugin) placeOn(body solver.Body, node sdk.Node) geom.Transform {
	if body == nil {
		return geom.Identity()
	}
	return p.placeIn(nodeOf(body), p.nodes.Transform(nodeOf(body)).Scale, node)
}

func (p *Plugin) framesOf(j *joint, fields decl.Values, body, base solver.Body) (frame, baseFrame physics.Pose) {
	own, theirs, axes := p.placeOn(body, j.node), p.placeOn(base, j.tie.base), jointAxes(fields)
	frame = physics.Pose{Position: own.Apply(fields.Get("anchor").Vector()), Rotation: own.Rotation.Mul(axes)}
	baseFrame = physics.Pose{Position: theirs.Apply(j.tie.anchor), Rotation: theirs.Rotation.Mul(j.tie.rotation()).Mul(axes)}
	return frame, baseFrame
}

// storeTies writes to the components what was measured when their joints were made,
// so that a restarted plugin does not take a swung door for a shut one.
func (p *Plugin) storeTies(edits *sdk.Edits) {
	s := &p.joints
	for _, tied := range s.unstored {
		if s.byNode[tied.node] == tied && tied.tied && (tied.tie.base.IsZero() || p.nodes.Alive(tied.tie.base)) {
			edits.SetComponent(tied.node, jointName, tied.tie.fields())
		}
	}
	clear(s.unstored)
	s.unstored = s.unstored[:0]
}

func (p *Plugin) jointState(call *sdk.Call) ([]value.Value, error) {
	known := p.joints.byNode[call.Arguments.Get("node").Node()]
	if known == nil || known.solved == nil {
		return []value.Value{{}}, nil
	}
	state := known.solved.State()
	return []value.Value{value.Table(
		value.Named("angle", value.Number(state.Angle)),
		value.Named("spin", value.Number(state.Spin)),
		value.Named("travel", value.Number(state.Travel)),
		value.Named("speed", value.Number(state.Speed)),
		value.Named("force", value.Vector(state.Force)),
		value.Named("torque", value.Vector(state.Torque)),
	)}, nil
}

func (p *Plugin) createJoint(call *sdk.Call) ([]value.Value, error) {
	body, options := call.Arguments.Get("body").Node(), call.Arguments.Table("options")
	base := options.Get("base").Node()
	for _, end := range [2]sdk.Node{body, base} {
		if _, solid := p.nodes.Component(end, rigidBodyName); !solid && (end == body || !end.IsZero()) {
			return nil, fmt.Errorf("%q has no RigidBody", p.nodes.Name(end))
		}
	}
	if base == body {
		return nil, errOwnBase
	}
	if _, err := defineJoint(options, 0); err != nil {
		return nil, err
	}
	fields := value.Table(value.Named("base", value.String(theWorld)))
	for name, given := range options.Given().Entries() {
		fields = fields.With(name.Text(), given)
	}
	made := call.Edits.Create(jointName, body)
	call.Edits.SetComponent(made, jointName, fields)
	call.Edits.Fire(call.Callback(call.Arguments.Get("done")), value.NodeRef(made))
	return nil, nil
}
