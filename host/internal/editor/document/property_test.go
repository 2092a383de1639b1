package document_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// monkey makes random edits, some of which are refused.
type monkey struct {
	*desk
	random *rand.Rand
}

func pick[Thing any](m monkey, things ...Thing) Thing {
	return things[m.random.IntN(len(things))]
}

func (m monkey) id() string {
	all := []string{"", "gone"}
	for handle := range m.World().Subtree(world.Node{}) {
		if id := m.IDOf(handle); id != "" && id != "ground" {
			all = append(all, id)
		}
	}
	return pick(m, all...)
}

func (m monkey) some() []string {
	return []string{m.id(), m.id(), m.id()}[:1+m.random.IntN(3)]
}

func (m monkey) vector() geom.Vec3 {
	return geom.V(m.random.Float64()+0.5, m.random.Float64()+0.5, m.random.Float64()+0.5)
}

func (m monkey) edit() {
	number, word := m.random.Float64(), fmt.Sprint("word ", m.random.IntN(5))
	pick(m,
		func() {
			m.Create(document.Spec{Template: pick(m, "", "Cube", "Ball", "Light", "Water"), Parent: m.id(), Position: new(m.vector())})
		},
		func() { m.Instantiate("pair", document.Spec{Parent: m.id()}) },
		func() { m.RevertPrefab(m.id()) },
		func() { m.Duplicate(m.some()...) },
		func() { m.Delete(m.id()) },
		func() {
			parent := m.id()
			m.Reparent(m.some(), parent, pick(m, append(m.Children(parent), "")...))
		},
		func() { m.Rename(m.id(), word) },
		func() { m.SetEnabled(m.some(), number < 0.5) },
		func() { m.SetTags(m.some(), []string{word}) },
		func() { m.SetLayer(m.some(), pick(m, "", "Enemies")) },
		func() {
			m.SetPose(m.id(), document.Pose{Position: m.vector(), Angles: geom.Angles{Yaw: 9 * number, Pitch: 3 * number}, Scale: m.vector()})
		},
		func() { m.SetSettings(document.Settings{Name: word, Gravity: m.vector()}) },
		func() { m.AddComponent(m.some(), pick(m, "Mesh", "RigidBody", "Camera"), value.Value{}) },
		func() { m.RemoveComponent(m.some(), pick(m, "Mesh", "RigidBody", "Light")) },
		func() {
			m.SetField(m.some(), "RigidBody", pick(m, "mass", "friction"), pick(m, value.Number(number), value.Value{}))
		},
		func() { m.AddScript(m.some(), "scripts/spin.lua") },
		func() { m.RemoveScript(m.id(), 0) },
		func() { m.SetParam(m.id(), 0, "speed", value.Number(number)) },
		func() {
			m.dabbed(pick(m, document.Raise, document.Lower, document.Paint), geom.V(8*number, 0, 0)).End()
		},
		m.drag,
		func() {
			_ = m.Group("Several", func() error {
				m.edit()
				m.edit()
				return pick(m, nil, errors.New("no"))
			})
		},
		func() { m.Undo() },
		func() { m.Redo() },
	)()
	if number < 0.3 {
		m.EndMerge()
	}
}

func (m monkey) drag() {
	m.Select(document.Replace, m.some()...)
	operation := pick(m, document.Translate, document.Rotate, document.Scale)
	if drag := m.BeginDrag(document.DragOptions{Operation: operation, Local: pick(m, true, false), Snap: pick(m, 0, 0.25)}); drag != nil {
		drag.MoveTo(geom.Transform{Position: m.vector(), Rotation: geom.AxisAngle(m.vector().Normalized(), 1), Scale: m.vector()})
		pick(m, drag.End, drag.End, drag.Cancel)()
	}
}

// picture is the scene, and what the engine has of it.
func (m monkey) picture() string {
	picture := m.text() + fmt.Sprintln(m.ground(), m.World().Table().Gravity)
	for handle := range m.World().Subtree(world.Node{}) {
		if id := m.IDOf(handle); id != "" {
			record, shared := m.World().Record(handle), m.World().Table()
			pose := shared.World(handle.Index)
			picture += fmt.Sprintln(id, *record, shared.Identity[handle.Index].Flags, pose.Position.Add(geom.Vec3{}), pose.Scale)
		}
	}
	return picture
}

func (m monkey) same(when, want string) {
	m.t.Helper()
	got, wanted := strings.Split(m.picture()+"end", "\n"), strings.Split(want+"end", "\n")
	for index := range min(len(got), len(wanted)) {
		if got[index] != wanted[index] {
			m.t.Fatalf("%s, line %d is\n%s\nwant\n%s", when, index+1, got[index], wanted[index])
		}
	}
}

func TestRandomEditsAreUndoneRedoneAndPlayedToTheSameBytes(t *testing.T) {
	const pair = `{"entities": [{"name": "Pair", "children": [{"name": "Left"}, {"name": "Right", "components": {"Mesh": {}}}]}]}`
	d := openScene(t, yard[:len(yard)-2]+","+field[len(`{"entities": [`):], "prefabs/pair.scene.json", pair)
	d.SetUndoDepth(1000)
	for seed := range uint64(8) {
		m := monkey{d, rand.New(rand.NewPCG(seed, 10))}
		d.must(d.OpenScene("main"))
		first := m.picture()
		for range 200 {
			m.edit()
			if record := d.Records().Last(""); record.Reason == action.WriteDiverged {
				t.Fatalf("seed %d: %s diverged: %+v", seed, record.Name, record.Entities)
			}
		}
		for d.RedoLabel() != "" {
			d.must(d.Redo())
		}
		last, steps := m.picture(), 0
		d.must(d.Play(document.PlayOptions{}))
		d.frames(5)
		d.must(d.Stop())
		m.same(fmt.Sprint("with seed ", seed, ", after play"), last)
		for ; d.UndoLabel() != ""; steps++ {
			d.must(d.Undo())
		}
		m.same(fmt.Sprint("with seed ", seed, ", after undoing all"), first)
		if d.Dirty() || steps < 40 {
			t.Fatalf("seed %d: dirty is %v after undoing %d steps", seed, d.Dirty(), steps)
		}
		for range steps {
			d.must(d.Redo())
		}
		m.same(fmt.Sprint("with seed ", seed, ", after redoing all"), last)
		d.must(d.SaveAs("result"))
		last = m.picture()
		d.must(d.OpenScene("result"))
		m.same(fmt.Sprint("with seed ", seed, ", after saving and opening"), last)
	}
}
