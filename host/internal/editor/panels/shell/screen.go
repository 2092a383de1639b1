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
	// polls counts those of this frame. The game polls once as a frame begins,
	// and again before each picture that it draws while a child is late.
	polls int
	late  bool
}

func (s *screen) Poll(input *protocol.Input) {
	s.polls++
	s.late = s.polls > 1
	if !s.shell.drawing {
		s.shell.editor.Window.Poll(input)
		s.Input(input)
	}
}

func (s *screen) Draw(frame *view.Frame) view.Counts {
	if s.shell.drawing {
		return view.Counts{}
	}
	return s.Render(frame)
}

// Present keeps the editor alive while a child is late. Any other picture is shown once its frame has ended.
func (s *screen) Present() {
	if s.late && !s.shell.drawing && s.shell.document.Busy() {
		s.shell.draw()
		s.shell.editor.Window.Native().SwapBuffers()
	}
	s.late = false
}

// Closed is false, since the shell has a question to ask first.
func (s *screen) Closed() bool {
	return false
}

// endFrame drops the input of a frame that took none, which would otherwise reach the next that does.
func (s *screen) endFrame() {
	if s.polls == 0 {
		s.shell.editor.Window.Poll(&protocol.Input{})
	}
	s.polls = 0
}
