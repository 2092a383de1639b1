package animation_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/animation"
	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/model/modeltest"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

const armPath = "arm.glb"

// rig is a system on a world of its own, with one node that shows [modeltest.Arm].
type rig struct {
	*animation.System
	t                testing.TB
	folder           string
	arm              world.Node
	finished, faults []string
}

func newRig(t testing.TB) *rig {
	r := &rig{t: t, folder: t.TempDir()}
	nodes, err := world.New()
	r.check(err)
	t.Cleanup(nodes.Close)
	files, err := project.OpenFolder(r.folder)
	r.check(err)
	r.save(modeltest.Arm())
	models := model.NewLibrary(files, func(err error) { r.faults = append(r.faults, err.Error()) })
	t.Cleanup(models.Close)
	r.System = animation.New(animation.Setup{
		World: nodes, Models: models, Meter: timing.NewMeter(),
		Finished: func(_ world.Node, clip string) { r.finished = append(r.finished, clip) },
	})
	r.arm = r.addArm(world.Node{})
	return r
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) save(document *gltf.Document) {
	r.check(os.WriteFile(filepath.Join(r.folder, armPath), modeltest.Encode(r.t, document), 0o666))
}

func (r *rig) add(parent world.Node) world.Node {
	node, err := r.World.Create(&world.Blueprint{Parent: parent, Scale: geom.V(1, 1, 1), Record: table.Record{Name: "Thing"}})
	r.check(err)
	return node
}

func (r *rig) addArm(parent world.Node) world.Node {
	node := r.add(parent)
	r.set(node, component.MeshName, `"model": "`+armPath+`"`)
	return node
}

func (r *rig) parse(text string) (parsed value.Value) {
	r.t.Helper()
	r.check(parsed.UnmarshalJSON([]byte(text)))
	return parsed
}

// set gives a node a component, whose fields are JSON without the braces.
func (r *rig) set(node world.Node, name, fields string) {
	r.t.Helper()
	checked, err := component.NewCatalog().Check(name, r.parse("{"+fields+"}"))
	r.check(err)
	r.check(r.World.SetComponent(node, name, checked.Given()))
}

// try calls a method as a script that may change any node.
func (r *rig) try(node world.Node, method string, arguments ...value.Value) (value.Value, error) {
	functions := r.Table().Functions
	function := functions[slices.IndexFunc(functions, func(each service.Function) bool { return each.Name == "node:"+method })]
	checked, err := function.Bind(append([]value.Value{value.NodeRef(node), value.String(armPath)}, arguments...))
	if err != nil {
		return value.Value{}, err
	}
	results, err := function.Run(&service.Call{Arguments: checked, MayChange: func(value.Node) error { return nil }})
	if err != nil {
		return value.Value{}, err
	}
	return results[0], nil
}

// call calls a method of the arm, with arguments in JSON.
func (r *rig) call(method, arguments string) value.Value {
	r.t.Helper()
	result, err := r.try(r.arm, method, r.parse("["+arguments+"]").Items()...)
	r.check(err)
	return result
}

func (r *rig) attachToHand(node, owner world.Node, options string) error {
	_, err := r.try(node, "attachToBone", value.NodeRef(owner), value.String("Hand"), r.parse("{"+options+"}"))
	return err
}

// play takes frames of a sixtieth of a second.
func (r *rig) play(frames int) {
	for range frames {
		r.World.BeginFrame()
		r.Advance(1.0 / 60)
		r.PlaceSockets()
	}
}

// stance returns how the arm is drawn, or nil at rest.
func (r *rig) stance() *view.Stance {
	var instance view.Instance
	r.Dress(r.arm.Index, &instance)
	return instance.Stance
}

func (r *rig) wantNear(what string, got, want geom.Vec3) {
	r.t.Helper()
	if !(got.Sub(want).Length() < 1e-5) {
		r.t.Errorf("%s is at %v, want %v", what, got, want)
	}
}

func (r *rig) wantBone(name string, x, y float64) {
	r.t.Helper()
	r.wantNear(name, r.call("getBonePose", `"`+name+`"`).Get("position").Vector(), geom.V(x, y, 0))
}

func (r *rig) wantClip(want string) {
	r.t.Helper()
	if got := r.call("getCurrentAnimation", "").Text(); got != want {
		r.t.Errorf("the clip is %q, want %q", got, want)
	}
}

func (r *rig) wantTime(want float64) {
	r.t.Helper()
	r.wantNear("the clip", geom.Vec3{X: r.call("getAnimationTime", "").Number()}, geom.Vec3{X: want})
}

func (r *rig) wantFinished(want ...string) {
	r.t.Helper()
	if !slices.Equal(r.finished, want) {
		r.t.Errorf("%q finished, want %q", r.finished, want)
	}
	r.finished = nil
}
