package particles

import (
	"errors"

	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxBursts is how many bursts one frame takes.
const maxBursts = 4096

// Table returns the host's half of the methods that package api declares.
func (s *System) Table() service.Table {
	return service.Table{Name: "particles", Internal: true, Functions: []service.Function{
		s.declare("emitParticles", s.emitParticles,
			decl.Field{Name: "place", Type: decl.Vector()},
			decl.Field{Name: "count", Type: decl.Integer().Within(0, api.MostParticles)},
			decl.Field{Name: "options", Type: decl.TableOf(api.BurstOptions()...), Optional: true}),
		s.declare("clearParticles", func(node value.Node, _ decl.Values) {
			if found := s.byNode[node]; found != nil {
				found.alive, found.bursts = found.alive[:0], found.bursts[:0]
			}
		}),
	}}
}

// declare makes a method that is checked in the same way whether or not there are particles.
func (s *System) declare(name string, apply func(node value.Node, arguments decl.Values), params ...decl.Field) service.Function {
	return service.Function{
		Function: decl.Function{Name: "node:" + name, Params: append([]decl.Field{{Name: "node", Type: decl.Node()}}, params...)},
		Run: func(call *service.Call) ([]value.Value, error) {
			node := call.Arguments.Get("node").Node()
			if !s.World.Alive(node) {
				return nil, errors.New("the node no longer exists")
			}
			err := call.MayChange(node)
			if err == nil && s.running {
				s.catchUp()
				apply(node, call.Arguments)
			}
			return nil, err
		},
	}
}

// emitParticles leaves the burst to the end of the frame, when the node has the component and the place that this pass gives it.
func (s *System) emitParticles(node value.Node, arguments decl.Values) {
	count, how := arguments.Get("count").Int(), arguments.Table("options")
	if s.waiting == maxBursts {
		s.refused += count
		return
	}
	s.waiting++
	found := s.emitterOf(node)
	found.bursts = append(found.bursts, burst{count, how.Get("at"), how.Get("direction"), arguments.Get("place"), how.Get("tint").Vector()})
}
