package details

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func hasComponent(node *document.Node, name string) bool {
	_, has := node.Component(name)
	return has
}

// sharing reports whether all the compared nodes have a component.
func (c *chosen) sharing(name string) bool {
	return !slices.ContainsFunc(c.sample, func(node document.Node) bool { return !hasComponent(&node, name) })
}

// filter returns the selected nodes that have a component, or those that lack it.
func (p *Panel) filter(nodes *chosen, name string, has bool) (ids []string) {
	for node := range p.all(nodes) {
		if hasComponent(node, name) == has {
			ids = append(ids, node.ID)
		}
	}
	return ids
}

func (p *Panel) drawComponents(nodes *chosen) {
	for _, component := range nodes.sample[0].Components {
		name := component.Name
		if !nodes.sharing(name) {
			continue
		}
		remove := func() {
			p.edit(name, func() error { return p.Document.RemoveComponent(p.filter(nodes, name, true), name).Err() })
		}
		declared, known := p.Document.Catalog().Lookup(name)
		if !known {
			p.section(name, "", remove, func() { p.drawKept(component) })
			continue
		}
		p.section(name, declared.Doc, remove, func() {
			for _, field := range declared.Fields {
				p.row(p.fieldProperty(nodes, name, field))
			}
		})
	}
}

func (p *Panel) drawKept(component scene.Component) {
	ui.Wrapped(ui.Warning, "No loaded plugin declares this. It is kept as it is.")
	p.Kit.Mark("kept", component.Name)
	for key, held := range component.Fields.Entries() {
		p.fact(key.Text(), held.String())
	}
}

func (p *Panel) fieldProperty(nodes *chosen, component string, field decl.Field) *property {
	get := func(node *document.Node) value.Value {
		fields, _ := node.Component(component)
		return fields.Get(field.Name)
	}
	r := newProperty(component, field, nodes.read(get))
	r.update = func(next change) {
		p.edit(r.key, func() error {
			var ids []string
			var values []value.Value
			for node := range p.all(nodes) {
				if hasComponent(node, component) {
					ids, values = append(ids, node.ID), append(values, next(get(node)))
				}
			}
			return p.Document.SetFields(ids, component, field.Name, values).Err()
		})
	}
	return &r
}

// attachment names a script on any node: a path, and which of the node's scripts with that path.
type attachment struct {
	path       string
	occurrence int
}

// place returns the script's index on a node, or -1.
func (a attachment) place(node *document.Node) int {
	for index, script := range node.Scripts {
		if script.Path == a.path {
			if a.occurrence--; a.occurrence < 0 {
				return index
			}
		}
	}
	return -1
}

func (p *Panel) drawScripts(nodes *chosen) {
	paths, titles := map[string]int{}, map[string]int{}
	for _, script := range nodes.sample[0].Scripts {
		attached, title := attachment{script.Path, paths[script.Path]}, path.Base(script.Path)
		paths[script.Path]++
		if titles[title]++; titles[title] > 1 {
			title = fmt.Sprintf("%s (%d)", title, titles[title])
		}
		if slices.ContainsFunc(nodes.sample, func(node document.Node) bool { return attached.place(&node) < 0 }) {
			continue
		}
		remove := func() { p.edit(title, func() error { return p.removeScript(nodes, attached) }) }
		p.section(title, script.Path, remove, func() { p.drawParams(nodes, title, attached) })
	}
}

func (p *Panel) removeScript(nodes *chosen, attached attachment) error {
	return p.Document.Group("Remove script", func() error {
		for node := range p.all(nodes) {
			if index := attached.place(node); index >= 0 {
				if err := p.Document.RemoveScript(node.ID, index).Err(); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (p *Panel) drawParams(nodes *chosen, title string, attached attachment) {
	p.drawPreface(nodes, attached.path)
	p.label("File", "", ui.Dim, 0)
	p.link(attached.path, func() { p.OpenFile(attached.path, 0) })
	params, err := p.Document.Params(attached.path)
	if err != nil {
		ui.Wrapped(ui.Bad, err.Error())
	}
	for _, param := range params {
		if param.Header != "" {
			imgui.SeparatorText(ui.Label(param.Header))
		}
		if param.Computed {
			param.Type, param.Optional = decl.Data(), true
		}
		if !param.Hidden {
			p.row(p.paramProperty(nodes, title, attached, param))
		}
	}
	primary := &nodes.sample[0]
	for key := range primary.Scripts[attached.place(primary)].Params.Entries() {
		if !slices.ContainsFunc(params, func(param document.Param) bool { return param.Name == key.Text() }) {
			stray := decl.Field{Name: key.Text(), Type: decl.Data(), Optional: true, Doc: "The script's `defaults` has no such key."}
			p.row(p.paramProperty(nodes, title, attached, document.Param{Field: stray}))
		}
	}
}

func (p *Panel) paramProperty(nodes *chosen, title string, attached attachment, param document.Param) *property {
	get := func(node *document.Node) value.Value {
		return node.Scripts[attached.place(node)].Params.Get(param.Name)
	}
	r := newProperty(title, param.Field, nodes.read(get))
	r.Param = param
	r.update = func(next change) {
		p.edit(r.key, func() error {
			var ids []string
			var places []int
			var values []value.Value
			for node := range p.all(nodes) {
				if index := attached.place(node); index >= 0 {
					ids, places, values = append(ids, node.ID), append(places, index), append(values, next(get(node)))
				}
			}
			return p.Document.SetParams(ids, places, param.Name, values).Err()
		})
	}
	return &r
}

func (p *Panel) link(text string, follow func()) {
	imgui.AlignTextToFramePadding()
	if imgui.TextLink(ui.Label(text)) {
		follow()
	}
	p.Kit.Mark("link", text)
}

func (p *Panel) drawAdding(nodes *chosen) {
	if p.readOnly {
		return
	}
	imgui.Spacing()
	imgui.Separator()
	imgui.Spacing()
	width := (imgui.ContentRegionAvail().X - p.Kit.Px(6)) / 2
	addScript := func(file string) { p.edit("add", func() error { return p.Document.AddScript(nodes.ids, file).Err() }) }
	imgui.BeginGroup()
	if name, picked := p.adder("Add component", width, func() []option { return p.absentComponents(nodes) }); picked {
		p.edit("add", func() error { return p.Document.AddComponent(p.filter(nodes, name, false), name, value.Value{}).Err() })
	}
	imgui.SameLineV(0, p.Kit.Px(6))
	if file, picked := p.adder("Add script", width, func() []option { return p.files(library.Script) }); picked {
		addScript(file)
	}
	p.refusal("add")
	// The rest of the panel takes a script too.
	imgui.Dummy(imgui.Vec2{X: 1, Y: max(imgui.ContentRegionAvail().Y-1, 0)})
	imgui.EndGroup()
	if dropped, ok := ui.Drop[panel.Asset](p.Kit); ok && dropped.Kind == panel.Script {
		addScript(dropped.Path)
	}
}

func (p *Panel) adder(label string, width float32, load func() []option) (name string, picked bool) {
	if imgui.ButtonV(label, imgui.Vec2{X: width}) {
		imgui.OpenPopupStr(label)
	}
	p.Kit.Mark("button", label)
	if imgui.BeginPopup(label) {
		name, picked = p.pick(load)
		imgui.EndPopup()
	}
	return name, picked
}

func (p *Panel) absentComponents(nodes *chosen) (options []option) {
	for _, declared := range p.Document.Catalog().Declarations() {
		if !nodes.sharing(declared.Name) {
			options = append(options, option{declared.Name, declared.Doc})
		}
	}
	slices.SortFunc(options, func(a, b option) int { return strings.Compare(a.name, b.name) })
	return options
}
