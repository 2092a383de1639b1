package repl

import (
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

func componentEdits() []function {
	component, to := service.Required("component", decl.String()), service.Optional("value", decl.Data())
	script := described(service.Required("script", decl.OneOf(decl.String(), decl.Integer().Within(1, math.MaxInt32))), "Its path, or its place among the node's from 1.")
	return []function{
		declare("addComponent", "Gives nodes a component.", `editor.addComponent(editor.find("Floor"), "RigidBody", { mode = "static" })`,
			nodeIDs(), component, service.Optional("fields", decl.Data())).
			acts(func(c *call) *action.Record {
				return c.document.AddComponent(c.ids(), c.text("component"), c.Get("fields"))
			}),
		declare("removeComponent", "Takes a component off nodes.", `editor.removeComponent(editor.find("Crate"), "RigidBody")`, nodeIDs(), component).
			acts(func(c *call) *action.Record { return c.document.RemoveComponent(c.ids(), c.text("component")) }),
		declare("setField", "Sets one field of a component, or with nil puts it back to its default.", `editor.setField(editor.find("Crate"), "RigidBody", "mass", 4)`,
			nodeIDs(), component, service.Required("field", decl.String()), to).
			acts(func(c *call) *action.Record {
				return c.document.SetField(c.ids(), c.text("component"), c.text("field"), c.Get("value"))
			}),
		declare("addScript", "Attaches a script to the nodes that lack it.", `editor.addScript(editor.find("Floor"), "scripts/spin.lua")`, nodeIDs(), service.Required("path", decl.String())).
			acts(func(c *call) *action.Record { return c.document.AddScript(c.ids(), c.text("path")) }),
		declare("removeScript", "Detaches one of a node's scripts.", `editor.removeScript(editor.find("Crate"), "scripts/spin.lua")`, nodeID(), script).
			acts(func(c *call) *action.Record {
				return c.onScript("removeScript", func(index int) *action.Record { return c.document.RemoveScript(c.text("id"), index) })
			}),
		declare("setParam", "Overrides one of a script's defaults on a node, or with nil stops doing so.", `editor.setParam(editor.find("Crate"), "scripts/spin.lua", "speed", 5)`,
			nodeID(), script, service.Required("name", decl.String()), to).
			acts(func(c *call) *action.Record {
				return c.onScript("setParam", func(index int) *action.Record {
					return c.document.SetParam(c.text("id"), index, c.text("name"), c.Get("value"))
				})
			}),
	}
}

func (c *call) onScript(name string, act func(index int) *action.Record) *action.Record {
	node, found := c.document.Node(c.text("id"))
	index := scriptIndex(&node, c.Get("script"))
	if found && index < 0 {
		return c.decline(action.Command, name, action.Refused, action.WriteRefused, fmt.Sprintf("%q has no script %s", node.Name, c.Get("script")))
	}
	return act(index)
}
