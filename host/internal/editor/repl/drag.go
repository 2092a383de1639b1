package repl

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func dragFunction() function {
	options := decl.TableOf(
		described(service.Optional("translate", decl.Vector()), "An offset in the world."),
		described(service.Optional("rotate", decl.Number()), "Radians about `axis`."),
		decl.Field{Name: "axis", Type: decl.Vector(), Default: value.Vector(geom.V(0, 1, 0)), Doc: "In the world, through the primary node."},
		described(service.Optional("scale", decl.OneOf(decl.Number(), decl.Vector())), "A factor, or one for each of the gizmo's axes."),
		decl.Field{Name: "snap", Type: decl.Number().Within(0, 1e6), Default: value.Number(0), Doc: "The increment in metres, radians or factor."},
		decl.Field{Name: "space", Type: decl.Enum("world", "local"), Default: value.String("world"), Doc: "Whether the gizmo turns with the primary node."},
		described(service.Optional("held", decl.Callback()), "Called before the release. If it raises, the drag is cancelled."),
		decl.Field{Name: "cancel", Type: decl.Bool(), Default: value.Bool(false), Doc: "End as Escape does."},
	)
	return declare("drag", "Drags the gizmo of the selection by one of `translate`, `rotate` and `scale`. If it cannot take hold, the record is a `grab`.",
		`editor.drag{ translate = { 1.2, 0, 0 }, snap = 0.5 }`, service.Required("options", options)).returnsRecord().does((*call).drag)
}

func (c *call) drag() {
	options := c.Table("options")
	var named []document.Operation
	for operation, name := range map[document.Operation]string{document.Translate: "translate", document.Rotate: "rotate", document.Scale: "scale"} {
		if options.Has(name) {
			named = append(named, operation)
		}
	}
	if len(named) != 1 {
		c.raise("it takes exactly one of `translate`, `rotate` and `scale`")
		return
	}
	drag := c.document.BeginDrag(document.DragOptions{Operation: named[0], Local: options.Get("space").Text() == "local", Snap: options.Get("snap").Number()})
	if drag == nil {
		c.answer(recordValue(c.document.Records().Last(action.Grab)))
		return
	}
	move(drag, named[0], options)
	release := func(held ending) {
		c.forget(options.Get("held"))
		end := drag.End
		if held.failure != nil || options.Get("cancel").Bool() {
			end = drag.Cancel
		}
		var record *action.Record
		c.job.batch.Do(func() { record = end() })
		if held.failure != nil {
			c.raise("%s", held.failure)
		} else {
			c.answer(recordValue(record))
		}
	}
	if options.Has("held") {
		c.invoke(options.Get("held"), release)
	} else {
		release(ending{})
	}
}

func move(drag *document.Drag, operation document.Operation, options decl.Values) {
	switch factor := options.Get("scale"); {
	case operation == document.Translate:
		drag.Translate(options.Get("translate").Vector())
	case operation == document.Rotate:
		drag.Rotate(options.Get("axis").Vector(), options.Get("rotate").Number())
	case factor.Kind() == value.KindNumber:
		drag.Scale(geom.V(1, 1, 1).Scale(factor.Number()))
	default:
		drag.Scale(factor.Vector())
	}
}
