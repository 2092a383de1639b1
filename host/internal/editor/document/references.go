package document

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// This field names a node, though it is declared as plain text.
const orbitComponent, orbitField = "CelestialBody", "parent"

// renaming is a node's change of name, for the fields and params that know it by that.
type renaming struct {
	from, to string
}

// matters is false for an empty name, which in a field stands for no node.
func (r renaming) matters() bool {
	return r.from != r.to && r.from != "" && r.to != ""
}

// NamesNode reports whether a type takes a node or its name.
func NamesNode(kind decl.Type) bool {
	has := func(wanted decl.Kind) bool {
		return slices.ContainsFunc(kind.Choices, func(choice decl.Type) bool { return choice.Kind == wanted })
	}
	return has(decl.KindNode) && has(decl.KindString)
}

func (r renaming) mentionedIn(held value.Value) bool {
	if held.Kind() == value.KindTable {
		for _, inner := range held.Entries() {
			if r.mentionedIn(inner) {
				return true
			}
		}
		return false
	}
	return held.Kind() == value.KindString && held.Text() == r.from || held.Kind() == value.KindList && slices.ContainsFunc(held.Items(), r.mentionedIn)
}

func (r renaming) inValue(kind decl.Type, held value.Value) value.Value {
	switch {
	case !r.mentionedIn(held):
	case NamesNode(kind) && held.Kind() == value.KindString:
		return value.String(r.to)
	case kind.Kind == decl.KindList && held.Kind() == value.KindList:
		items := slices.Clone(held.Items())
		for index := range items {
			items[index] = r.inValue(*kind.Item, items[index])
		}
		return value.List(items...)
	case kind.Kind == decl.KindTable && held.Kind() == value.KindTable:
		for _, field := range kind.Fields {
			if inner := held.Get(field.Name); r.mentionedIn(inner) {
				held = held.With(field.Name, r.inValue(field.Type, inner))
			}
		}
	case kind.Kind == decl.KindOneOf:
		for _, choice := range kind.Choices {
			held = r.inValue(choice, held)
		}
	}
	return held
}

func (d *Document) renameInFields(entity *scene.Entity, renamed renaming) {
	for index, part := range entity.Components {
		if !renamed.mentionedIn(part.Fields) {
			continue
		}
		declared, _ := d.Catalog().Lookup(part.Name)
		fields := renamed.inValue(decl.TableOf(declared.Fields...), part.Fields)
		if part.Name == orbitComponent && renamed.mentionedIn(fields.Get(orbitField)) {
			fields = fields.With(orbitField, value.String(renamed.to))
		}
		entity.Components = slices.Clone(entity.Components)
		entity.Components[index].Fields = fields
	}
}

func (d *Document) renameInParams(entity *scene.Entity, renamed renaming) {
	for index, script := range entity.Scripts {
		if !renamed.mentionedIn(script.Params) {
			continue
		}
		declared, _ := d.Params(script.Path) // Without its defaults, no param is known to name a node.
		entity.Scripts = slices.Clone(entity.Scripts)
		for _, param := range declared {
			if held := &entity.Scripts[index].Params; param.Reference != "" && held.Get(param.Name).Equal(value.String(renamed.from)) {
				*held = held.With(param.Name, value.String(renamed.to))
			}
		}
	}
}

// followRename rewrites what named a node that has just been renamed. If other nodes have the old name
// too, only the components follow that are nearer to this one in the tree than to any of those.
func (e *edit) followRename(n *node, renamed renaming) {
	if !renamed.matters() {
		return
	}
	top, unique := e.tree.root, e.tree.names[renamed.from] == 0
	if !unique {
		top = e.tree.branchWithout(n, renamed.from)
	}
	if top == nil {
		return
	}
	for holder := range top.subtree() {
		entity := holder.Entity
		if e.renameInFields(&entity, renamed); unique {
			e.renameInParams(&entity, renamed)
		}
		if !sameRecord(&entity, &holder.Entity) {
			following := *holder.content
			following.Entity = entity
			e.write(holder, place{&following, holder.parent, holder.next})
		}
	}
}

// branchWithout returns the highest of a node and its ancestors in whose subtree none has some name, or nil.
func (t *tree) branchWithout(n *node, name string) (top *node) {
	holds := map[*node]bool{t.root: true}
	for other := range t.root.subtree() {
		for above := other; other.Name == name && !holds[above]; above = above.parent {
			holds[above] = true
		}
	}
	for ; !holds[n]; n = n.parent {
		top = n
	}
	return top
}

// renameCopy names the root of a subtree that is not yet in the scene, whose nodes go on meaning it and not its original.
func (d *Document) renameCopy(root *node, name string) {
	if renamed := (renaming{root.Name, name}); renamed.matters() {
		for n := range root.subtree() {
			d.renameInFields(&n.Entity, renamed)
			d.renameInParams(&n.Entity, renamed)
		}
	}
	root.Name = name
}

// named returns a prefab as it would be with another name for its root.
func (d *Document) named(prefab *scene.Entity, name string) *scene.Entity {
	root := grow(prefab, func(id string) string { return id })
	d.renameCopy(root, name)
	return new(root.export(nil))
}
