package shell

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// screen is the window as the game sees it: the panel that shows the game.
type screen struct {
	panel.Screen
	shell *shell
	// The game polls once as a frame begins, and again before each picture that it draws while a child is late.
	polled, late bool
	// shut is true while the window is not the game's to use: inside the panels' frame, and once it has closed.
	shut bool
}

func (s *screen) Poll(input *protocol.Input) {
	s.late, s.polled = s.polled, true
	if !s.shut {
		s.shell.editor.Window.Poll(input)
		s.Input(input)
	}
}

func (s *screen) SetMouseLocked(locked bool) {
	if !s.shut {
		s.Screen.SetMouseLocked(locked)
	}
}

func (s *screen) Draw(frame *view.Frame) view.Counts {
	if s.shut {
		return view.Counts{}
	}
	return s.Render(frame)
}

// Present keeps the editor alive while a child is late. Any other picture is shown once its frame has ended.
func (s *screen) Present() {
	if s.late {
		s.shell.KeepAlive()
	}
	s.late = false
}

func (s *shell) KeepAlive() {
	if !s.screen.shut && s.document.Busy() {
		s.draw()
		s.kit.Present()
	}
}

// Closed is false, since the shell has a question to ask first.
func (s *screen) Closed() bool {
	return false
}
