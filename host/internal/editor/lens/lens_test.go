package lens

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

var farOut = geom.V(3e8, -1e8, 2e8)

func cameraAt(position geom.Vec3) Camera {
	return At(view.Camera{Position: position, Rotation: geom.Angles{Yaw: 0.7, Pitch: -0.4}.Quat()})
}

func sightOf(camera *Camera) *Sight {
	return &Sight{Camera: camera.View(), Width: 800, Height: 600}
}

func TestOrbitKeepsItsCentreAndNeverTipsOver(t *testing.T) {
	camera, up := cameraAt(farOut), geom.Vec3{Y: 1}
	centre := camera.Centre()
	for range 100 {
		camera.Orbit(0.3, 0.1, up)
	}
	if camera.Centre().Distance(centre) > 1e-4 || camera.Rotation.Rotate(up).Y <= 0 || camera.Forward().Y > -0.99 {
		t.Errorf("the centre moved %v, and the camera looks along %v", camera.Centre().Distance(centre), camera.Forward())
	}
}

func TestDollyKeepsAPointUnderThePointerAndStopsShortOfIt(t *testing.T) {
	camera, pointer := cameraAt(farOut), Pixel{200, 450}
	point := farOut.Add(sightOf(&camera).Ray(pointer).Scale(5000))
	for range 200 {
		camera.Dolly(point, 1)
	}
	at, ahead := sightOf(&camera).Project(point)
	if !ahead || at.Distance(pointer) > 1 || camera.Position.Distance(point) > 1 {
		t.Errorf("the point is at %v, %v m away", at, camera.Position.Distance(point))
	}
}

func TestFocusShowsAllOfABoxInANarrowPicture(t *testing.T) {
	camera := cameraAt(geom.Vec3{})
	var bounds Bounds
	placed := geom.Transform{Position: farOut, Rotation: geom.NoRotation(), Scale: geom.V(40, 2, 40)}
	bounds.AddSurfaces(&view.Frame{Instances: []view.Instance{{Transform: placed}}})
	camera.Focus(bounds.AABB, 0.5, geom.Vec3{Y: 1})
	sight := Sight{Camera: camera.View(), Width: 300, Height: 600}
	widest := 0.0
	for _, corner := range []geom.Vec3{geom.V(20, 1, 20), geom.V(-20, 1, 20), geom.V(20, -1, -20), geom.V(-20, -1, -20)} {
		at, ahead := sight.Project(farOut.Add(corner))
		if widest = max(widest, math.Abs(at.X-150)); !ahead || !sight.Holds(at) {
			t.Errorf("the corner %v is at %v", corner, at)
		}
	}
	if widest < 75 {
		t.Errorf("the box reaches only %v pixels from the middle", widest)
	}
}

func TestOnAPlanetTheHorizonLevelsAndUpClimbs(t *testing.T) {
	planet := []view.Body{{Pose: view.Pose{Position: farOut}, Celestial: &item.Celestial{Radius: 1000}}}
	camera := cameraAt(farOut.Add(geom.Vec3{X: 1010}))
	up := UpAt(planet, camera.Position)
	camera.Level(up, 1)
	camera.Fly(geom.Vec3{Y: 1}, up, 2)
	if tilt := camera.Rotation.Rotate(geom.Vec3{X: 1}).Dot(up); math.Abs(tilt) > 1e-9 || camera.Rotation.Rotate(geom.Vec3{Y: 1}).Dot(up) < 0 {
		t.Errorf("the horizon tilts by %v", tilt)
	}
	if height := camera.Position.Distance(farOut); math.Abs(height-1030) > 1e-3 {
		t.Errorf("the camera is %v from the centre, want 1030", height)
	}
	if away := UpAt(planet, farOut.Add(geom.Vec3{X: 4000})); away != (geom.Vec3{Y: 1}) {
		t.Errorf("far away, up is %v", away)
	}
}

func TestACameraFromADamagedFileIsNotSane(t *testing.T) {
	good, empty := cameraAt(farOut), Camera{}
	if !good.Sane() || empty.Sane() {
		t.Errorf("a good camera: %v; an empty one: %v", good.Sane(), empty.Sane())
	}
}

func TestAGizmoFarOutMovesByExactlyWhatWasDragged(t *testing.T) {
	camera := cameraAt(farOut)
	pivot := geom.Transform{Position: camera.Centre(), Rotation: geom.NoRotation()}
	space, shown := SpaceOf(sightOf(&camera), pivot)
	model := space.Model(pivot.Position.Add(geom.Vec3{X: 1.25}))
	model[13] += 2e-6
	if offset := space.Offset(&model); !shown || offset != (geom.Vec3{X: 1.25}) {
		t.Errorf("got %v (shown: %v)", offset, shown)
	}
	pivot.Position = farOut.Sub(camera.Forward())
	if _, shown := SpaceOf(sightOf(&camera), pivot); shown {
		t.Error("a gizmo behind the camera is shown")
	}
}

func TestAGizmosMatricesPutAPointWhereThePictureHasIt(t *testing.T) {
	camera := cameraAt(farOut)
	sight := sightOf(&camera)
	space, _ := SpaceOf(sight, geom.Transform{Position: camera.Centre(), Rotation: geom.Angles{Yaw: 1, Roll: 2}.Quat()})
	point := camera.Centre().Add(geom.V(1, 2, -3))
	model := space.Model(point)
	seen, projection := space.Camera(sight)
	local := model.column(3)
	eye := seen.column(0).Scale(local.X).Add(seen.column(1).Scale(local.Y)).Add(seen.column(2).Scale(local.Z)).Add(seen.column(3))
	got := Pixel{400 - 400*float64(projection[0])*eye.X/eye.Z, 300 + 300*float64(projection[5])*eye.Y/eye.Z}
	if want, _ := sight.Project(point); got.Distance(want) > 0.01 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATurnAboutAGizmosAxisIsAboutExactlyThat(t *testing.T) {
	space := Space{geom.Identity(), 1}
	for _, want := range []float64{0.01, -1, 3, math.Pi} {
		model := matrixOf(geom.AxisAngle(geom.V(1e-5, 0, 1).Normalized(), want), geom.Vec3{})
		if axis, radians := space.Turn(&model); axis != (geom.Vec3{Z: 1}) || math.Abs(radians-want) > 1e-5 {
			t.Errorf("got %v about %v, want %v about Z", radians, axis, want)
		}
	}
}

func TestOnlyTheNearHalfOfARingIsAHandle(t *testing.T) {
	camera := cameraAt(farOut)
	sight := sightOf(&camera)
	space, _ := SpaceOf(sight, geom.Transform{Position: camera.Centre(), Rotation: geom.NoRotation()})
	level := [3][]Pixel{space.Handles(sight, 100, true)[1]}
	if near, far := Touches(level, Pixel{400, 360}, 8), Touches(level, Pixel{400, 262}, 8); !near || far {
		t.Errorf("near: %v, far: %v, of %v", near, far, level)
	}
}
