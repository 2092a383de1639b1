package details

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// listPage is how many items of a list are drawn before the user asks for more.
const listPage = 32

func (p *Panel) listField(r *property, width float32) (inside func()) {
	count := r.shown().Len()
	if imgui.ButtonV(fmt.Sprintf("Add item %d###add", count+1), imgui.Vec2{X: width}) {
		r.alter(func(old value.Value) value.Value {
			return value.List(append(slices.Clone(old.Items()), document.PlainValue(*r.Type.Item))...)
		})
		p.listed[r.key] = max(p.listed[r.key], min(count+1, 8*listPage))
	}
	return func() {
		shown := min(count, max(p.listed[r.key], listPage))
		for index := range shown {
			item := r.item(index)
			p.row(&item)
		}
		if shown < count && p.Kit.Button(fmt.Sprintf("%d more", count-shown)) {
			p.listed[r.key] = 2 * shown
		}
	}
}

// item returns the row of one item. Nodes whose lists are too short for it are left alone.
func (r *property) item(index int) property {
	edit := func(list value.Value, with ...value.Value) value.Value {
		if index >= len(list.Items()) {
			return list
		}
		return value.List(slices.Replace(slices.Clone(list.Items()), index, index+1, with...)...)
	}
	item := r.part(decl.Field{Name: strconv.Itoa(index + 1), Type: *r.Type.Item, Doc: r.Doc},
		func(list value.Value) value.Value {
			if index >= len(list.Items()) {
				return value.Value{}
			}
			return list.Items()[index]
		},
		func(list, item value.Value) value.Value { return edit(list, item) })
	item.remove = func() { r.alter(func(list value.Value) value.Value { return edit(list) }) }
	return item
}

func (p *Panel) tableField(r *property) (inside func()) {
	imgui.Dummy(imgui.Vec2{X: 1, Y: imgui.FrameHeight()})
	return func() {
		for _, field := range r.Type.Fields {
			member := r.part(field,
				func(table value.Value) value.Value { return table.Get(field.Name) },
				func(table, member value.Value) value.Value { return table.With(field.Name, member) })
			p.row(&member)
		}
	}
}

// choiceField picks one of a type's forms, and shows the value in that form below.
func (p *Panel) choiceField(r *property, width float32) (inside func()) {
	choices := storable(r.Type)
	current := slices.IndexFunc(choices, func(choice decl.Type) bool {
		_, err := choice.Check(r.Name, r.shown())
		return err == nil
	})
	if current < 0 {
		imgui.AlignTextToFramePadding()
		ui.Text(ui.Dim, p.nodeName(r.shown(), r.shown().String()))
		return nil
	}
	form := *r
	form.Type = choices[current]
	if len(choices) == 1 {
		return p.widget(&form, width)
	}
	names := make([]string, len(choices))
	for index, choice := range choices {
		if names[index] = string(choice.Kind); choice.Item != nil {
			names[index] += " of " + string(choice.Item.Kind)
		}
	}
	p.combo(r, names, current, func(index int) {
		if index != current {
			r.set(document.PlainValue(choices[index]))
		}
	})
	if form.Type.Kind == decl.KindTable {
		imgui.SameLineV(0, 0)
		return p.tableField(&form)
	}
	inner := r.part(decl.Field{Name: "value", Type: form.Type, Doc: r.Doc},
		func(whole value.Value) value.Value { return whole }, func(_, part value.Value) value.Value { return part })
	return func() { p.row(&inner) }
}
