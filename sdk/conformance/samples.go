package conformance

import (
	"maps"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// sampler makes up values that a declaration accepts.
type sampler struct {
	random *rand.Rand
	nodes  []sdk.Node
}

func newSampler(nodes []sdk.Node) *sampler {
	return &sampler{rand.New(rand.NewPCG(1, 2)), nodes}
}

func span(accepted *decl.Type) (least, most float64) {
	if accepted.Range == nil {
		return -geom.MaxMagnitude, geom.MaxMagnitude
	}
	return accepted.Range.Min, accepted.Range.Max
}

// number is between 1 and 3 if the range allows, since ids count from 1 and such sizes are cheap.
func (s *sampler) number(accepted *decl.Type) float64 {
	least, most := span(accepted)
	low := max(least, min(1, most-2))
	number := low + s.random.Float64()*(min(most, low+2)-low)
	if accepted.Kind == decl.KindInteger {
		return max(math.Floor(number), math.Ceil(least))
	}
	return number
}

func (s *sampler) ordinary(accepted *decl.Type) value.Value {
	switch accepted.Kind {
	case decl.KindBool:
		return value.Bool(s.random.IntN(2) == 0)
	case decl.KindNumber, decl.KindInteger:
		return value.Number(s.number(accepted))
	case decl.KindEnum:
		return value.String(accepted.Names[s.random.IntN(len(accepted.Names))])
	case decl.KindVector, decl.KindColor:
		return value.Vector(geom.V(s.number(accepted), s.number(accepted), s.number(accepted)))
	case decl.KindNode:
		if len(s.nodes) == 0 {
			return value.Value{}
		}
		return value.NodeRef(s.nodes[s.random.IntN(len(s.nodes))])
	case decl.KindList:
		return value.List(s.ordinary(accepted.Item))
	case decl.KindTable:
		return sdktest.Value(s.table(accepted.Fields, true))
	case decl.KindOneOf:
		return s.ordinary(&accepted.Choices[0])
	case decl.KindCallback:
		return value.Function(1)
	default:
		return value.String("box")
	}
}

// table gives each field that is required and, if it is to vary, those with a default.
func (s *sampler) table(declared []decl.Field, vary bool) fields {
	made := fields{}
	for index := range declared {
		if field := &declared[index]; field.Required() || vary && !field.Optional && s.random.IntN(2) == 0 {
			made[field.Name] = s.ordinary(&field.Type)
		}
	}
	return made
}

func (s *sampler) arguments(function *decl.Function) []any {
	arguments := make([]any, len(function.Params))
	for index := range function.Params {
		if param := &function.Params[index]; param.Required() || s.random.IntN(4) > 0 {
			arguments[index] = s.ordinary(&param.Type)
		}
	}
	return arguments
}

// edges returns values that a type accepts, and that a plugin may not have been written for.
func (s *sampler) edges(accepted *decl.Type, dead sdk.Node) (found []value.Value) {
	least, most := span(accepted)
	zero := min(max(0, least), most)
	switch accepted.Kind {
	case decl.KindNumber:
		return []value.Value{value.Number(least), value.Number(zero), value.Number(most)}
	case decl.KindInteger:
		return []value.Value{value.Number(math.Ceil(least)), value.Number(math.Ceil(zero)), value.Number(math.Floor(most))}
	case decl.KindVector, decl.KindColor:
		return []value.Value{value.Vector(geom.V(zero, zero, zero)), value.Vector(geom.V(most, least, most))}
	case decl.KindString, decl.KindPath:
		return []value.Value{value.String(""), value.String(strings.Repeat("\xff", 300))}
	case decl.KindNode:
		return []value.Value{value.NodeRef(dead), value.NodeRef(s.nodes[0])}
	case decl.KindEnum:
		for _, name := range accepted.Names {
			found = append(found, value.String(name))
		}
	case decl.KindList:
		found = append(found, value.List())
		for _, edge := range s.edges(accepted.Item, dead) {
			found = append(found, value.List(edge))
		}
	case decl.KindTable:
		for index := range accepted.Fields {
			for _, edge := range s.edges(&accepted.Fields[index].Type, dead) {
				found = append(found, sdktest.Value(s.table(accepted.Fields, false)).With(accepted.Fields[index].Name, edge))
			}
		}
	case decl.KindOneOf:
		for index := range accepted.Choices {
			found = append(found, s.edges(&accepted.Choices[index], dead)...)
		}
	}
	return found
}

func completeOptions(declared []decl.Field, given fields) fields {
	options := newSampler(nil).table(declared, false)
	maps.Copy(options, given)
	return options
}
