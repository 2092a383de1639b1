package scripts

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// editNode carries out a command that changes one node, if that is still alive.
func (g *group) editNode(command *protocol.Command) {
	nodes := g.director.World
	if !nodes.Alive(command.Node) {
		return
	}
	err := cmp.Or(g.mayChange(command.Node), checkName(command.Name))
	if err == nil {
		err = g.change(command)
	}
	if err != nil {
		g.refuseChange(command, err)
	}
}

func (g *group) refuseChange(command *protocol.Command, err error) {
	g.refuse(command, fmt.Sprintf("a change to the node %s was dropped: %v", value.String(g.director.World.Record(command.Node).Name), err))
}

func checkName(name string) error {
	if len(name) > protocol.MaxNameBytes {
		return fmt.Errorf("a name has %d bytes, over the limit of %d", len(name), protocol.MaxNameBytes)
	}
	return nil
}

func (g *group) change(command *protocol.Command) error {
	nodes := g.director.World
	switch command.Kind {
	case protocol.CommandDestroy:
		g.director.doomed = append(g.director.doomed, command.Node)
	case protocol.CommandSetEnabled:
		nodes.SetFlag(command.Node, table.FlagEnabled, command.Data.Bool())
	case protocol.CommandSetVisible:
		nodes.SetFlag(command.Node, table.FlagVisible, command.Data.Bool())
	case protocol.CommandSetPersistent:
		nodes.SetFlag(command.Node, table.FlagPersistent, command.Data.Bool())
	case protocol.CommandSetParent:
		if err := g.mayHangUnder(command.Data.Node()); err != nil {
			return err
		}
		return nodes.SetParent(command.Node, command.Data.Node())
	case protocol.CommandSetComponent:
		return g.editComponent(command)
	default:
		return g.relabel(command)
	}
	return nil
}

// relabel changes a node's name, layer or tags.
func (g *group) relabel(command *protocol.Command) error {
	record := *g.director.World.Record(command.Node)
	switch command.Kind {
	case protocol.CommandRename:
		record.Name = command.Name
	case protocol.CommandSetLayer:
		if command.Name != "" && !slices.Contains(g.director.Files.Config.Layers, command.Name) {
			return fmt.Errorf("the project has no layer %s", value.String(command.Name))
		}
		record.Layer = command.Name
	case protocol.CommandAddTag:
		if slices.Contains(record.Tags, command.Name) {
			return nil
		}
		if len(record.Tags) >= protocol.MaxTags {
			return fmt.Errorf("a node takes at most %d tags", protocol.MaxTags)
		}
		record.Tags = append(slices.Clip(record.Tags), command.Name)
	case protocol.CommandRemoveTag:
		record.Tags = slices.DeleteFunc(slices.Clone(record.Tags), func(tag string) bool { return tag == command.Name })
	}
	return g.director.World.SetRecord(command.Node, record)
}

// componentEdits gathers a pass's writes to each component. They are checked
// against each other only at its end, so that their order does not matter.
type componentEdits struct {
	places map[componentKey]int
	edits  []componentEdit
}

type componentKey struct {
	node world.Node
	name string
}

type componentEdit struct {
	// last is the latest command that wrote to the component.
	last   *protocol.Command
	fields value.Value
}

func (g *group) editComponent(command *protocol.Command) error {
	fields, found := g.director.World.Record(command.Node).Component(command.Name)
	declared, known := g.director.Catalog.Lookup(command.Name)
	isCamera := command.Name == protocol.CameraComponent
	mayAdd := isCamera || command.Name == protocol.WidgetComponent || command.Name == protocol.ParticlesComponent ||
		command.Name == component.AnimatorName && g.director.Role == protocol.RoleServer
	if !known || (!found && !mayAdd) {
		return fmt.Errorf("it has no component %s", value.String(command.Name))
	}
	if command.Name == protocol.MultiplayerComponent {
		return fmt.Errorf("no script can change the component %s", command.Name)
	}
	if isCamera && command.Data.Get("active").Bool() && !g.config.Allows(protocol.RightWorld) {
		return g.lacks(protocol.RightWorld)
	}
	pending := &g.ledger.edits
	key := componentKey{command.Node, command.Name}
	place, begun := pending.places[key]
	if begun {
		fields = pending.edits[place].fields
	}
	if !found && !begun {
		fields = value.Table()
	}
	if command.Data.Kind() == value.KindString {
		fields = fields.With(command.Data.Text(), value.Value{})
	}
	for name, held := range command.Data.Entries() {
		if !slices.ContainsFunc(declared.Fields, func(field decl.Field) bool { return field.Name == name.Text() }) {
			return fmt.Errorf("a %s has no field %s", command.Name, name)
		}
		fields = fields.With(name.Text(), held)
	}
	if begun {
		pending.edits[place] = componentEdit{command, fields}
		return nil
	}
	if pending.places == nil {
		pending.places = map[componentKey]int{}
	}
	pending.places[key] = len(pending.edits)
	pending.edits = append(pending.edits, componentEdit{command, fields})
	return nil
}

// commitComponents checks and stores what editComponent has gathered.
func (g *group) commitComponents() {
	pending := &g.ledger.edits
	for _, edit := range pending.edits {
		delete(pending.places, componentKey{edit.last.Node, edit.last.Name})
		if err := g.storeComponent(edit.last.Node, edit.last.Name, edit.fields); err != nil {
			g.refuseChange(edit.last, fmt.Errorf("in %s, %w", edit.last.Name, err))
		}
	}
	clear(pending.edits)
	pending.edits = pending.edits[:0]
}

func (g *group) storeComponent(node world.Node, name string, fields value.Value) error {
	checked, err := g.director.Catalog.Check(name, fields)
	if err != nil {
		return err
	}
	return g.director.World.SetComponent(node, name, checked.Given())
}
