package document_test

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestASnappedDragReportsWhatWasAskedAndApplied(t *testing.T) {
	d := openScene(t, yard)
	d.Select(document.Replace, "hand", "finger", "crate")
	drag := d.BeginDrag(document.DragOptions{Snap: 0.5})
	drag.Translate(geom.V(7, 7, 7))
	drag.Translate(geom.V(1.2, 0, 0))
	d.at("crate", geom.V(1, 5, 0))
	equal(t, "the position during the drag", d.node("crate").Position, geom.V(1, 5, 0))
	equal(t, "dirty during the drag", d.Dirty(), false)
	record := d.must(drag.End())
	equal(t, "the gesture", [4]any{record.Unit, record.PointerAsked.Get("x").Number(), record.Applied.Get("x").Number(), record.SnapIncrement}, [4]any{"metres", 1.2, 1.0, 0.5})
	equal(t, "the rows", len(record.Entities), 2)
	equal(t, "before", record.Entities[1].Before.Position, [3]float64{0, 5, 0})
	equal(t, "after", record.Entities[1].After.Position, [3]float64{1, 5, 0})
	d.at("finger", geom.V(3, 1, 0))
	equal(t, "the hand's own position", d.node("hand").Position, geom.V(0, 0, -0.5))
	d.must(d.Undo())
	d.at("finger", geom.V(2, 1, 0))
	equal(t, "dirty after one undo", d.Dirty(), false)
}

func TestALocalDragSnapsAlongTheNodesAxes(t *testing.T) {
	d := openScene(t, yard)
	d.SetPose("crate", document.Pose{Angles: geom.Angles{Yaw: math.Pi / 4}, Scale: geom.V(1, 1, 1)})
	d.Select(document.Replace, "crate")
	drag := d.BeginDrag(document.DragOptions{Local: true, Snap: 1})
	drag.Translate(geom.V(0.8, 0, -0.8))
	d.must(drag.End())
	d.at("crate", geom.V(math.Sqrt2/2, 0, -math.Sqrt2/2))
}

func TestSeveralNodesTurnAndGrowAboutThePrimary(t *testing.T) {
	d := openScene(t, yard)
	d.Select(document.Replace, "arm", "crate")
	options := document.DragOptions{Operation: document.Rotate, Snap: math.Pi / 12}
	pivot, _ := d.Pivot(options)
	drag := d.BeginDrag(options)
	pivot.Rotation = geom.AxisAngle(geom.V(0, 1, 0), 1.6)
	drag.MoveTo(pivot)
	record := d.must(drag.End())
	if asked := record.PointerAsked.Get("radians").Number(); record.Unit != "radians" || math.Abs(asked-1.6) > 1e-9 {
		t.Errorf("the pointer asked for %v %s", asked, record.Unit)
	}
	d.at("arm", geom.V(0, 1, -4))
	d.at("hand", geom.V(0, 1, -2))

	drag = d.BeginDrag(document.DragOptions{Operation: document.Scale, Snap: 0.25})
	drag.Scale(geom.V(2.1, 1, 1))
	record = d.must(drag.End())
	equal(t, "the factor", record.Applied.Get("factor").Number(), 2)
	equal(t, "the crate's scale", d.node("crate").Scale, geom.V(2, 1, 1))
	equal(t, "the arm's scale", d.node("arm").Scale, geom.V(2, 2, 4))
	d.at("arm", geom.V(0, 1, -8))
}
