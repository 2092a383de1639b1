package repl

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func terrainFunctions() []function {
	var tools []string
	for _, tool := range []document.Tool{document.Raise, document.Lower, document.Smooth, document.Flatten, document.Paint, document.Texture} {
		tools = append(tools, string(tool))
	}
	options := decl.TableOf(
		service.Required("tool", decl.Enum(tools...)),
		described(service.Required("points", decl.ListOf(decl.Vector())), "Where the brush touches, in the world and in turn. Each goes to the nearest terrain."),
		decl.Field{Name: "radius", Type: decl.Number().Within(0.25, 64).In("m"), Default: value.Number(2)},
		decl.Field{Name: "strength", Type: decl.Number().Within(0, 1), Default: value.Number(1), Doc: "As for `terrain.sculpt` and `terrain.paint`."},
		described(service.Optional("color", decl.Color()), "What `paint` needs."),
		described(service.Optional("slot", decl.Integer().Within(0, geom.MaxMagnitude)), "What `texture` needs: a slot of the palette, or 0 for none."),
		decl.Field{Name: "cancel", Type: decl.Bool(), Default: value.Bool(false), Doc: "End as Escape does."},
	)
	return []function{
		declare("stroke", "Sculpts or paints terrain, as one stroke of the viewport's brush. Its record has a row for each terrain.",
			`editor.stroke{ tool = "raise", points = { { 0, 0, 0 }, { 2, 0, 0 } }, radius = 3 }`, service.Required("options", options)).returnsRecord().does((*call).stroke),
		declare("groundHeight", "Returns the world Y of the topmost terrain at an X and a Z, or nil.", `print(editor.groundHeight(0, 0))`,
			service.Required("x", decl.Number()), service.Required("z", decl.Number())).
			reads(decl.Data(), func(c *call) value.Value {
				if y, found := c.document.GroundHeight(c.Get("x").Number(), c.Get("z").Number()); found {
					return value.Number(y)
				}
				return value.Value{}
			}),
	}
}

func (c *call) stroke() {
	options := c.Table("options")
	brush := document.Brush{
		Tool: document.Tool(options.Get("tool").Text()), Radius: options.Get("radius").Number(), Strength: options.Get("strength").Number(),
		Color: options.Get("color").Vector(), Slot: options.Get("slot").Int(),
	}
	if options.Has("color") != (brush.Tool == document.Paint) || options.Has("slot") != (brush.Tool == document.Texture) {
		c.raise("the tool `paint` needs a `color` and `texture` a `slot`, which no other takes")
		return
	}
	if c.job.stroke = c.document.BeginStroke(); c.job.stroke == nil {
		c.answer(recordValue(c.document.Records().Last(action.Command)))
		return
	}
	c.dab(brush, options.Get("points").Items())
}

// dab touches one point at a time, so that a long stroke holds up no frame and can be interrupted.
func (c *call) dab(brush document.Brush, points []value.Value) {
	running, began := c.job, time.Now()
	switch stroke := running.stroke; {
	case running.stopped != "":
		running.cancelStroke()
		c.raise("%s", running.stopped)
	case len(points) == 0 || !stroke.Active():
		end := stroke.End
		if c.Table("options").Get("cancel").Bool() {
			end = stroke.Cancel
		}
		var record *action.Record
		running.batch.Do(func() { record = end() })
		running.stroke = nil
		c.answer(recordValue(record))
	default:
		if err := stroke.Dab(points[0].Vector(), brush); err != nil {
			running.cancelStroke()
			c.raise("%v", err)
			return
		}
		c.afterFrames(0, func() { c.dab(brush, points[1:]) })
	}
	running.served += time.Since(began)
}

func (j *job) cancelStroke() {
	if j.stroke != nil {
		j.stroke.Cancel()
		j.stroke = nil
	}
}
