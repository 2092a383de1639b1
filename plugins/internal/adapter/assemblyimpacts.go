package adapter

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// impacts are kept from the step, because a body that is rebuilt forgets its contacts.
type impacts struct {
	step uint64
	list []impact
}

// An impact is all that pressed on one part. The point, the speed and the other node
// are those of the hardest touch.
type impact struct {
	part, other    sdk.Node
	impulse, speed float64
	point          geom.Vec3
}

func impactType() decl.Type {
	metres := decl.Number().In("m")
	return decl.TableOf(
		decl.Field{Name: "part", Type: decl.Integer(), Doc: "The id of the part."},
		decl.Field{Name: "node", Type: decl.Node(), Doc: "The part."},
		decl.Field{Name: "other", Type: decl.Node(), Optional: true, Doc: "What pressed hardest on it."},
		decl.Field{Name: "impulse", Type: decl.Number().In("N·s"), Doc: "The sum of what it bore in the tick."},
		decl.Field{Name: "speed", Type: decl.Number().In("m/s"), Doc: "How fast the two were closing as the tick began; about 0 for a part at rest."},
		decl.Field{Name: "x", Type: metres, Doc: "The x of the point of contact, in world space."},
		decl.Field{Name: "y", Type: metres, Doc: "The y of the point."},
		decl.Field{Name: "z", Type: metres, Doc: "The z of the point."},
	)
}

// noteImpacts must follow each step, while the nodes still hold the velocities from before it.
func (p *Plugin) noteImpacts() {
	s := &p.assemblies
	s.steps++
	if len(s.roots) == 0 {
		return
	}
	for _, body := range p.world.Moved() {
		if whole := s.roots[nodeOf(body)]; whole != nil {
			s.touches = body.Touches(s.touches[:0])
			whole.impacts = impacts{s.steps, p.sumTouches(whole.impacts.list[:0], s.touches)}
		}
	}
}

func (p *Plugin) sumTouches(list []impact, touches []solver.Touch) []impact {
	slices.SortStableFunc(touches, func(a, b solver.Touch) int { return a.Own.Part() - b.Own.Part() })
	var hardest float64
	for index := range touches {
		touch := &touches[index]
		if touch.Impulse == 0 {
			continue
		}
		if node := p.nodeOfCollider(touch.Own); len(list) == 0 || list[len(list)-1].part != node {
			list, hardest = append(list, impact{part: node}), 0
		}
		sum := &list[len(list)-1]
		sum.impulse += touch.Impulse
		if touch.Impulse > hardest {
			closing := p.formerVelocity(touch.Other.Body(), touch.Point).Sub(p.formerVelocity(touch.Own.Body(), touch.Point))
			hardest, sum.other, sum.point = touch.Impulse, p.nodeOfCollider(touch.Other), touch.Point
			sum.speed = max(closing.Dot(touch.Normal), 0)
		}
	}
	return list
}

func (p *Plugin) formerVelocity(body solver.Body, point geom.Vec3) geom.Vec3 {
	if body.Mode() == physics.Static {
		return geom.Vec3{}
	}
	motion := p.nodes.Motion(nodeOf(body))
	return motion.Velocity.Add(motion.AngularVelocity.Cross(point.Sub(body.Center())))
}

func (p *Plugin) assemblyImpacts(call *sdk.Call) ([]value.Value, error) {
	var listed []value.Value
	if whole := p.assemblies.roots[call.Arguments.Get("root").Node()]; whole != nil && whole.impacts.step == p.assemblies.steps {
		for _, felt := range whole.impacts.list {
			if p.nodes.Alive(felt.part) {
				if body := p.bodyOf(whole.root); body != nil {
					felt.point = worldPoint(body, felt.point)
				}
				listed = append(listed, p.impactValue(&felt))
			}
		}
	}
	return []value.Value{value.List(listed...)}, nil
}

func (p *Plugin) impactValue(felt *impact) value.Value {
	described := value.Table(
		value.Named("part", value.Number(float64(felt.part.Index))),
		value.Named("node", value.NodeRef(felt.part)),
		value.Named("impulse", value.Number(felt.impulse)),
		value.Named("speed", value.Number(felt.speed)),
		value.Named("x", value.Number(felt.point.X)),
		value.Named("y", value.Number(felt.point.Y)),
		value.Named("z", value.Number(felt.point.Z)),
	)
	if p.nodes.Alive(felt.other) {
		return described.With("other", value.NodeRef(felt.other))
	}
	return described
}
