package gui

import (
	"errors"

	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Table returns Lua's `gui`.
func (s *System) Table() service.Table {
	field := func(name string, accepted decl.Type, optional bool, doc string) decl.Field {
		return decl.Field{Name: name, Type: accepted, Optional: optional, Doc: doc}
	}
	points := func(optional bool, names ...string) (fields []decl.Field) {
		for _, name := range names {
			fields = append(fields, field(name, decl.Number().In("points"), optional, ""))
		}
		return fields
	}
	given := []decl.Field{field("widget", decl.Node(), false, "A node with a Widget.")}
	maybe := []decl.Field{field("widget", decl.Node(), true, "A node with a Widget.")}
	return service.Table{Name: "gui", Doc: "The screen that widgets are on. Its calls see the widgets as they were when the pass began.", Functions: []service.Function{
		{Run: s.current(s.luaFocus), Right: protocol.RightWorld, Function: decl.Function{
			Name: "gui.focus", Doc: "Gives a button or a field the keyboard and the gamepad if it is shown by the end of the frame; nil takes them back.",
			Example: `gui.focus(find("Play"))`, Params: maybe,
		}},
		{Run: s.current(func(decl.Values) ([]value.Value, error) { return nodeOf(s.focus.widget), nil }), Function: decl.Function{
			Name: "gui.focused", Doc: "The widget that has the focus, or nil.", Example: `log(gui.focused())`, Results: maybe,
		}},
		{Run: s.current(func(decl.Values) ([]value.Value, error) { return nodeOf(s.pointer.over), nil }), Function: decl.Function{
			Name: "gui.hovered", Doc: "The widget that a click would go to, or nil.", Example: `log(gui.hovered())`, Results: maybe,
		}},
		{Run: s.current(s.luaClick), Right: protocol.RightWorld, Function: decl.Function{
			Name: "gui.click", Doc: "Clicks a widget as the player would, unless it is hidden or disabled.", Example: `log(gui.click(node))`,
			Params: given, Results: []decl.Field{field("clicked", decl.Bool(), false, "Whether it could be clicked.")},
		}},
		{Run: s.current(s.luaRect), Function: decl.Function{
			Name: "gui.rect", Doc: "A widget's top left corner and its size, or nil if it is not shown.", Example: `log(gui.rect(node))`,
			Params: given, Results: points(true, "x", "y", "width", "height"),
		}},
		{Run: s.current(s.luaSize), Function: decl.Function{
			Name: "gui.size", Doc: "The size of the screen in points, and the pixels of a point.", Example: `local width, height, scale = gui.size()`,
			Results: append(points(false, "width", "height"), field("scale", decl.Number(), false, "Divide a position in pixels by it.")),
		}},
		{Run: s.current(s.luaSetScale), Right: protocol.RightWorld, Function: decl.Function{
			Name: "gui.setScale", Doc: "Enlarges the whole GUI.", Example: `gui.setScale(1, 720)`,
			Params: []decl.Field{
				field("factor", decl.Number().Within(0.25, 8), false, "1 is the desktop's own scale."),
				field("height", decl.Number().Within(100, 10000).In("points"), true, "If given, every window is this high at a factor of 1, so the GUI grows with it."),
			},
		}},
	}}
}

// current has a function see the layout of the world as it is.
func (s *System) current(run func(decl.Values) ([]value.Value, error)) func(*service.Call) ([]value.Value, error) {
	return func(call *service.Call) ([]value.Value, error) {
		s.CatchUp()
		return run(call.Arguments)
	}
}

func nodeOf(w *widget) []value.Value {
	if w == nil {
		return []value.Value{{}}
	}
	return []value.Value{value.NodeRef(w.node)}
}

func numbers(all ...float64) (values []value.Value) {
	for _, number := range all {
		values = append(values, value.Number(number))
	}
	return values
}

// luaFocus waits for the pass's own writes if it must, since a script shows a menu and focuses it in one go.
func (s *System) luaFocus(arguments decl.Values) ([]value.Value, error) {
	s.focus.wanted = arguments.Get("widget").Node()
	if target := s.widgetOf(s.focus.wanted); target != nil && target.kind != buttonKind && target.kind != fieldKind {
		return nil, errors.New("only a button or a field can have the focus, and this is a " + target.kind)
	} else if target == nil || target.focusable() {
		s.setFocus(target)
	}
	return nil, nil
}

func (s *System) luaClick(arguments decl.Values) ([]value.Value, error) {
	target := s.widgetOf(arguments.Get("widget").Node())
	clicked := target != nil && target.live
	if clicked {
		s.Hook(target.node, protocol.HookClick)
	}
	return []value.Value{value.Bool(clicked)}, nil
}

func (s *System) luaRect(arguments decl.Values) ([]value.Value, error) {
	if box, shown := s.Rect(arguments.Get("widget").Node()); shown {
		return numbers(box.X, box.Y, box.Width, box.Height), nil
	}
	return make([]value.Value, 4), nil
}

func (s *System) luaSize(decl.Values) ([]value.Value, error) {
	return numbers(s.screen.Width/s.scale(), s.screen.Height/s.scale(), s.scale()), nil
}

func (s *System) luaSetScale(arguments decl.Values) ([]value.Value, error) {
	if zoom, height := arguments.Get("factor").Number(), arguments.Get("height").Number(); zoom != s.zoom || height != s.designHeight {
		s.zoom, s.designHeight = zoom, height
		s.spoil(staleLayout)
	}
	return nil, nil
}
