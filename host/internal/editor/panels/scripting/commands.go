package scripting

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
)

const ctrl, shift, alt = imgui.ModCtrl, imgui.ModShift, imgui.ModAlt

// command acts on the script in front. Its chords work only while the panel has the keyboard.
type command struct {
	// name is "" for one that the palette does not list.
	name, title string
	chords      []imgui.Key
	run         func(*tab)
}

func (p *Panel) commands() []command {
	return []command{
		{"script.save", "Save Script", []imgui.Key{ctrl | imgui.KeyS}, func(script *tab) { p.saveThen(script, func() {}) }},
		{"script.close", "Close Script", []imgui.Key{ctrl | imgui.KeyW}, p.askToClose},
		{"script.find", "Find in Script", []imgui.Key{ctrl | imgui.KeyF}, func(script *tab) { p.finder.open(script, false) }},
		{"script.replace", "Replace in Script", []imgui.Key{ctrl | imgui.KeyH}, func(script *tab) { p.finder.open(script, true) }},
		{"script.search", "Search All Scripts", []imgui.Key{ctrl | shift | imgui.KeyF}, func(script *tab) {
			p.finder.open(script, false)
			p.searchAll(script)
		}},
		{"script.line", "Go to Line…", []imgui.Key{ctrl | imgui.KeyG}, p.askLine},
		{"script.definition", "Go to Definition", []imgui.Key{ctrl | imgui.KeyB, imgui.KeyF12}, p.goToDefinition},
		{"script.references", "Find All References", []imgui.Key{shift | imgui.KeyF12}, p.findReferences},
		{"script.format", "Format Script", []imgui.Key{alt | shift | imgui.KeyF}, func(script *tab) { p.Report(script.format()) }},
		{"", "", []imgui.Key{imgui.KeyF3}, func(script *tab) { p.finder.step(script, false) }},
		{"", "", []imgui.Key{shift | imgui.KeyF3}, func(script *tab) { p.finder.step(script, true) }},
		{"", "", []imgui.Key{ctrl | imgui.KeyPageDown}, func(script *tab) { p.raiseNext(script, 1) }},
		{"", "", []imgui.Key{ctrl | imgui.KeyPageUp}, func(script *tab) { p.raiseNext(script, -1) }},
	}
}

func (p *Panel) raiseNext(from *tab, step int) {
	p.raise(p.tabs[(slices.Index(p.tabs, from)+step+len(p.tabs))%len(p.tabs)])
}

func (p *Panel) registerCommands() {
	register := func(name, title string, enabled func() bool, run func()) {
		p.Document.Register(document.Command{
			Name: name, Title: title,
			Enabled: func(document.Context) (bool, error) { return enabled(), nil },
			Body: func(document.Context) error {
				run()
				return nil
			},
		})
	}
	always := func() bool { return true }
	register("script.new", "New Script…", always, p.chooseNew)
	register("script.open", "Open Script…", always, p.chooseOpen)
	register("script.saveAll", "Save All Scripts", func() bool { return p.Unsaved() != "" }, func() { p.Report(p.saveAll()) })
	register("script.docs", "Scripting Docs", always, func() {
		p.Show(panelID)
		p.raise(nil)
	})
	for _, each := range p.commands() {
		if each.name != "" {
			register(each.name, each.title, func() bool { return p.current != nil }, func() {
				p.Show(panelID)
				each.run(p.current)
			})
		}
	}
}

func (p *Panel) takeKeys() {
	// While text is being typed the shell keeps only such shortcuts as Quit.
	if !imgui.CurrentIO().WantTextInput() {
		p.KeepKeys()
	}
	if p.Document.Mode() == document.Editing {
		codeview.Take(imgui.KeyF2) // It would rename a node.
	}
	if codeview.Take(ctrl | shift | imgui.KeyS) {
		p.Report(p.saveAll())
	}
	if p.current == nil {
		return
	}
	for _, each := range p.commands() {
		if slices.ContainsFunc(each.chords, codeview.Take) {
			each.run(p.current)
			return
		}
	}
}

func (p *Panel) drawCodeMenu() {
	for _, item := range [][3]string{
		{"script.definition", "Go to Definition", "F12"},
		{"script.references", "Find All References", "Shift+F12"},
		{"script.format", "Format", "Alt+Shift+F"},
	} {
		if p.Kit.MenuItem(item[0], item[1], item[2], false, true) {
			p.Run(item[0])
		}
	}
}
