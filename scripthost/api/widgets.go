package api

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// farthestPoint bounds every length of a widget.
const farthestPoint = 1e6

// WidgetFields declares the Widget component, and the options of node:setWidget.
func WidgetFields() []decl.Field {
	choice := func(name, doc string, names ...string) decl.Field {
		return preset(name, decl.Enum(names...), value.String(names[0]), doc)
	}
	offset := decl.Number().Within(-farthestPoint, farthestPoint).In("points")
	length := decl.Number().Within(0, farthestPoint).In("points")
	share := decl.Number().Within(0, 1)
	zero, one, off, white := value.Number(0), value.Number(1), value.Bool(false), value.Vector(geom.V(1, 1, 1))
	return []decl.Field{
		choice("kind", "What the widget is.", "panel", "label", "button", "image", "bar", "field"),
		choice("pin", "The place in its parent, or on the screen, that the same place of the widget is held to.",
			"topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight"),
		preset("x", offset, zero, "How far right of its pin it lies."),
		preset("y", offset, zero, "How far below its pin it lies."),
		preset("width", offset, zero, "Added to its share of the parent's width. With both at 0 it fits its content."),
		preset("height", offset, zero, "Added to its share of the parent's height. With both at 0 it fits its content."),
		preset("widthShare", share, zero, "The share of its parent's width that it takes; in a row, of what the others leave."),
		preset("heightShare", share, zero, "The share of its parent's height that it takes; in a column, of what the others leave."),
		choice("layout", "Whether its children go by their pins, side by side, or one below another.", "free", "row", "column"),
		preset("gap", length, value.Number(8), "The space between the children of a row or a column."),
		maybe("padding", length, "The space between its edge and its content. Only buttons and fields have any by default."),
		preset("order", decl.Integer(), zero, "Among siblings, a higher one is drawn on top."),
		preset("clip", decl.Bool(), off, "Whether its text and its children are cut off at its edge."),
		maybe("color", decl.Color(), "The colour of its box, in sRGB, which tints an image. Each kind has its own default."),
		maybe("boxOpacity", share, "The opacity of its box alone. Panels and labels have no box until this, a colour or an image is given."),
		preset("opacity", share, one, "Fades the widget and its children."),
		maybe("radius", length, "The rounding of its corners."),
		preset("border", length, zero, "The width of a line just inside its edge."),
		preset("borderColor", decl.Color(), white, "The colour of that line."),
		maybe("hoverColor", decl.Color(), "The box's colour under the pointer. By default a button lightens."),
		maybe("pressedColor", decl.Color(), "The box's colour while it is pressed. By default a button darkens."),
		preset("accentColor", decl.Color(), value.Vector(geom.V(0.36, 0.68, 1)), "The colour of a bar's filling, a selection, and the ring that shows focus."),
		maybe("image", decl.Path(), "A PNG or JPEG file, stretched over its box."),
		preset("slice", decl.Integer().Within(0, 8192).In("pixels"), zero, "The width of a frame in the image whose corners are not stretched."),
		preset("pixelated", decl.Bool(), off, "Whether the image is enlarged without smoothing."),
		preset("text", decl.String(), value.String(""), "What it says, in UTF-8; for a field, what has been typed."),
		preset("textSize", decl.Number().Within(1, 1000).In("points"), value.Number(16), "The size of the font."),
		preset("textColor", decl.Color(), white, "The colour of the text."),
		preset("textShadow", decl.Bool(), off, "Whether the text has a dark shadow, to be read against the scene."),
		choice("typeface", "The built-in font, which also supplies what `font` lacks.", "regular", "bold", "mono"),
		maybe("font", decl.ListOf(decl.Path()), "A .ttf or .otf file, or several, of which the first that has a character supplies it."),
		maybe("shader", decl.Path(), "A .glsl file that defines `shade`, which colours its box."),
		maybe("params", decl.Data(), "Values for the uniforms of its shader, by name."),
		maybe("align", decl.Enum("left", "center", "right"), "Where each line lies. Buttons and bars centre it by default."),
		maybe("verticalAlign", decl.Enum("top", "center", "bottom"), "Where the text lies. Buttons, bars and fields centre it by default."),
		preset("wrap", decl.Bool(), value.Bool(true), "Whether lines break at the widget's width."),
		preset("value", share, one, "How full a bar is. One that is taller than it is wide fills upward."),
		preset("placeholder", decl.String(), value.String(""), "What an empty field shows."),
		preset("maxLength", decl.Integer().Within(1, 4096), value.Number(256), "How many characters can be typed into a field."),
		preset("secret", decl.Bool(), off, "Whether a field shows dots, and cannot be copied from."),
		maybe("solid", decl.Bool(), "Whether it takes clicks. By default buttons, fields, panels with a box, and other kinds with a script do."),
		preset("disabled", decl.Bool(), off, "Dims the widget and its children, and keeps clicks and focus from them."),
		preset("autofocus", decl.Bool(), off, "Whether a button or a field takes the focus when it appears."),
	}
}

func widgets() Area {
	self, widget, text := arg("node", Node), arg("widget", Node), arg("text", String)
	return Area{
		Name: "widgets",
		Doc:  "The nodes of the GUI. A widget's hooks run on its own scripts or, if it has none, on those of the nearest node above it that has.",
		Hooks: []Function{
			function("onClick", "Runs before `update` when a widget has been clicked, or pressed with the keyboard or a gamepad.",
				`function onClick(node, widget) log(widget.name) end`, self, widget),
			function("onChange", "Runs before `update` when the player has changed a field's text.",
				`function onChange(node, text, widget) log(#text) end`, self, text, widget),
			function("onSubmit", "Runs before `update` when the player has pressed Enter in a field.",
				`function onSubmit(node, text, widget) widget.text = "" end`, self, text, widget),
		},
		Classes: []Class{{
			Name: "node",
			Fields: []Field{
				writable("text", String.OrNil(), "The text of the node's Widget.", "node:setWidget{ kind = \"label\" }\nnode.text = \"Score: \" .. 3"),
			},
			Methods: []Function{
				function("setWidget", "Changes the node's Widget, which it adds if there is none, and returns a handle to it.",
					`createNode("Hint", function(hint) hint:setWidget{ kind = "label", pin = "bottom", y = -20, text = "Jump!" } end)`,
					options(WidgetFields()...)).returns(Any),
			},
		}},
	}
}
