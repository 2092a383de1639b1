package scripting

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/manual"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// language is what the panel knows about Lua, as the plugins' manifests stand.
type language struct {
	// declared is the revision of the catalog that the service was made from.
	declared uint64
	service  *assist.Service
	manual   *manual.Manual
	// unsaved is what the service reads in place of files, on any goroutine.
	unsaved atomic.Pointer[map[string]string]
	working sync.WaitGroup
}

func (p *Panel) followDeclarations() {
	declared := p.Game.Catalog().Revision()
	if p.service != nil && declared == p.declared {
		return
	}
	p.declared, p.manual = declared, nil
	p.service = assist.New(assist.Options{
		Reference: p.Game.Reference(), Files: p.Project, ObjectStyle: p.Project.Config.ScriptStyle == project.StyleObject,
		Unsaved: func(path string) (string, bool) {
			source, isOpen := (*p.unsaved.Load())[path]
			return source, isOpen
		},
	})
	for _, each := range p.tabs {
		each.checked = 0
	}
}

func (p *Panel) docs() *manual.Manual {
	if p.followDeclarations(); p.manual == nil {
		p.manual = manual.New(p.Kit, p.Game.Reference())
	}
	return p.manual
}

// question is all that the service needs to answer about a place in a script. Any goroutine may use it.
type question struct {
	*assist.Service
	path, source string
	at           assist.Position
}

func (p *Panel) about(script *tab, at text.Position) question {
	p.followDeclarations()
	unsaved := p.files.Unsaved()
	p.unsaved.Store(&unsaved)
	return question{p.service, script.Path, script.Source(), assist.Position(at)}
}

// inBackground works on another goroutine, and hands the result to then between two frames.
// After a panic that is the zero value, since a fault in reading code must not cost the user their work.
func inBackground[Result any](p *Panel, work func() Result, then func(Result)) {
	p.working.Go(func() {
		var result Result
		defer func() {
			raised := recover()
			p.Later(func() {
				if then(result); raised != nil {
					p.Report(fmt.Errorf("cannot analyse the script: %v", raised))
				}
			})
		}()
		result = work()
	})
}

// check looks for problems once typing has paused, since half a line is always an error.
func (p *Panel) check(script *tab) {
	const pause = 300 * time.Millisecond
	revision := script.Buffer.Revision()
	if script.seen != revision {
		script.seen, script.edited = revision, time.Now()
	}
	if script.checking || script.checked == revision || len(p.completion.Entries) > 0 {
		return
	}
	if script.checked != 0 && time.Since(script.edited) < pause {
		p.Animate()
		return
	}
	asked := p.about(script, text.Position{})
	script.checking = true
	inBackground(p, func() []assist.Problem { return asked.Check(asked.path, asked.source) }, func(problems []assist.Problem) {
		script.problems, script.checked, script.checking = problems, revision, false
	})
}

func (t *tab) format() error {
	formatted, err := assist.Format(t.Path, t.Source())
	if err == nil {
		t.Buffer.SetText(formatted)
	}
	return err
}

func (p *Panel) goToDefinition(script *tab) {
	asked := p.about(script, script.Buffer.Cursor())
	if found, defined := asked.Definition(asked.path, asked.source, asked.at); defined {
		p.goTo(found)
	} else if entry, declared := asked.Hover(asked.path, asked.source, asked.at); declared {
		p.docs().Search(entry.Name)
		p.raise(nil)
	} else {
		p.Toast("No script defines what is at the cursor.")
	}
}

func (p *Panel) goTo(place assist.Location) {
	if opened := p.open(place.Path); opened != nil {
		opened.show(text.Position(place.Start), text.Position(place.End))
	}
}
