package settings

import (
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/projectform"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// itemPoints is the width of one item of a list.
const itemPoints = 116

// drawField shows a key's name in dim ink while the file leaves it out.
func (p *Panel) drawField(field *projectform.Field) {
	held, color := p.form.Get(field.Keys), ui.Ink
	if held.IsNil() {
		color = ui.Dim
	}
	imgui.TableNextColumn()
	imgui.AlignTextToFramePadding()
	ui.Text(color, logbook.Headline(field.Name))
	if imgui.IsItemHovered() {
		ui.Tooltip(field.Explain())
	}
	imgui.TableNextColumn()
	if changed, edited := p.drawValue(strings.Join(field.Keys, "."), field, held, ui.Fill); edited != nil {
		p.edit(field, edited, changed)
	}
	if field.Type.Kind == decl.KindList && held.IsNil() {
		imgui.SameLine()
		ui.Text(ui.Dim, field.Hint())
	}
	if imgui.TableNextColumn(); !held.IsNil() && !field.Required() {
		if ui.Chip("Reset", ui.Dim, false) {
			p.form.Set(field.Keys, value.Value{})
		}
		ui.Tooltip("Takes the key out of the file, so that it has its default.")
	}
}

func (p *Panel) edit(field *projectform.Field, items []string, to value.Value) {
	switch {
	case len(items) > 0 && p.form.Get(field.Keys).IsNil():
		// An item can only be changed in a list that is there.
		p.form.Set(field.Keys, value.List(field.Default.Items()...))
	case len(items) == 0 && !field.Required() && to.Equal(value.String("")):
		to = value.Value{}
	}
	p.form.Set(slices.Concat(field.Keys, items), to)
}

// drawValue returns what the user has changed, and the indices that lead to it. They are nil if nothing has changed.
func (p *Panel) drawValue(name string, field *projectform.Field, held value.Value, width float32) (value.Value, []string) {
	kind, shown, changed := field.Type, held, false
	if held.IsNil() {
		shown = field.Default
	}
	imgui.SetNextItemWidth(width)
	switch {
	case kind.Kind == decl.KindList && (shown.IsNil() || shown.Kind() == value.KindList):
		return p.drawList(name, *kind.Item, shown.Items())
	case kind.Kind == decl.KindBool:
		on := shown.Bool()
		changed = imgui.Checkbox("##value", &on)
		held = value.Bool(on)
	case kind.Kind == decl.KindEnum:
		held, changed = drawChoice(kind.Names, shown.Text())
	default:
		text := projectform.Format(kind, held)
		if changed = imgui.InputTextWithHint("##value", field.Hint(), &text, 0, nil); changed {
			held = projectform.Parse(kind, text)
		}
	}
	if p.kit.Mark("setting", name); !changed {
		return held, nil
	}
	return held, []string{}
}

func drawChoice(names []string, current string) (chosen value.Value, changed bool) {
	if !imgui.BeginCombo("##value", ui.Label(current)) {
		return chosen, false
	}
	defer imgui.EndCombo()
	for _, name := range names {
		if imgui.SelectableBoolV(ui.Label(name), name == current, 0, imgui.Vec2{}) {
			chosen, changed = value.String(name), true
		}
	}
	return chosen, changed
}

// drawList sets items side by side, and lists of lists one to a row.
func (p *Panel) drawList(name string, kind decl.Type, items []value.Value) (to value.Value, at []string) {
	each := &projectform.Field{Field: decl.Field{Type: kind}}
	for index, item := range items {
		place := strconv.Itoa(index)
		imgui.PushIDInt(int32(index))
		if changed, inner := p.drawValue(name+"."+place, each, item, p.kit.Px(itemPoints)); inner != nil && (len(inner) > 0 || !changed.IsNil()) {
			to, at = changed, append([]string{place}, inner...)
		}
		imgui.SameLineV(0, 1)
		if p.kit.IconButton("remove "+name+"."+place, ui.IconCross, ui.Dim) {
			to, at = value.Value{}, []string{place}
		}
		imgui.PopID()
		if kind.Kind != decl.KindList {
			next := imgui.FrameHeight() * 1.25
			if index < len(items)-1 {
				next += p.kit.Px(itemPoints)
			}
			ui.Flow(next)
		}
	}
	if p.kit.IconButton("add to "+name, ui.IconPlus, ui.Dim) {
		to, at = projectform.Blank(kind), []string{strconv.Itoa(len(items))}
	}
	return to, at
}
