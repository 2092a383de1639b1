// Package outline lays a world out as the rows of a list: by hierarchy, by archetype, or as the matches of a search.
// The rows are worked out again only when the tree or a record has changed, and a row is spelled out only when it is asked for.
package outline

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Scene says what the world's nodes are to the editor.
type Scene interface {
	// Lists reports whether a node is to be listed, and IDOf returns "" if it is not.
	Lists(node world.Node) bool
	IDOf(node world.Node) string
	Handle(id string) (world.Node, bool)
}

// View is a way to arrange the rows.
type View int

// The views.
const (
	Hierarchy View = iota
	// Archetypes groups the nodes that have the same components.
	Archetypes
)

// Row is one line of the list: a node, or the heading of an archetype.
type Row struct {
	// ID is "" for a heading.
	ID   string
	Name string
	// Archetype is the components' names, as in "Mesh + RigidBody".
	Archetype string
	// Mesh is the path of the node's model or the name of its primitive, or "" if it has none.
	Mesh  string
	Depth int
	// Count is the number of nodes under a heading.
	Count            int
	Expandable, Open bool
	// Active is false if the node or one above it is disabled.
	Active bool
	// Match is false for a node that a search lists only for what is below it.
	Match bool
}

// Group is the nodes that have the same components.
type Group struct {
	Archetype string
	Nodes     []world.Node
}

// line is a Row before it is spelled out. A heading has no node, and its depth holds its place among the groups.
type line struct {
	node  world.Node
	depth int32
	match bool
}

// Outline is one list. Everything in it starts closed.
type Outline struct {
	world  *world.World
	scene  Scene
	cursor table.Cursor
	view   View
	words  []string
	// open is by id, and openGroups by archetype.
	open, openGroups map[string]bool

	stale  bool
	lines  []line
	groups []Group
	// labels has a hash, by row of the world, of all that a search or a grouping looks at.
	labels []uint64
	seed   maphash.Seed
}

// New returns an outline of a world's hierarchy.
func New(nodes *world.World, scene Scene) *Outline {
	return &Outline{world: nodes, scene: scene, open: map[string]bool{}, openGroups: map[string]bool{}, stale: true, seed: maphash.MakeSeed()}
}

// Refresh has the rows worked out again, for a scene that now lists other nodes of the same world.
func (o *Outline) Refresh() {
	o.stale = true
}

// Follow has the rows be of another world of the same scene. It costs nothing if that is the present one.
func (o *Outline) Follow(nodes *world.World) {
	if nodes != o.world {
		o.world, o.cursor = nodes, table.Cursor{}
	}
}

// SetView chooses the arrangement. It costs nothing if that is the present one.
func (o *Outline) SetView(view View) {
	o.stale = o.stale || view != o.view
	o.view = view
}

// SetSearch keeps the nodes that have every word in their name, a tag, a component's name, or the path of a
// script or a model, in any case. While there is a search every row is open. It costs little if the text is as it was.
func (o *Outline) SetSearch(text string) {
	words := strings.Fields(strings.ToLower(text))
	o.stale = o.stale || !slices.Equal(words, o.words)
	o.words = words
}

// SetOpen shows or hides what is under a row.
func (o *Outline) SetOpen(row Row, open bool) {
	if o.stale = true; row.ID == "" {
		o.openGroups[row.Archetype] = open
	} else {
		o.open[row.ID] = open
	}
}

// Reveal opens what is above a node, and returns its row's index, or -1.
func (o *Outline) Reveal(id string) int {
	node, found := o.scene.Handle(id)
	if !found {
		return -1
	}
	for above := o.world.Parent(node); !above.IsZero(); above = o.world.Parent(above) {
		o.SetOpen(Row{ID: o.scene.IDOf(above)}, true)
	}
	if o.view == Archetypes {
		o.SetOpen(Row{Archetype: string(appendArchetype(nil, o.world.Record(node)))}, true)
	}
	return o.Find(id)
}

// Find returns the index of a node's row, or -1 if it has none at present.
func (o *Outline) Find(id string) int {
	node, found := o.scene.Handle(id)
	if o.Len(); !found {
		return -1
	}
	return slices.IndexFunc(o.lines, func(each line) bool { return each.node == node })
}

// Len brings the rows up to date and counts them. They then keep their places until it is next called.
func (o *Outline) Len() int {
	if o.reshaped() || o.stale {
		o.stale, o.lines = false, o.lines[:0]
		if o.view == Archetypes {
			o.listGroups()
		} else {
			o.listBelow(0, 0)
		}
	}
	return len(o.lines)
}

// reshaped reads the world's changes. An edit of a field, which comes each frame that a slider is held, moves no row.
func (o *Outline) reshaped() bool {
	const shaping = table.ChangeCreated | table.ChangeDestroyed | table.ChangeParent
	shared := o.world.Table()
	changes, complete := o.cursor.Read(shared, shaping|table.ChangeRecord)
	reshaped := !complete
	if missing := int(shared.Used) - len(o.labels); missing > 0 {
		o.labels = append(o.labels, make([]uint64, missing)...)
	}
	if !complete {
		for node := range o.world.Subtree(world.Node{}) {
			o.relabel(node)
		}
	}
	for _, change := range changes {
		node := shared.Node(change.Row)
		relabelled := !node.IsZero() && o.relabel(node)
		reshaped = reshaped || change.Change&shaping != 0 || relabelled && (o.view == Archetypes || len(o.words) > 0)
	}
	return reshaped
}

// relabel reports whether what a node is grouped or found by has changed.
func (o *Outline) relabel(node world.Node) bool {
	record, label := o.world.Record(node), uint64(0)
	eachLabel(record, func(text string) bool {
		label = label*31 + maphash.String(o.seed, text)
		return false
	})
	label += uint64(len(record.Components))
	changed := o.labels[node.Index] != label
	o.labels[node.Index] = label
	return changed
}

// Row spells out one row. It is the zero Row if its node has gone since Len.
func (o *Outline) Row(index int) Row {
	each, searching := o.lines[index], len(o.words) > 0
	if each.node.IsZero() {
		group := &o.groups[each.depth]
		open := searching || o.openGroups[group.Archetype]
		return Row{Name: group.Archetype, Archetype: group.Archetype, Count: len(group.Nodes), Expandable: true, Open: open, Active: true, Match: true}
	}
	if !o.world.Alive(each.node) {
		return Row{}
	}
	record, identity := o.world.Record(each.node), &o.world.Table().Identity[each.node.Index]
	row := Row{
		ID: o.scene.IDOf(each.node), Name: record.Name, Archetype: string(appendArchetype(nil, record)), Mesh: meshOf(record), Depth: int(each.depth),
		Expandable: o.view == Hierarchy && identity.FirstChild != 0, Active: identity.Flags&table.FlagActive != 0, Match: each.match,
	}
	row.Open = row.Expandable && (searching || o.open[row.ID])
	return row
}

// Between returns the ids of the rows from one index to another, both included, in that direction.
func (o *Outline) Between(from, to int) []string {
	var ids []string
	for _, each := range o.lines[min(from, to) : max(from, to)+1] {
		if id := o.scene.IDOf(each.node); id != "" {
			ids = append(ids, id)
		}
	}
	if from > to {
		slices.Reverse(ids)
	}
	return ids
}

func (o *Outline) listBelow(parent uint32, depth int32) {
	shared, searching := o.world.Table(), len(o.words) > 0
	for row := shared.Identity[parent].FirstChild; row != 0; row = shared.Identity[row].NextSibling {
		node := shared.Node(row)
		if !o.scene.Lists(node) {
			continue
		}
		at := len(o.lines)
		o.lines = append(o.lines, line{node, depth, o.matches(node)})
		if shared.Identity[row].FirstChild != 0 && (searching || o.open[o.scene.IDOf(node)]) {
			o.listBelow(row, depth+1)
		}
		if !o.lines[at].match && len(o.lines) == at+1 {
			o.lines = o.lines[:at]
		}
	}
}

func (o *Outline) listGroups() {
	o.groups = o.Groups()
	for index, group := range o.groups {
		o.lines = append(o.lines, line{depth: int32(index)})
		if len(o.words) == 0 && !o.openGroups[group.Archetype] {
			continue
		}
		for _, node := range group.Nodes {
			o.lines = append(o.lines, line{node, 1, true})
		}
	}
}

// Groups sorts the nodes that match the search by archetype. It looks at every node.
func (o *Outline) Groups() []Group {
	byName := map[string]*Group{}
	var name []byte
	for node := range o.world.Subtree(world.Node{}) {
		if !o.scene.Lists(node) || !o.matches(node) {
			continue
		}
		name = appendArchetype(name[:0], o.world.Record(node))
		group := byName[string(name)]
		if group == nil {
			group = &Group{Archetype: string(name)}
			byName[group.Archetype] = group
		}
		group.Nodes = append(group.Nodes, node)
	}
	var groups []Group
	for _, archetype := range slices.Sorted(maps.Keys(byName)) {
		groups = append(groups, *byName[archetype])
	}
	return groups
}

func appendArchetype(name []byte, record *table.Record) []byte {
	if len(record.Components) == 0 {
		return append(name, "Empty"...)
	}
	for index := range record.Components {
		if index > 0 {
			name = append(name, " + "...)
		}
		name = append(name, record.Components[index].Name...)
	}
	return name
}

func meshOf(record *table.Record) string {
	fields, found := record.Component(component.MeshName)
	if !found {
		return ""
	}
	return cmp.Or(fields.Get("model").Text(), fields.Get("primitive").Text(), view.PrimitiveNames()[view.Box])
}

func (o *Outline) matches(node world.Node) bool {
	record := o.world.Record(node)
	for _, word := range o.words {
		if !eachLabel(record, func(text string) bool { return containsFolded(text, word) }) {
			return false
		}
	}
	return true
}

// eachLabel reports whether a test holds for a node's name, a tag, a component's name, or the path of a script or a model.
func eachLabel(record *table.Record, test func(string) bool) bool {
	return test(record.Name) || slices.ContainsFunc(record.Tags, test) ||
		slices.ContainsFunc(record.Components, func(part table.Component) bool {
			model := part.Fields.Get("model").Text()
			return test(part.Name) || model != "" && test(model)
		}) ||
		slices.ContainsFunc(record.Scripts, func(script table.Script) bool { return test(script.Path) })
}

// containsFolded looks for a word in lower case. It makes no copy of plain ASCII.
func containsFolded(text, word string) bool {
	if strings.ContainsFunc(text, func(letter rune) bool { return letter >= utf8.RuneSelf }) {
		return strings.Contains(strings.ToLower(text), word)
	}
	for start := 0; start+len(word) <= len(text); start++ {
		if strings.EqualFold(text[start:start+len(word)], word) {
			return true
		}
	}
	return false
}
