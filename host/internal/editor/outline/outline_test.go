package outline_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/outline"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// named is a scene whose ids are its nodes' first names.
type named struct {
	*world.World
	t       *testing.T
	handles map[string]world.Node
	ids     map[world.Node]string
	// asked counts the nodes that the outline has looked at.
	asked int
}

func (n *named) Lists(node world.Node) bool {
	n.asked++
	return n.ids[node] != ""
}

func (n *named) IDOf(node world.Node) string {
	return n.ids[node]
}

func (n *named) Handle(id string) (world.Node, bool) {
	handle, found := n.handles[id]
	return handle, found
}

func (n *named) check(err error) {
	if err != nil {
		n.t.Fatal(err)
	}
}

func (n *named) add(name, parent string, components ...string) world.Node {
	node, err := n.Create(&world.Blueprint{Parent: n.handles[parent], Record: table.Record{Name: name}})
	n.check(err)
	for _, component := range components {
		n.check(n.SetComponent(node, component, value.Table()))
	}
	n.handles[name], n.ids[node] = node, name
	return node
}

func farm(t *testing.T) (*named, *outline.Outline) {
	nodes, err := world.New()
	scene := &named{World: nodes, t: t, handles: map[string]world.Node{}, ids: map[world.Node]string{}}
	scene.check(err)
	t.Cleanup(nodes.Close)
	scene.add("Barn", "", "Mesh")
	scene.add("Loft", "Barn")
	scene.add("Éclair", "Loft", "Mesh", "RigidBody")
	scene.add("Cart", "", "Mesh", "RigidBody")
	delete(scene.ids, scene.add("Unlisted", ""))
	return scene, outline.New(nodes, scene)
}

func want(t *testing.T, rows *outline.Outline, wanted string) {
	t.Helper()
	var spelled []string
	for index := range rows.Len() {
		row := rows.Row(index)
		text := strings.Repeat(">", row.Depth) + row.Name
		if row.ID == "" {
			text = fmt.Sprintf("%s (%d)", text, row.Count)
		}
		spelled = append(spelled, text)
	}
	if got := strings.Join(spelled, ", "); got != wanted {
		t.Errorf("the rows are %q, want %q", got, wanted)
	}
}

func TestTheHierarchyFollowsTheWorld(t *testing.T) {
	scene, rows := farm(t)
	want(t, rows, "Barn, Cart")
	if index := rows.Reveal("Éclair"); index != 2 {
		t.Errorf("the revealed row is %d", index)
	}
	want(t, rows, "Barn, >Loft, >>Éclair, Cart")
	if got := strings.Join(rows.Between(3, 1), " "); got != "Cart Éclair Loft" {
		t.Errorf("the range is %s", got)
	}
	scene.MoveBefore(scene.handles["Cart"], scene.handles["Barn"])
	scene.Destroy(scene.handles["Éclair"])
	want(t, rows, "Cart, Barn, >Loft")
}

func TestArchetypesAreCounted(t *testing.T) {
	scene, rows := farm(t)
	rows.SetView(outline.Archetypes)
	want(t, rows, "Empty (1), Mesh (1), Mesh + RigidBody (2)")
	rows.SetOpen(rows.Row(1), true)
	want(t, rows, "Empty (1), Mesh (1), >Barn, Mesh + RigidBody (2)")
	scene.check(scene.SetComponent(scene.handles["Loft"], "Mesh", value.Table()))
	want(t, rows, "Mesh (2), >Barn, >Loft, Mesh + RigidBody (2)")
}

func TestASearchKeepsWhatIsAboveItsMatches(t *testing.T) {
	scene, rows := farm(t)
	rows.SetSearch("éCL rigid")
	want(t, rows, "Barn, >Loft, >>Éclair")
	rows.SetSearch("WHEEL")
	want(t, rows, "")
	scene.check(scene.SetRecord(scene.handles["Cart"], table.Record{Name: "Cart", Tags: []string{"Wheeled"}}))
	want(t, rows, "Cart")
}

func TestChangingAFieldListsNothingAgain(t *testing.T) {
	scene, rows := farm(t)
	rows.SetView(outline.Archetypes)
	rows.SetSearch("a")
	rows.Len()
	scene.asked = 0
	scene.check(scene.SetComponent(scene.handles["Cart"], "Mesh", value.Table(value.Named("castShadow", value.Bool(false)))))
	if rows.Len(); scene.asked > 0 {
		t.Errorf("it looked at %d nodes", scene.asked)
	}
}

func TestARowNamesItsMeshAndIsFoundByItsModel(t *testing.T) {
	scene, rows := farm(t)
	scene.check(scene.SetComponent(scene.handles["Cart"], "Mesh", value.Table(value.Named("model", value.String("models/wagon.glb")))))
	rows.Reveal("Loft")
	if got := []string{rows.Row(0).Mesh, rows.Row(1).Mesh, rows.Row(2).Mesh}; strings.Join(got, ",") != "box,,models/wagon.glb" {
		t.Errorf("the meshes are %q", got)
	}
	rows.SetSearch("wagon")
	want(t, rows, "Cart")
}
