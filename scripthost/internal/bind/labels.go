package bind

import (
	"cmp"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func acceptedName() string {
	return fmt.Sprintf("a string of at most %d bytes", protocol.MaxNameBytes)
}

// label reads a name or a tag that a node is to have.
func (c call) label(place int) string {
	text := c.text(place)
	if len(text) > protocol.MaxNameBytes {
		c.refuse(place, acceptedName())
	}
	return text
}

func (w *worldBindings) bindLabels() {
	w.nodeField("name", func(node value.Node) lua.LValue { return lua.LString(w.World.Record(node).Name) }, w.rename)
	w.nodeField("layer", func(node value.Node) lua.LValue {
		return lua.LString(cmp.Or(w.World.Record(node).Layer, protocol.DefaultLayer))
	}, w.setLayer)
	w.flagField("enabled", table.FlagEnabled, protocol.CommandSetEnabled)
	w.flagField("visible", table.FlagVisible, protocol.CommandSetVisible)
	w.flagField("persistent", table.FlagPersistent, protocol.CommandSetPersistent)

	w.nodeField("tags", func(node value.Node) lua.LValue {
		tags := w.World.Record(node).Tags
		list := w.State.NewTable(len(tags), 0)
		for index, tag := range tags {
			list.RawSetInt(index+1, lua.LString(tag))
		}
		return list
	}, nil)
	w.reader(func(call call, node value.Node) int {
		return call.result(lua.LBool(slices.Contains(w.World.Record(node).Tags, call.text(0))))
	}, "hasTag")
	w.writer(w.addTag, "addTag")
	w.writer(w.removeTag, "removeTag")
}

func (w *worldBindings) rename(node value.Node, to assignment) {
	name, isText := to.held.(lua.LString)
	if !isText || len(name) > protocol.MaxNameBytes {
		refuseField(to.thread, to.field, to.held, acceptedName())
	}
	if string(name) != w.World.Record(node).Name {
		w.ask(to.thread, protocol.Command{Kind: protocol.CommandRename, Node: node, Name: string(name)})
		w.World.SetName(node, string(name))
	}
}

func (w *worldBindings) setLayer(node value.Node, to assignment) {
	layers := decl.Enum(append([]string{protocol.DefaultLayer}, w.Config.Layers...)...)
	layer := w.assigned(to, &layers).Text()
	if layer == protocol.DefaultLayer {
		layer = ""
	}
	if layer != w.World.Record(node).Layer {
		w.ask(to.thread, protocol.Command{Kind: protocol.CommandSetLayer, Node: node, Name: layer})
		w.World.SetLayer(node, layer)
	}
}

func (w *worldBindings) flagField(name string, flag table.Flags, kind protocol.CommandKind) {
	w.nodeField(name,
		func(node value.Node) lua.LValue { return lua.LBool(w.World.Flag(node, flag)) },
		func(node value.Node, to assignment) {
			if on := to.flag(); on != w.World.Flag(node, flag) {
				w.ask(to.thread, protocol.Command{Kind: kind, Node: node, Data: value.Bool(on)})
				w.World.SetFlag(node, flag, on)
			}
		})
}

func (w *worldBindings) addTag(call call, node value.Node) int {
	tag, tags := call.label(0), w.World.Record(node).Tags
	if slices.Contains(tags, tag) {
		return 0
	}
	if len(tags) >= protocol.MaxTags {
		vm.Raise(call.thread, "%s: a node takes at most %d tags", call.name, protocol.MaxTags)
	}
	w.ask(call.thread, protocol.Command{Kind: protocol.CommandAddTag, Node: node, Name: tag})
	w.World.SetTag(node, tag, true)
	return 0
}

func (w *worldBindings) removeTag(call call, node value.Node) int {
	if tag := call.label(0); slices.Contains(w.World.Record(node).Tags, tag) {
		w.ask(call.thread, protocol.Command{Kind: protocol.CommandRemoveTag, Node: node, Name: tag})
		w.World.SetTag(node, tag, false)
	}
	return 0
}
