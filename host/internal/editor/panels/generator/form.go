package generator

import (
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/componentgen"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

const labelPoints = 84

// drawForm reports a change.
func (p *Panel) drawForm() bool {
	changed := p.drawPlugin()
	p.label("Name")
	changed = p.text("name", "Health", &p.spec.Name, ui.Fill) || changed
	p.label("Description")
	changed = p.text("doc", "One sentence", &p.spec.Doc, ui.Fill) || changed
	p.label("Storage")
	changed = choose(p.Kit, "storage", &p.spec.Storage, componentgen.Tiers(), ui.Fill, describeTier) || changed
	phases := componentgen.Phases(p.spec.Storage)
	if !slices.Contains(phases, p.spec.Phase) {
		p.spec.Phase = componentgen.None
	}
	p.label("Phase")
	changed = choose(p.Kit, "phase", &p.spec.Phase, phases, ui.Fill, describePhase) || changed
	imgui.SeparatorText("Fields")
	changed = p.drawFields() || changed
	if changed {
		p.failure = nil
	}
	return changed
}

func describeTier(tier decl.Storage) string {
	return map[decl.Storage]string{
		decl.Temporal: "Temporal: marked for replication", decl.Volatile: "Volatile: local to one machine", decl.Cold: "Cold: no work in ticks or frames",
	}[tier]
}

func describePhase(phase componentgen.Phase) string {
	if phase == componentgen.None {
		return "None: only data"
	}
	return string(phase) + ": " + phase.When()
}

func (p *Panel) drawPlugin() bool {
	p.label("Plugin")
	changed := p.text("plugin", "A folder, from the project", &p.folder, -imgui.FrameHeight()-imgui.CurrentStyle().ItemSpacing().X)
	imgui.SameLine()
	imgui.BeginDisabledV(len(p.folders) == 0)
	if imgui.BeginComboV("##plugins", "", imgui.ComboFlagsNoPreview|imgui.ComboFlagsPopupAlignLeft) {
		for _, folder := range p.folders {
			if imgui.SelectableBool(ui.Label(folder)) {
				p.folder, changed = folder, true
			}
		}
		imgui.EndCombo()
	}
	imgui.EndDisabled()
	if p.plugin != nil && p.plugin.IsNew {
		p.label("")
		ui.Text(ui.Dim, "A new plugin will be made there.")
	} else if p.plugin != nil && len(p.plugin.Generated) > 0 {
		p.label("Edit")
		for index, form := range p.plugin.Generated {
			if index > 0 {
				ui.Flow(ui.Width(form.Name) + p.Kit.Px(24))
			}
			if ui.Chip(form.Name, ui.Accent, form.Name == p.spec.Name) {
				p.spec, changed = form, true
			}
			p.Kit.Mark("generator", "edit", form.Name)
		}
	}
	return changed
}

func (p *Panel) drawFields() (changed bool) {
	removed := -1
	for index := range p.spec.Fields {
		row := strconv.Itoa(index + 1)
		changed = p.drawField(row, &p.spec.Fields[index]) || changed
		imgui.SameLine()
		if p.Kit.IconButton("remove field "+row, ui.IconCross, ui.Dim) {
			removed = index
		}
	}
	if removed >= 0 {
		p.spec.Fields, changed = slices.Delete(p.spec.Fields, removed, removed+1), true
	}
	if len(p.spec.Fields) < componentgen.MostFields && p.Kit.Button("Add field") {
		p.spec.Fields = append(p.spec.Fields, componentgen.Field{Name: "field" + strconv.Itoa(len(p.spec.Fields)+1), Type: decl.KindNumber})
		changed = true
	}
	return changed
}

// drawField leaves room at the end of its row for a button.
func (p *Panel) drawField(row string, field *componentgen.Field) (changed bool) {
	third := (imgui.ContentRegionAvail().X - imgui.FrameHeight() - 3*imgui.CurrentStyle().ItemSpacing().X) / 3
	changed = p.text(row+"/name", "name", &field.Name, third)
	imgui.SameLine()
	typeLeft := imgui.CursorPosX()
	if choose(p.Kit, row+"/type", &field.Type, componentgen.Types(), third, func(kind decl.Kind) string { return string(kind) }) {
		if field.Item, field.Default, changed = "", "", true; field.Type == decl.KindList {
			field.Item = decl.KindNumber
		}
	}
	if imgui.SameLine(); field.Type == decl.KindList {
		if choose(p.Kit, row+"/item", &field.Item, componentgen.ItemTypes(), third, func(kind decl.Kind) string { return "of " + string(kind) }) {
			field.Default, changed = "", true
		}
		if !field.TakesDefault() {
			return changed
		}
		imgui.SetCursorPosX(typeLeft)
	}
	imgui.BeginDisabledV(!field.TakesDefault())
	defer imgui.EndDisabled()
	changed = p.text(row+"/default", field.Example(), &field.Default, -imgui.FrameHeight()-imgui.CurrentStyle().ItemSpacing().X) || changed
	ui.Tooltip("The default. A list takes its items between bars, and an enum its choices, the default first.")
	return changed
}

func (p *Panel) label(text string) {
	imgui.AlignTextToFramePadding()
	ui.Text(ui.Dim, text)
	imgui.SameLineV(p.Kit.Px(labelPoints), 0)
}

func (p *Panel) text(id, hint string, text *string, width float32) bool {
	imgui.SetNextItemWidth(width)
	defer p.Kit.Mark("generator", id)
	return imgui.InputTextWithHint("##"+id, hint, text, 0, nil)
}

func choose[Choice ~string](kit *ui.Kit, id string, chosen *Choice, choices []Choice, width float32, describe func(Choice) string) (changed bool) {
	imgui.SetNextItemWidth(width)
	if !imgui.BeginComboV("##"+id, describe(*chosen), imgui.ComboFlagsHeightLarge) {
		kit.Mark("generator", id)
		return false
	}
	defer imgui.EndCombo()
	for _, choice := range choices {
		if imgui.SelectableBoolV(describe(choice), choice == *chosen, 0, imgui.Vec2{}) {
			*chosen, changed = choice, choice != *chosen
		}
		kit.Mark("option", string(choice))
	}
	return changed
}
