// Package generator is the Component Generator's panel: a form, and the Go that it becomes.
package generator

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/componentgen"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

const (
	formPoints = 420
	// inspectEvery is how often the plugin's folder is read again while the panel is in sight.
	inspectEvery = 2 * time.Second
)

// Panel is the Component Generator.
type Panel struct {
	*panel.Editor
	spec   componentgen.Spec
	folder string

	// These follow from the form and the folder.
	folders   []string
	plugin    *componentgen.Plugin
	taken     []decl.Component
	files     []componentgen.File
	refusal   error
	inspected time.Time

	// preview shows the file whose index is shown.
	preview *codeview.View
	shown   int

	// status and failure tell how the last write or build went. cancel is set while a build runs.
	status  string
	failure error
	cancel  context.CancelFunc
	builds  sync.WaitGroup
	// unstarted holds the programs of new slots that wait for play to stop.
	unstarted map[string]string
}

// New returns the panel, with an example in its form.
func New(editor *panel.Editor) *Panel {
	made := &Panel{Editor: editor, unstarted: map[string]string{}, preview: codeview.New(editor.Kit, "component", ""), spec: componentgen.Spec{
		Name: "Health", Storage: decl.Temporal, Phase: componentgen.None,
		Fields: []componentgen.Field{{Name: "points", Type: decl.KindNumber, Default: "100"}},
	}}
	made.preview.ReadOnly, made.preview.Plain, made.preview.NoGutter = true, true, true
	return made
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: "components", Title: "Component Generator", Area: panel.Centre, Closed: true}
}

// Close ends a build that is running.
func (p *Panel) Close() {
	if p.cancel != nil {
		p.cancel()
	}
	p.builds.Wait()
}

// Draw shows the form beside the preview.
func (p *Panel) Draw() {
	if time.Since(p.inspected) > inspectEvery {
		p.refresh()
	}
	if imgui.BeginChildStrV("form", imgui.Vec2{X: min(p.Kit.Px(formPoints), imgui.ContentRegionAvail().X*0.45)}, 0, 0) {
		if p.drawForm() {
			p.refresh()
		}
		p.drawActions()
	}
	imgui.EndChild()
	imgui.SameLine()
	imgui.BeginGroup()
	p.drawPreview()
	imgui.EndGroup()
}

func (p *Panel) drawPreview() {
	for index, file := range p.files {
		if index > 0 {
			imgui.SameLine()
		}
		isShown := index == min(p.shown, len(p.files)-1)
		if isShown {
			p.preview.SetText(file.Source)
		}
		if ui.Chip(file.Name, ui.Accent, isShown) {
			p.shown = index
		}
	}
	p.preview.Draw(imgui.Vec2{})
}

func (p *Panel) refresh() {
	p.folders, p.taken = componentgen.Folders(p.Project), p.Game.Reference().Components
	if p.inspected.IsZero() {
		p.folder = append(p.folders, "plugins/gameplay")[0]
	}
	p.inspected = time.Now()
	files, invalid := p.spec.Preview()
	if invalid == nil {
		p.files = files
	}
	var unfit error
	p.plugin, unfit = componentgen.Inspect(componentgen.Folder(p.Project, p.folder))
	if p.refusal = cmp.Or(invalid, unfit); p.refusal == nil {
		p.refusal = p.plugin.Accepts(&p.spec, p.taken)
	}
}

func (p *Panel) drawActions() {
	imgui.Separator()
	imgui.BeginDisabledV(p.refusal != nil || p.cancel != nil)
	if p.Kit.Primary("Write and build") {
		p.confirm(func() {
			if p.write() {
				p.build()
			}
		})
	}
	ui.Tooltip("Writes the files, runs `go build` in the plugin's folder, and starts the plugin if it is new.")
	imgui.SameLine()
	if p.Kit.Button("Write") {
		p.confirm(func() { p.write() })
	}
	imgui.EndDisabled()
	color, shown := ui.Dim, p.status
	if err := errors.Join(p.refusal, p.failure); err != nil {
		color, shown = ui.Bad, err.Error()
	}
	ui.Wrapped(color, shown)
	p.Kit.Fact("generator", shown)
}

// confirm asks first if the component has been written before with fields that the form lacks.
func (p *Panel) confirm(write func()) {
	lost := p.plugin.Lost(&p.spec)
	if len(lost) == 0 {
		write()
		return
	}
	p.Ask(panel.Question{
		Title:   "Replace " + p.spec.Name,
		Text:    "The plugin's " + p.spec.Name + " has fields that this form removes or gives another type: " + strings.Join(lost, ", ") + ". Scenes and code may use them.",
		Answers: []panel.Answer{{Label: "Replace", Then: write}},
	})
}

func (p *Panel) write() bool {
	written, err := componentgen.Write(componentgen.Folder(p.Project, p.folder), &p.spec, p.taken)
	p.status, p.failure = "Wrote "+strings.Join(written, ", ")+".", err
	p.refresh()
	return err == nil
}
