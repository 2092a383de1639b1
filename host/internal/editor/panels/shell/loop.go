package shell

import (
	"context"
	"sync"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
)

const (
	// longestFrame is the most game time that one frame covers, so that the world does not leap after a stall.
	longestFrame = 250 * time.Millisecond
	// leastRefreshHz paces frames on a display that does not say, or does not wait.
	leastRefreshHz = 60
	// After anything happens the editor keeps drawing for both of these, so that tooltips open and layouts settle.
	wakefulTime   = 700 * time.Millisecond
	wakefulFrames = 6
	// An idle editor rests for idleRatio times what a frame costs it, within these bounds.
	idleRatio                 = 25
	shortestRest, longestRest = 200 * time.Millisecond, 3 * time.Second
	preferencesEvery          = 2 * time.Second
)

// pace is what decides when the next frame is drawn.
type pace struct {
	// owedFrames are drawn without a rest.
	owedFrames int
	lastInput  time.Time
	revision   uint64
	began      time.Time
	// cost is what the last frame took, its wait for the display included.
	cost    time.Duration
	resting bool
}

func (s *shell) loop(ctx context.Context) {
	s.setAlarm(glfw.PostEmptyEvent)
	defer s.setAlarm(nil)
	defer context.AfterFunc(ctx, func() { s.Later(func() {}) })()
	// Before anything else is closed, since after a panic that may fail too.
	defer func() {
		if s.screen.shut = true; !s.quitting {
			s.Report(s.document.Autosave())
		}
	}()
	s.editor.Game.App().Shown = true
	s.began = time.Now()
	saved := s.began
	for ctx.Err() == nil && !s.quitting {
		s.runFrame(min(time.Since(s.began), longestFrame))
		// Not in the middle of a gesture or a game, since it waits for the disk.
		if s.resting && time.Since(saved) > preferencesEvery {
			s.savePreferences()
			saved = time.Now()
		}
		s.rest()
	}
}

// runFrame runs the game's frame, then the panels', then what they asked for.
func (s *shell) runFrame(length time.Duration) {
	began, state, profiler := time.Now(), s.editor.Game.App(), s.editor.Game.Perf()
	s.frame.Title = s.windowTitle()
	state.RefreshHz = s.editor.Window.Apply(&s.frame)
	s.began, s.screen.polled = began, false
	s.document.Frame(length.Seconds())

	between := time.Now()
	s.draw()
	drawn := time.Now()
	s.kit.Present()
	waited := time.Since(drawn)
	s.runQueued()
	profiler.EditedBetween(time.Since(between) - waited)

	worked := time.Since(began)
	s.cost = worked
	least := time.Duration(0.95 * float64(time.Second) / max(state.RefreshHz, leastRefreshHz))
	if s.document.Mode() == document.Playing {
		least = max(least, state.CappedLength())
	}
	time.Sleep(least - worked)
	times := app.FrameTimes{Whole: time.Since(began), Wait: waited}
	times.CapSleep = times.Whole - worked
	profiler.Shown(times)
}

// draw runs one frame of all the panels and bars, for the kit to present.
func (s *shell) draw() {
	s.screen.shut = true
	defer func() { s.screen.shut = false }()
	defer s.Time("shell")()
	glfw.PollEvents()
	s.heedClose()
	s.kit.Frame(func() {
		s.beginKeys()
		s.drawMenuBar()
		s.drawToolbar()
		s.drawStatusBar()
		s.drawPanels()
		s.takeShortcuts()
		s.drawDialog()
		s.drawToasts()
		s.publishFacts()
	})
}

func (s *shell) Animate() {
	s.owedFrames = max(s.owedFrames, 2)
}

// rest waits for input or queued work, if the next frame would show nothing new.
func (s *shell) rest() {
	if s.kit.LastInput != s.lastInput || s.document.Revision() != s.revision || s.kit.InUse() {
		s.lastInput, s.revision, s.owedFrames = s.kit.LastInput, s.document.Revision(), wakefulFrames
	}
	s.owedFrames = max(s.owedFrames-1, 0)
	s.resting = s.owedFrames == 0 && time.Since(s.lastInput) > wakefulTime && s.document.Mode() != document.Playing
	if s.resting && !s.quitting {
		glfw.WaitEventsTimeout(min(max(s.cost*idleRatio, shortestRest), longestRest).Seconds())
	}
}

// queue is work that waits for the gap between two frames. It is safe for concurrent use.
type queue struct {
	lock    sync.Mutex
	waiting []func()
	// alarm ends the loop's rest. It is nil while there is no loop.
	alarm func()
}

func (q *queue) setAlarm(alarm func()) {
	q.lock.Lock()
	defer q.lock.Unlock()
	q.alarm = alarm
}

func (q *queue) Later(work func()) {
	q.lock.Lock()
	defer q.lock.Unlock()
	q.waiting = append(q.waiting, work)
	if q.alarm != nil {
		q.alarm()
	}
}

func (q *queue) take() (waiting []func()) {
	q.lock.Lock()
	defer q.lock.Unlock()
	waiting, q.waiting = q.waiting, nil
	return waiting
}

func (s *shell) runQueued() {
	for _, work := range s.take() {
		work()
		s.Animate()
	}
}

// publishFacts tells a test the state of the whole editor.
func (s *shell) publishFacts() {
	if !s.kit.Probed() {
		return
	}
	if s.totals == nil {
		s.totals = map[string]time.Duration{}
	}
	for part, spent := range s.totals {
		s.kit.Fact("time/"+part, spent)
	}
	primary, _ := s.document.Node(s.document.Primary())
	s.kit.Fact("title", s.document.Title())
	s.kit.Fact("dirty", s.document.Dirty())
	s.kit.Fact("mode", modeName(s.document.Mode()))
	s.kit.Fact("busy", s.document.Busy())
	s.kit.Fact("resting", s.resting)
	s.kit.Fact("nodes", s.document.Count())
	s.kit.Fact("selected", len(s.document.Selected()))
	s.kit.Fact("primary", primary.Name)
	s.kit.Fact("primary position", primary.Position)
	s.kit.Fact("undo", s.document.UndoLabel())
	s.kit.Fact("zoom", s.kit.Zoom)
	s.kit.Fact("popup", imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup))
	if record := s.document.Records().Last(""); record != nil {
		s.kit.Fact("last action", []string{record.Name, string(record.Outcome), string(record.Reason)})
	}
}
