package physics

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestAMeshNamesTheMaterialAtAPoint(t *testing.T) {
	// A strip of squares along X, with a triangle that has no area and an underside for the first square.
	var positions []geom.Vec3
	indices, materials := []uint32{0, 0, 1, 0, 3, 1, 0, 2, 3}, []Material{{"none", 1}, {"under", 2}}
	for square := range uint32(21) {
		positions = append(positions, geom.V(float64(square), 0, 0), geom.V(float64(square), 0, 1))
		if first := 2 * square; square < 20 {
			indices, materials = append(indices, first, first+1, first+3, first, first+3, first+2), append(materials, Material{string('a' + rune(square)), 2})
		}
	}
	strip, err := Mesh(positions, indices, materials...)
	if err == nil {
		strip, err = strip.Scaled(geom.V(-2, 1, 1))
	}
	if err != nil {
		t.Fatal(err)
	}
	up := geom.Vec3{Y: 1}
	for _, each := range []struct {
		point, normal geom.Vec3
		want          string
	}{
		{geom.V(-1, 0, 0.3), up, "a"}, {geom.V(-1, 0, 0.3), up.Neg(), "under"}, {geom.V(-39, 0, 0.9), up, "t"},
		{geom.V(-3.99, 0.3, 0.5), up, "b"}, {geom.V(-4.01, 0, 1.2), up, "c"}, {geom.V(-1, 5, 0), up, ""},
	} {
		if got := strip.MaterialAt(each.point, each.normal); got != each.want {
			t.Errorf("the material at %v, facing %v, is %q and not %q", each.point, each.normal, got, each.want)
		}
	}
	for _, wrong := range [][]Material{materials[1:], append(materials, Material{"more", 1})} {
		if _, err := Mesh(positions, indices, wrong...); err == nil || !strings.Contains(err.Error(), "materials cover") {
			t.Errorf("materials that do not add up gave %v", err)
		}
	}
}
