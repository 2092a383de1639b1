package generator

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/componentgen"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/rack"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
)

func (p *Panel) build() {
	ctx, cancel := context.WithCancel(context.Background())
	folder, dir := p.folder, componentgen.Folder(p.Project, p.folder)
	p.cancel, p.status = cancel, "Building…"
	p.builds.Go(func() {
		defer cancel()
		program, err := componentgen.Build(ctx, dir)
		if ctx.Err() == nil {
			p.Later(func() { p.built(folder, program, err) })
		}
	})
}

func (p *Panel) built(folder, program string, err error) {
	var slot string
	if err == nil {
		slot, err = componentgen.Enlist(p.Project, folder, program)
	}
	switch p.cancel, p.failure = nil, err; {
	case err != nil:
	case slices.ContainsFunc(p.Game.Plugins().Slots(), func(running *slots.Slot) bool { return running.Name() == slot }):
		p.status = "Built " + program + ". It reloads by itself, and Details can then add the component."
	default:
		p.status = "Built " + program + ". It starts when play has stopped."
		p.unstarted[slot] = filepath.Join(componentgen.Folder(p.Project, folder), program)
	}
}

// Update starts the new plugins that have been built, once the scene is being edited.
func (p *Panel) Update(bool) {
	if len(p.unstarted) == 0 || !p.Document.Editable() {
		return
	}
	allowed := p.Game.Options().Plugins.AllowPaths
	for slot, program := range p.unstarted {
		p.status = "Built " + filepath.Base(program) + ", which starts once you allow it. Write and build asks again."
		// Consent is for one build, so the whole file is read.
		p.builds.Go(func() {
			request := rack.New(p.Project, nil).Consider(slot, program)
			request.NeedsConsent = request.NeedsConsent && !allowed
			p.Later(func() { p.AskToRun(request, func(answer rack.Answer) { p.start(request, answer) }) })
		})
	}
	clear(p.unstarted)
}

func (p *Panel) start(request rack.Request, answer rack.Answer) {
	p.status = "The plugin is running in the slot `" + request.Slot + "`, and Details can add the component."
	p.failure = request.Add(answer, p.Document.AddPlugin)
	p.Report(p.failure)
}
