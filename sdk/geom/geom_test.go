package geom_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func near(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Distance(want) < 1e-7) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func randomVector(random *rand.Rand) geom.Vec3 {
	return geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
}

func TestPositiveYawTurnsLeftAndPositivePitchLooksUp(t *testing.T) {
	forward := geom.V(0, 0, -1)
	near(t, "yawed", geom.Angles{Yaw: math.Pi / 2}.Quat().Rotate(forward), geom.V(-1, 0, 0))
	near(t, "pitched", geom.Angles{Yaw: 1, Pitch: math.Pi / 2}.Quat().Rotate(forward), geom.V(0, 1, 0))
}

func TestEverySpellingOfARotationTurnsAVectorAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 2000 {
		turns := randomVector(random).Scale(4)
		angles := geom.Angles{Yaw: turns.X, Pitch: turns.Y, Roll: turns.Z}
		if round%10 == 0 {
			angles.Pitch = math.Copysign(math.Pi/2, turns.Y)
		}
		point := randomVector(random)
		want := angles.Quat().Rotate(point)
		canonical := angles.Canonical()
		if math.Abs(canonical.Pitch) > math.Pi/2 || math.Abs(canonical.Yaw) > math.Pi {
			t.Fatalf("%v is not canonical", canonical)
		}
		near(t, "canonical", canonical.Quat().Rotate(point), want)
		near(t, "read back", angles.Quat().Angles().Quat().Rotate(point), want)
	}
}

func TestBetweenHandlesOppositeVectors(t *testing.T) {
	for _, from := range []geom.Vec3{{X: 1}, {Y: 1}, geom.V(1, 2, 3).Normalized()} {
		near(t, "opposite", geom.Between(from, from.Neg()).Rotate(from), from.Neg())
		near(t, "to +Z", geom.Between(from, geom.V(0, 0, 1)).Rotate(from), geom.V(0, 0, 1))
	}
}

func TestRelativeUndoesCompose(t *testing.T) {
	parent := geom.Transform{Position: geom.V(1, 2, 3), Rotation: geom.Angles{Yaw: 1, Roll: 2}.Quat(), Scale: geom.V(2, 3, 4)}
	child := geom.Transform{Position: geom.V(-4, 5, 6), Rotation: geom.Angles{Pitch: 0.3}.Quat(), Scale: geom.V(1, 2, 1)}
	near(t, "point", parent.Relative(parent.Compose(child)).Apply(geom.V(1, 1, 1)), child.Apply(geom.V(1, 1, 1)))
}

func TestExpAndPowAgreeWithPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 20000 {
		x := random.Float64()*1400 - 700
		if got, want := geom.Exp(x), math.Exp(x); math.Abs(got-want) > want*5e-16 {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
		base, power := random.Float64()*100, random.NormFloat64()*10
		if got, want := geom.Pow(base, power), math.Pow(base, power); math.Abs(got-want) > want*1e-14 {
			t.Fatalf("Pow(%v, %v) = %v, want %v", base, power, got, want)
		}
		for _, whole := range []float64{2, 3, -2} {
			if got, want := geom.Pow(x, whole), math.Pow(x, whole); got != want {
				t.Fatalf("Pow(%v, %v) = %v, want %v", x, whole, got, want)
			}
		}
	}
	if geom.Exp(0) != 1 || geom.Pow(2, 10) != 1024 || geom.Pow(9, 0.5) != 3 || !math.IsNaN(geom.Pow(-8, 0.3)) {
		t.Fatal("an exact case is off")
	}
}

func TestSaneRefusesWhatWouldOverflowASolver(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(-1), 1e54} {
		if geom.V(0, bad, 0).Sane() || (geom.Quat{W: bad}).Sane() {
			t.Errorf("%v passed", bad)
		}
	}
}

func TestAPlacedBoxHoldsTheTurnedCorners(t *testing.T) {
	box := geom.AABB{Min: geom.V(0, 0, 0), Max: geom.V(2, 1, 2)}
	placed := box.Placed(geom.V(10, 0, 0), geom.AxisAngle(geom.V(0, 1, 0), math.Pi/4))
	near(t, "min", placed.Min, geom.V(10, 0, -math.Sqrt2))
	near(t, "max", placed.Max, geom.V(10+2*math.Sqrt2, 1, math.Sqrt2))
}
