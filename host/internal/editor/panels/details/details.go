// Package details is the Details panel. It shows what is selected, with widgets that follow from declarations alone.
package details

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
)

// Panel shows the selected nodes, archetype or asset, or else the scene's settings.
type Panel struct {
	*panel.Editor
	assets *library.Library

	// subject names what is shown. Refusals are forgotten when it changes.
	subject  string
	refusals map[string]string
	readOnly bool
	// merging says that an edit has been made, and its widget has yet to be let go.
	merging bool
	draft   draft
	picker  picker
	// listed is how many items to show of each list that is longer than a page.
	listed map[string]int
	users  users
	census census
}

// New returns the panel.
func New(editor *panel.Editor, assets *library.Library) *Panel {
	return &Panel{Editor: editor, assets: assets, refusals: map[string]string{}, listed: map[string]int{}}
}

// Info describes the panel to the shell.
func (*Panel) Info() panel.Info {
	return panel.Info{ID: "details", Title: "Details", Area: panel.Right}
}

// Draw shows whatever was selected last.
func (p *Panel) Draw() {
	p.readOnly = p.Document.Mode() != document.Editing
	scopes := p.Document.Selection()
	chosen, hasChosen := selection.Ref{}, false
	if focused := scopes.Focused(); focused != "" {
		chosen, hasChosen = scopes.Scope(focused).Primary()
	}
	switch {
	case hasChosen && scopes.Focused() == selection.Asset:
		p.show("asset", chosen.ID, func() { p.drawAsset(chosen) })
	case hasChosen && scopes.Focused() == selection.Archetype:
		p.show("archetype", chosen.ID, func() { p.drawArchetype(chosen.ID) })
	case p.Document.Primary() != "":
		p.show("nodes", p.Document.Primary(), p.drawNodes)
	default:
		p.show("scene", p.Document.Path(), p.drawScene)
	}
}

func (p *Panel) show(view, id string, draw func()) {
	if subject := view + "/" + id; subject != p.subject {
		p.subject = subject
		clear(p.refusals)
		clear(p.listed)
	}
	p.Kit.Fact("details", view)
	if p.readOnly && (view == "nodes" || view == "scene") {
		clear(p.refusals)
		ui.Wrapped(ui.Accent, p.playingNotice())
		p.Kit.Mark("details", "read-only")
	}
	imgui.PushIDStr(view)
	draw()
	imgui.PopID()
}

// Update commits what was typed, and ends the undo step, once a widget is let go.
func (p *Panel) Update(bool) {
	if imgui.InternalActiveID() != p.draft.widget {
		p.finishDraft()
	}
	if p.merging && !imgui.IsAnyItemActive() {
		p.merging = false
		p.Later(p.Document.EndMerge)
	}
}

// edit changes the document between two frames, and shows a refusal under the row that the key names.
func (p *Panel) edit(key string, change func() error) {
	p.merging = true
	subject := p.subject
	p.Later(func() {
		err := change()
		switch {
		case subject != p.subject:
			p.Report(err)
		case err != nil:
			p.refusals[key] = err.Error()
		default:
			delete(p.refusals, key)
		}
	})
}

// draft is the content of the widget that is being dragged or typed in.
type draft struct {
	widget imgui.ID
	number float64
	text   string
	// commit applies what was typed, to the nodes that it was typed for. It is nil for a drag.
	commit func()
}

func (p *Panel) setDraft(next draft) {
	if next.widget != p.draft.widget {
		p.finishDraft()
	}
	p.draft = next
}

func (p *Panel) finishDraft() {
	if p.draft.commit != nil {
		p.draft.commit()
		p.Later(p.Document.EndMerge)
	}
	p.draft = draft{}
}
