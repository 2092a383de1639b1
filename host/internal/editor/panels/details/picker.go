package details

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	pickerRows = 12
	none       = "None"
)

// option is one line of a picker.
type option struct {
	name, doc string
}

// picker is the one list with a search that can be open.
type picker struct {
	query            string
	options, matches []option
}

func (k *picker) filter() {
	words := strings.Fields(strings.ToLower(k.query))
	k.matches = slices.DeleteFunc(slices.Clone(k.options), func(each option) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(each.name), word) })
	})
	// Enter takes the first, which should be the one that was typed in full.
	if exact := slices.IndexFunc(k.matches, func(each option) bool { return strings.EqualFold(each.name, k.query) }); exact > 0 {
		k.matches[0], k.matches[exact] = k.matches[exact], k.matches[0]
	}
}

// pick fills an open popup with a search and its matches. Enter picks the first, or what was typed if there is none.
func (p *Panel) pick(load func() []option) (name string, picked bool) {
	if imgui.IsWindowAppearing() {
		p.picker = picker{options: load()}
		p.picker.filter()
		imgui.SetKeyboardFocusHere()
	}
	if p.Kit.Search("picker", &p.picker.query, ui.Fill) {
		p.picker.filter()
	}
	matches, height := p.picker.matches, imgui.TextLineHeightWithSpacing()
	if imgui.IsItemDeactivated() && imgui.IsKeyPressedBool(imgui.KeyEnter) && p.picker.query != "" {
		if name, picked = p.picker.query, true; len(matches) > 0 {
			name = matches[0].name
		}
	}
	size := imgui.Vec2{X: max(imgui.ContentRegionAvail().X, p.Kit.Px(230)), Y: height * float32(min(max(len(matches), 1), pickerRows))}
	if imgui.BeginChildStrV("options", size, 0, 0) {
		for index := range p.Kit.Rows(len(matches), height) {
			each := matches[index]
			if imgui.SelectableBool(ui.Label(cmp.Or(each.name, none)) + "##" + strconv.Itoa(index)) {
				name, picked = each.name, true
			}
			p.Kit.Mark("option", cmp.Or(each.name, none))
			ui.Tooltip(each.doc)
		}
		if len(matches) == 0 {
			ui.Text(ui.Dim, "Nothing matches")
		}
	}
	imgui.EndChild()
	if picked {
		imgui.CloseCurrentPopup()
	}
	return name, picked
}

// reference is a combo that picks a name. An empty one unsets the value, if that may be.
func (p *Panel) reference(r *property, preview string, color ui.Color, load func() []option) {
	if r.mixed() {
		preview, color = mixedText, ui.Ink
	} else if preview == "" {
		preview, color = none, ui.Dim
	}
	imgui.PushStyleColorVec4(imgui.ColText, color.Vec4())
	open := imgui.BeginComboV("##reference", ui.Label(preview), imgui.ComboFlagsHeightLargest)
	imgui.PopStyleColor()
	if !open {
		return
	}
	name, picked := p.pick(func() []option {
		if r.Default.Text() != "" {
			return load()
		}
		return append([]option{{}}, load()...)
	})
	if picked && name == "" && !r.Required() {
		r.set(value.Value{})
	} else if picked {
		r.set(value.String(name))
	}
	imgui.EndCombo()
}

func (p *Panel) files(kinds ...library.Kind) (options []option) {
	for _, asset := range p.assets.Index().Search(".", "", kinds...) {
		options = append(options, option{asset.Path, asset.Path})
	}
	return options
}

func (p *Panel) assetField(r *property) {
	file, color := r.shown().Text(), ui.Ink
	if _, exists := p.assets.Index().ByPath(file); !exists && strings.Contains(file, ".") && !p.Project.Exists(file) {
		file, color = file+" (missing)", ui.Warning
	}
	p.reference(r, file, color, func() (options []option) {
		for _, word := range keywords(&r.Field) {
			options = append(options, option{name: word})
		}
		return append(options, p.files(fileKinds(&r.Field)...)...)
	})
	if dropped, ok := ui.Drop[panel.Asset](p.Kit); ok {
		p.dropAsset(r, dropped.Path)
	}
}

func (p *Panel) dropAsset(r *property, file string) {
	asset, exists := p.assets.Index().ByPath(file)
	if kinds := fileKinds(&r.Field); exists && (kinds == nil || slices.Contains(kinds, asset.Kind)) {
		r.set(value.String(file))
		return
	}
	p.refusals[r.root] = value.String(file).String() + " is not a file of the type that `" + r.Name + "` takes. " + r.Doc
}

// nodeName spells a reference, which is a name in a scene and may be a handle during play.
func (p *Panel) nodeName(reference value.Value, otherwise string) string {
	if reference.Kind() == value.KindNode {
		if node, found := p.Document.Node(p.Document.IDOf(reference.Node())); found {
			return node.Name
		}
	}
	return otherwise
}

func (p *Panel) nodeField(r *property) {
	p.reference(r, p.nodeName(r.shown(), r.shown().Text()), ui.Ink, func() (options []option) {
		seen := map[string]bool{}
		for waiting := slices.Clone(p.Document.Children("")); len(waiting) > 0; waiting = waiting[1:] {
			if node, _ := p.Document.Node(waiting[0]); !seen[node.Name] {
				seen[node.Name], options = true, append(options, option{name: node.Name})
			}
			waiting = append(waiting, p.Document.Children(waiting[0])...)
		}
		return options
	})
	if dropped, ok := ui.Drop[panel.Nodes](p.Kit); ok && len(dropped.IDs) > 0 {
		if node, found := p.Document.Node(dropped.IDs[0]); found {
			r.set(value.String(node.Name))
		}
	}
}
