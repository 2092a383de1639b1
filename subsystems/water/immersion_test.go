package water

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestImmersionsMatchTheirClosedForms(t *testing.T) {
	hull, triangles := octahedron()
	up, aside, corner := geom.Vec3{Y: 1}, geom.Vec3{X: 1}, geom.V(1, 1, 1).Normalized()
	for _, each := range []struct {
		name   string
		solid  sdk.Solid
		by     plane
		volume float64
		center geom.Vec3
	}{
		{"a level box", box(1, 2, 3), plane{up, -1}, 12, geom.Vec3{Y: -1.5}},
		{"a cube's corner", box(1, 1, 1), plane{corner, -2 / math.Sqrt(3)}, 1.0 / 6, geom.V(-0.75, -0.75, -0.75)},
		{"half a sphere", capsule(1, 0), plane{aside, 0}, 2 * math.Pi / 3, geom.Vec3{X: -0.375}},
		{"an upright capsule's cap", capsule(1, 2), plane{up, -2}, 2 * math.Pi / 3, geom.Vec3{Y: -2.375}},
		{"half a lying capsule", capsule(1, 1), plane{aside, 0}, 5 * math.Pi / 3, geom.Vec3{X: -(4.0/3 + math.Pi/4) / (5 * math.Pi / 3)}},
		{"half an octahedron", hull, plane{up, 0}, 2.0 / 3, geom.Vec3{Y: -0.25}},
	} {
		shape := formOf(&each.solid, triangles)
		wet := new(cutter).immerse(&shape, []plane{each.by})
		near(t, each.name+": volume", wet.volume, each.volume, 1e-6)
		near(t, each.name+": distance from its centre", wet.moment.Scale(1/wet.volume).Distance(each.center), 0, 1e-6)
	}
}

func TestImmersionsMatchACountOfPoints(t *testing.T) {
	const side, points = 50, 50 * 50 * 50
	random := rand.New(rand.NewPCG(1, 2))
	hull, triangles := octahedron()
	for trial := range 48 {
		solid := []sdk.Solid{box(1, 0.4, 0.7), capsule(0.8, 0), capsule(0.4, 0.6), hull}[trial%4]
		shape := formOf(&solid, triangles)
		var planes []plane
		for range 1 + trial/4%3 {
			planes = append(planes, plane{direction(random), random.Float64() - 0.3})
		}
		var counted immersion
		for index := range points {
			point := geom.V(float64(index%side), float64(index/side%side), float64(index/side/side))
			point = point.Add(geom.V(random.Float64(), random.Float64(), random.Float64())).Scale(2.0 / side).Sub(geom.V(1, 1, 1)).Mul(shape.half)
			inside := !shape.round || geom.V(point.X, max(math.Abs(point.Y)-shape.half.Y+shape.half.X, 0), point.Z).Length() < shape.half.X
			inside = inside && (shape.triangles == nil || point.Abs().Dot(geom.V(1, 1, 1)) < 1)
			for _, each := range planes {
				inside = inside && each.height(point) < 0
			}
			if cell := 8 * shape.half.X * shape.half.Y * shape.half.Z / points; inside {
				counted = immersion{counted.volume + cell, counted.moment.Add(point.Scale(cell))}
			}
		}
		miss := new(cutter).immerse(&shape, planes).less(counted)
		tolerance := 0.004
		if shape.round && len(planes) > 1 {
			tolerance = 0.015
		}
		near(t, "the error in volume", miss.volume/shape.whole.volume, 0, tolerance)
		near(t, "the error in moment", miss.moment.Length()/shape.whole.volume, 0, 0.005)
	}
}

func TestTheTwoSidesOfAPlaneMakeTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 2000 {
		solid := []sdk.Solid{box(1, 0.1, 2), capsule(0.5, 3*random.Float64())}[trial%2]
		shape, by := formOf(&solid, nil), plane{direction(random), random.NormFloat64()}
		under, over := new(cutter).immerse(&shape, []plane{by}), new(cutter).immerse(&shape, []plane{{by.normal.Neg(), -by.level}})
		miss := shape.whole.less(under).less(over)
		near(t, "the error", math.Abs(miss.volume)+miss.moment.Length(), 0, 1e-7)
	}
}
