package water

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

const gravity, tick = 9.81, 1.0 / 60

// pool has its surface at y = 0.
func pool(half geom.Vec3, density float64) *Volume {
	made := &Volume{Water: item.Water{HalfExtents: half}, Density: density, Drag: 1, AngularDrag: 1}
	made.Place(geom.Vec3{Y: -half.Y}, geom.NoRotation(), 0)
	return made
}

func lake() *Volume {
	return pool(geom.V(1e4, 1e4, 1e4), 1000)
}

func box(x, y, z float64) sdk.Solid {
	return sdk.Solid{Kind: sdk.SolidBox, Rotation: geom.NoRotation(), HalfExtents: geom.V(x, y, z)}
}

func capsule(radius, halfSegment float64) sdk.Solid {
	return sdk.Solid{Kind: sdk.SolidCapsule, Rotation: geom.NoRotation(), HalfExtents: geom.V(radius, radius+halfSegment, radius)}
}

// octahedron is the hull of the points at a distance of 1 along each axis.
func octahedron() (sdk.Solid, []sdk.Triangle) {
	var faces []sdk.Triangle
	for corner := range 8 {
		sign := geom.V(float64(corner&1*2-1), float64(corner&2-1), float64(corner&4/2-1))
		face := sdk.Triangle{{X: sign.X}, {Y: sign.Y}, {Z: sign.Z}}
		if sign.X*sign.Y*sign.Z < 0 {
			face[0], face[1] = face[1], face[0]
		}
		faces = append(faces, face)
	}
	return sdk.Solid{Kind: sdk.SolidHull, Rotation: geom.NoRotation(), HalfExtents: geom.V(1, 1, 1), Triangles: sdk.Span{To: 8}}, faces
}

func direction(random *rand.Rand) geom.Vec3 {
	return geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Normalized()
}

// A tank moves one body, whose inertia is the same about every axis, by what the water gives it.
type tank struct {
	floater  Floater
	volumes  []*Volume
	solids   []sdk.Solid
	census   sdk.Census
	body     sdk.Dynamic
	rotation geom.Quat
	memory   Memory
	// cargo is a mass that rides on the body, which the water is not told of.
	cargo float64
}

func newTank(density float64, solids ...sdk.Solid) *tank {
	_, triangles := octahedron()
	made := &tank{volumes: []*Volume{lake()}, solids: solids, rotation: geom.NoRotation(), census: sdk.Census{Lead: 0.625, Triangles: triangles}}
	made.body = sdk.Dynamic{Gravity: geom.Vec3{Y: -gravity}, Solids: sdk.Span{To: uint32(len(solids))}}
	for index := range solids {
		made.body.Mass += density * formOf(&solids[index], triangles).whole.volume
	}
	inverse := 3 / (made.body.Mass * solids[0].HalfExtents.LengthSquared())
	made.body.InverseMass, made.body.InverseInertia = geom.V(1, 1, 1).Scale(1/made.body.Mass), [3]geom.Vec3{{X: inverse}, {Y: inverse}, {Z: inverse}}
	return made
}

func (k *tank) push() Push {
	k.census.Solids = k.census.Solids[:0]
	for _, solid := range k.solids {
		solid.Offset, solid.Rotation = k.rotation.Rotate(solid.Offset), k.rotation.Mul(solid.Rotation)
		k.census.Solids = append(k.census.Solids, solid)
	}
	return k.floater.Float(k.volumes, &k.census, Swimmer{Dynamic: &k.body, Memory: k.memory}, tick)
}

func (k *tank) run(ticks int) {
	for range ticks {
		body, push := &k.body, k.push()
		linear := push.Force.Scale(1 / (body.Mass + k.cargo)).Add(body.Gravity).Scale(tick)
		angular := push.Torque.Scale(body.InverseInertia[0].X * tick)
		body.Center = body.Center.Add(body.Velocity.Add(linear.Scale(k.census.Lead)).Scale(tick))
		if turn := body.AngularVelocity.Add(angular.Scale(k.census.Lead)).Scale(tick); turn.Length() > 0 {
			k.rotation = geom.AxisAngle(turn.Normalized(), turn.Length()).Mul(k.rotation).Normalized()
		}
		body.Velocity, body.AngularVelocity, k.memory = body.Velocity.Add(linear), body.AngularVelocity.Add(angular), push.Memory
	}
}

// energy is that of a body of one solid, and of the water that it has lifted.
func (k *tank) energy() float64 {
	body, shape := &k.body, formOf(&k.solids[0], k.census.Triangles)
	wet := new(cutter).immerse(&shape, []plane{{k.rotation.Inverse().Rotate(geom.Vec3{Y: 1}), -body.Center.Y}})
	lifted := -1000 * gravity * (wet.volume*body.Center.Y + k.rotation.Rotate(wet.moment).Y)
	return lifted + body.Mass*(gravity*body.Center.Y+body.Velocity.LengthSquared()/2) + body.AngularVelocity.LengthSquared()/body.InverseInertia[0].X/2
}

func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", name, got, want, tolerance)
	}
}
