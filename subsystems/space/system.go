// Package space keeps planets and moons on Kepler rails, and follows craft across their spheres of influence.
//
// A [System] holds no time: every position is worked out afresh from the elements, so none drifts.
package space

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// Unbounded is the sphere of influence of a root that was given none.
	Unbounded = geom.MaxMagnitude
	// None is the place of no body.
	None = -1
)

// Body is a star, a planet or a moon.
type Body struct {
	Name string
	// Parent names the first body of that name. A root has none, and stays at its Position.
	Parent   string
	Position geom.Vec3
	Orbit    Orbit
	// Mu is the gravitational parameter, in m³/s².
	Mu, Radius float64
	// Atmosphere is how far above Radius the air reaches.
	Atmosphere float64
	// Influence is the radius of its sphere of influence. With 0 that is Laplace's, |a|·(μ/μ of the parent)^0.4.
	Influence float64
}

// Gravity returns the body's pull at an offset from its centre. Inside, it is that of an even ball.
func (b *Body) Gravity(offset geom.Vec3) geom.Vec3 {
	distance := max(offset.Length(), b.Radius)
	if cube := distance * distance * distance; cube > 0 {
		return geom.Vec3{}.Sub(offset.Scale(b.Mu / cube))
	}
	return geom.Vec3{}
}

// Member is a Body in a [System], with its Influence worked out.
type Member struct {
	Body
	// Given is its place among the bodies that the system was made from, and Above its parent's among the members, or None.
	Given, Above int

	rail     rail
	children []int
}

// System is a set of bodies. The zero System has none.
type System struct {
	// Members has each parent before its children. Only a root's Position may be changed.
	Members []Member
}

// NewSystem leaves out each body that cannot be placed, with all that orbits it, and returns an error for each cause.
func NewSystem(bodies []Body) (*System, []error) {
	b := builder{bodies: bodies, named: make(map[string]int, len(bodies)), places: make([]int, len(bodies))}
	for given := len(bodies) - 1; given >= 0; given-- {
		b.named[bodies[given].Name], b.places[given] = given, unvisited
	}
	for given := range bodies {
		b.place(given)
	}
	return &b.system, b.errors
}

// What a builder holds for a body that has no place among the members, besides None.
const unvisited, visiting = -2, -3

type builder struct {
	bodies []Body
	named  map[string]int
	places []int
	// path holds the bodies that wait for their parents.
	path   []int
	system System
	errors []error
}

func (b *builder) place(given int) int {
	if b.places[given] != unvisited {
		return b.places[given]
	}
	b.places[given], b.path = visiting, append(b.path, given)
	place, err := b.admit(given)
	if err != nil {
		b.errors = append(b.errors, fmt.Errorf("the CelestialBody of %q: %w", b.bodies[given].Name, err))
	}
	b.places[given], b.path = place, b.path[:len(b.path)-1]
	return place
}

func (b *builder) admit(given int) (int, error) {
	member := Member{Body: b.bodies[given], Given: given, Above: None}
	if member.Parent == "" {
		if member.Influence == 0 && member.Mu > 0 {
			member.Influence = Unbounded
		}
		b.system.Members = append(b.system.Members, member)
		return len(b.system.Members) - 1, nil
	}
	parent, known := b.named[member.Parent]
	if !known {
		return None, fmt.Errorf("its parent is %q, but no enabled node of that name has a CelestialBody", member.Parent)
	}
	if b.places[parent] == visiting {
		return None, b.cycleFrom(parent)
	}
	if member.Above = b.place(parent); member.Above == None {
		return None, nil
	}
	place, above := len(b.system.Members), &b.system.Members[member.Above]
	if err := member.Orbit.check(above.Mu); err != nil {
		return None, err
	}
	member.rail = member.Orbit.rail(above.Mu)
	if member.Influence == 0 && member.Mu > 0 && member.Orbit.Axis != 0 {
		member.Influence = min(math.Abs(member.Orbit.Axis)*geom.Pow(member.Mu/above.Mu, 0.4), Unbounded/2)
	}
	above.children = append(above.children, place)
	b.system.Members = append(b.system.Members, member)
	return place, nil
}

func (b *builder) cycleFrom(first int) error {
	var names []string
	for _, given := range slices.Concat(b.path[slices.Index(b.path, first):], []int{first}) {
		names = append(names, strconv.Quote(b.bodies[given].Name))
	}
	return errors.New("its parents go round in a circle: " + strings.Join(names, " orbits "))
}

// Find returns the place of the first member with a name, or None.
func (s *System) Find(name string) int {
	return slices.IndexFunc(s.Members, func(member Member) bool { return member.Name == name })
}

// States returns each member's state in the world at a time, in the memory of a list that it is given.
func (s *System) States(states []State, time float64) []State {
	states = states[:0]
	for index := range s.Members {
		if member := &s.Members[index]; member.Above == None {
			states = append(states, State{Position: member.Position})
		} else {
			states = append(states, member.rail.at(time).Add(states[member.Above]))
		}
	}
	return states
}

// Dominant returns the member whose sphere of influence is the smallest that holds a point, and among equals the nearest, or None.
func (s *System) Dominant(states []State, point geom.Vec3) int {
	best, smallest, nearest := None, math.Inf(1), 0.0
	for index := range s.Members {
		influence, distance := s.Members[index].Influence, point.Distance(states[index].Position)
		if distance < influence && (influence < smallest || influence == smallest && distance < nearest) {
			best, smallest, nearest = index, influence, distance
		}
	}
	return best
}
