package details

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// mostCompared is how many selected nodes are compared for each frame. An edit goes to all of them.
const mostCompared = 128

// chosen is the selected nodes.
type chosen struct {
	ids []string
	// sample is the first few of them, with the primary in front.
	sample []document.Node
}

func (c *chosen) read(get func(*document.Node) value.Value) []value.Value {
	values := make([]value.Value, len(c.sample))
	for index := range c.sample {
		values[index] = get(&c.sample[index])
	}
	return values
}

// all yields every selected node as it is now.
func (p *Panel) all(nodes *chosen) func(yield func(*document.Node) bool) {
	return func(yield func(*document.Node) bool) {
		for _, id := range nodes.ids {
			if node, found := p.Document.Node(id); found && !yield(&node) {
				return
			}
		}
	}
}

func (p *Panel) drawNodes() {
	primary, found := p.Document.Node(p.Document.Primary())
	if !found {
		if back, _ := p.Document.TicksBack(); back > 0 {
			ui.Wrapped(ui.Dim, "The selected node does not exist in this tick.")
		} else {
			ui.Wrapped(ui.Dim, "The selected node no longer exists.")
		}
		return
	}
	nodes := &chosen{ids: p.Document.Selected(), sample: []document.Node{primary}}
	for node := range p.all(nodes) {
		if len(nodes.sample) == mostCompared {
			break
		}
		if node.ID != primary.ID {
			nodes.sample = append(nodes.sample, *node)
		}
	}
	p.drawIdentity(nodes)
	p.section("Transform", "Where the node is, in its parent's space.", nil, func() { p.drawTransform(nodes) })
	p.drawMotion(nodes)
	p.drawComponents(nodes)
	p.drawScripts(nodes)
	p.drawAdding(nodes)
}

// nodeProperty is a row for something that every node has. A value that equals the default counts as not given.
func (p *Panel) nodeProperty(nodes *chosen, field decl.Field, get func(*document.Node) value.Value, apply func(change) error) *property {
	r := newProperty("node", field, nodes.read(func(node *document.Node) value.Value {
		if held := get(node); !held.Equal(field.Default) {
			return held
		}
		return value.Value{}
	}))
	r.update = func(next change) {
		p.edit(r.key, func() error { return apply(func(old value.Value) value.Value { return r.effective(next(old)) }) })
	}
	return &r
}

func (p *Panel) drawIdentity(nodes *chosen) {
	enabled := p.nodeProperty(nodes, decl.Field{Name: "enabled", Type: decl.Bool()},
		func(node *document.Node) value.Value { return value.Bool(node.Enabled) },
		func(next change) error { return p.Document.SetEnabled(nodes.ids, next(value.Value{}).Bool()).Err() })
	imgui.BeginDisabledV(p.readOnly)
	p.flagField(enabled)
	p.Kit.Mark("field", enabled.key)
	ui.Tooltip("Enabled")
	imgui.SameLine()
	p.drawName(nodes)
	imgui.EndDisabled()
	p.refusal(enabled.key)
	p.refusal("node/name")

	p.row(p.nodeProperty(nodes, decl.Field{Name: "tags", Type: decl.String(), Default: value.String(""), Doc: "Words by which scripts find the node, with commas between."},
		func(node *document.Node) value.Value { return value.String(strings.Join(node.Tags, ", ")) },
		func(next change) error {
			return p.Document.SetTags(nodes.ids, splitTags(next(value.Value{}).Text())).Err()
		}))
	layers := decl.Enum(append([]string{project.DefaultLayer}, p.Project.Config.Layers...)...)
	p.row(p.nodeProperty(nodes, decl.Field{Name: "layer", Type: layers, Default: value.String(project.DefaultLayer), Doc: "Decides what the node collides with."},
		func(node *document.Node) value.Value { return value.String(cmp.Or(node.Layer, project.DefaultLayer)) },
		func(next change) error { return p.Document.SetLayer(nodes.ids, next(value.Value{}).Text()).Err() }))
	if len(nodes.ids) == 1 && nodes.sample[0].Prefab != "" {
		p.drawPrefab(&nodes.sample[0])
	}
}

func (p *Panel) drawName(nodes *chosen) {
	primary := &nodes.sample[0]
	if len(nodes.ids) > 1 {
		p.Kit.Heading(fmt.Sprintf("%d nodes", len(nodes.ids)))
		return
	}
	imgui.SetNextItemWidth(p.room())
	imgui.PushFont(p.Kit.Fonts.Bold, 0)
	p.text(primary.Name, "Name", imgui.Vec2{}, func(name string) {
		p.edit("node/name", func() error { return p.Document.Rename(primary.ID, name).Err() })
	})
	imgui.PopFont()
	p.Kit.Mark("field", "node/name")
	p.Kit.Fact("field/node/name", primary.Name)
}

func splitTags(text string) (tags []string) {
	for tag := range strings.SplitSeq(text, ",") {
		if tag = strings.TrimSpace(tag); tag != "" && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func (p *Panel) drawPrefab(node *document.Node) {
	p.label("Prefab", "", ui.Dim, 0)
	imgui.BeginGroup()
	imgui.AlignTextToFramePadding()
	ui.Text(ui.Note, path.Base(node.Prefab))
	ui.Tooltip(node.Prefab)
	imgui.BeginDisabledV(p.readOnly)
	if p.Kit.Button("Apply") {
		p.Ask(panel.Question{Title: "Apply to prefab", Text: "Replace " + node.Prefab + " with " + node.Name + " as it is now?", Answers: []panel.Answer{{
			Label: "Replace", Then: func() { p.edit("prefab", func() error { return p.Document.ApplyPrefab(node.ID).Err() }) },
		}}})
	}
	ui.Tooltip("Write this node and its children to the prefab")
	imgui.SameLine()
	if p.Kit.Button("Revert") {
		p.edit("prefab", func() error { return p.Document.RevertPrefab(node.ID).Err() })
	}
	ui.Tooltip("Make this node like the prefab again, but for its name and place")
	imgui.EndDisabled()
	imgui.EndGroup()
	p.refusal("prefab")
}

func (p *Panel) drawTransform(nodes *chosen) {
	row := func(field decl.Field, get func(*document.Pose) geom.Vec3, set func(*document.Pose, geom.Vec3)) {
		read := func(node *document.Node) value.Value { return value.Vector(get(&node.Pose)) }
		p.row(p.nodeProperty(nodes, field, read, func(next change) error {
			var ids []string
			var poses []document.Pose
			for node := range p.all(nodes) {
				set(&node.Pose, next(read(node)).Vector())
				ids, poses = append(ids, node.ID), append(poses, node.Pose)
			}
			return p.Document.SetPoses(ids, poses).Err()
		}))
	}
	zero := value.Vector(geom.Vec3{})
	row(decl.Field{Name: "position", Type: decl.Vector(), Default: zero, Doc: "In metres."},
		func(pose *document.Pose) geom.Vec3 { return pose.Position }, func(pose *document.Pose, to geom.Vec3) { pose.Position = to })
	row(decl.Field{Name: "rotation", Type: decl.Vector().In(degrees), Default: zero, Doc: "Degrees about each axis: pitch, yaw and roll."}, inDegrees, setDegrees)
	row(decl.Field{Name: "scale", Type: decl.Vector(), Default: value.Vector(geom.V(1, 1, 1)), Doc: "A factor for each axis."},
		func(pose *document.Pose) geom.Vec3 { return pose.Scale }, func(pose *document.Pose, to geom.Vec3) { pose.Scale = to })
}

func inDegrees(pose *document.Pose) geom.Vec3 {
	return geom.V(pose.Angles.Pitch, pose.Angles.Yaw, pose.Angles.Roll).Scale(180 / math.Pi)
}

// setDegrees leaves the angles that have not changed as they are, to the last bit.
func setDegrees(pose *document.Pose, to geom.Vec3) {
	old := inDegrees(pose)
	for axis, angle := range [...]*float64{&pose.Angles.Pitch, &pose.Angles.Yaw, &pose.Angles.Roll} {
		if wanted := *axisOf(&to, axis); wanted != *axisOf(&old, axis) {
			*angle = wanted / 180 * math.Pi
		}
	}
}
