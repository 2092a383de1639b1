package assets

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio"
	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxLoading is how many paths may be waited for at once. A call with none counts as one.
const maxLoading = 20_000

// Warmer puts files on the GPU over the coming frames.
type Warmer interface {
	Warm(entry *model.Entry)
	Warming() bool
}

// Loader carries out `assets.preload` and `assets.warm`.
type Loader struct {
	Models *model.Library
	Sounds *audio.System
	// Warmer is nil with no window.
	Warmer Warmer
	// Waits has a call finish its work before it returns, so that results do not depend on timing.
	Waits bool
	// Tape is nil unless the game is recorded or replayed. A replay must have settled its models before each Advance.
	Tape *replay.Tape

	orders  []*order
	loading int
}

// order is one call's files.
type order struct {
	paths []value.Value
	// entries runs beside paths, with nil for a sound or a path that was refused.
	entries []*model.Entry
	refused []bool
	sounds  bool
	// cold is set until the entries have gone to the warmer.
	cold, warms bool
	done        func(results ...value.Value)
}

func (l *Loader) functions() []service.Function {
	declare := func(name, doc, example string, warms bool) service.Function {
		return service.Function{Run: func(call *service.Call) ([]value.Value, error) { return nil, l.load(call, warms) }, Function: decl.Function{
			Name: name, Doc: doc, Example: example,
			Params: []decl.Field{
				{Name: "paths", Type: decl.ListOf(decl.Path()), Doc: "Models, sounds, images, materials and shaders."},
				{Name: "done", Type: decl.Callback(), Optional: true, Doc: "Given the list of paths that failed, once all are ready."},
			},
		}}
	}
	return []service.Function{
		declare("assets.preload", "Reads and decodes files in the background.", `assets.preload({}, function(failed) log(#failed, "failed") end)`, false),
		declare("assets.warm", "As `preload`, and then uploads and compiles them, a few in each frame.", `assets.warm({}, function(failed) log(#failed, "failed") end)`, true),
	}
}

func (l *Loader) load(call *service.Call, warms bool) error {
	paths := call.Arguments.Get("paths").Items()
	if l.loading+max(len(paths), 1) > maxLoading {
		return fmt.Errorf("this would pass the limit of %d files that are loading at once", maxLoading)
	}
	l.loading += max(len(paths), 1)
	warms = warms && !l.Waits
	added := &order{paths: paths, cold: warms, warms: warms, done: call.Answerer(call.Arguments.Get("done"))}
	for _, path := range paths {
		entry, err := l.request(path.Text())
		if err != nil {
			call.Warnf("%v", err)
		}
		added.entries, added.refused = append(added.entries, entry), append(added.refused, err != nil)
		added.sounds = added.sounds || audio.IsSound(path.Text()) && !l.Waits
	}
	l.orders = append(l.orders, added)
	if l.Waits {
		l.Models.Settle(true)
		l.Advance()
	}
	return nil
}

func (l *Loader) request(path string) (*model.Entry, error) {
	switch {
	case audio.IsSound(path):
		return nil, l.Sounds.Preload(path)
	case model.IsNamed(path):
		return l.Models.Request(path), nil
	case material.IsImage(path):
		return l.Models.RequestImage(path), nil
	case material.IsNamed(path):
		return l.Models.RequestMaterial(path), nil
	case material.IsShader(path):
		return l.Models.RequestShader(path), nil
	}
	return nil, fmt.Errorf("%q is not a model, a sound, an image, a material or a shader", path)
}

// Advance calls back for the orders that are complete. Call it once in each frame.
func (l *Loader) Advance() {
	l.orders = slices.DeleteFunc(l.orders, func(waiting *order) bool {
		if !l.Tape.Happens(replay.Topic{What: "arrival", Whose: "assets"}, l.ready(waiting)) {
			return false
		}
		var failed []value.Value
		for index, entry := range waiting.entries {
			if waiting.refused[index] || entry != nil && faulty(entry) {
				failed = append(failed, waiting.paths[index])
			}
		}
		l.loading -= max(len(waiting.paths), 1)
		waiting.done(value.List(failed...))
		return true
	})
}

func (l *Loader) ready(waiting *order) bool {
	if slices.ContainsFunc(waiting.entries, unsettled) || waiting.sounds && l.Sounds.Loading() {
		return false
	}
	if !waiting.warms || l.Warmer == nil {
		return true
	}
	for _, entry := range waiting.entries {
		if waiting.cold && entry != nil {
			l.Warmer.Warm(entry)
		}
	}
	waiting.cold = false
	return !l.Warmer.Warming()
}

func unsettled(entry *model.Entry) bool {
	return entry != nil && (!entry.Settled() || slices.ContainsFunc(entry.Needs(), unsettled))
}

func faulty(entry *model.Entry) bool {
	return entry.Broken() || slices.ContainsFunc(entry.Needs(), faulty)
}
