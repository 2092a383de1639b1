package shell

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// drawTicksBack says how far back the view is, just before the transport, which it never pushes aside.
func (s *shell) drawTicksBack(transportWidth float32) {
	shown, most := s.document.TicksBack()
	s.kit.Fact("ticks back", shown)
	if shown == 0 {
		return
	}
	start, gap := imgui.CursorPosX(), s.kit.Px(8)
	s.alignAt(0.5, transportWidth)
	end := imgui.CursorPosX()
	seconds := float64(shown) / float64(s.editor.Project.Config.TickRate)
	brief := fmt.Sprintf("-%d", shown)
	for _, label := range []string{fmt.Sprintf("%d of %d ticks back, %.2f s", shown, most, seconds), fmt.Sprintf("%d back", shown), brief} {
		if left := end - gap - ui.Width(label); left >= start || label == brief {
			imgui.SetCursorPosX(max(left, start))
			imgui.AlignTextToFramePadding()
			ui.Text(ui.Accent, label)
			ui.Tooltip("An earlier tick is shown, and the game waits at the present. F3 walks forward, and F2 goes on from the present.")
			imgui.SameLineV(0, 0)
			return
		}
	}
}

// stepBackTip is the tooltip of the button.
func (s *shell) stepBackTip() string {
	if s.editor.Room.Open() {
		return "A room keeps no earlier ticks. Play alone to step back"
	}
	return "Look one tick back (Shift+F3)"
}
