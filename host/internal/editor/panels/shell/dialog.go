package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// dialogWidth is in points.
const dialogWidth = 520

// dialog is the content of a modal window. One is shown at a time, and Escape cancels it.
type dialog interface {
	// draw is told whether this is its first frame, and reports whether it is done.
	draw(first bool) (done bool)
}

func (s *shell) Ask(asked panel.Question) {
	s.dialogs = append(s.dialogs, &question{shell: s, Question: asked})
	s.Animate()
}

func (s *shell) drawDialog() {
	const name = "##dialog"
	if len(s.dialogs) > 0 && !imgui.IsPopupOpenStr(name) {
		imgui.OpenPopupStr(name)
	}
	screen := imgui.MainViewport().Size()
	imgui.SetNextWindowPosV(imgui.Vec2{X: screen.X / 2, Y: screen.Y * 0.16}, imgui.CondAlways, imgui.Vec2{X: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(s.kit.Px(dialogWidth), screen.X)})
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, s.kit.Size(16, 14))
	open := imgui.BeginPopupModalV(name, nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleVar()
	if !open {
		return
	}
	defer imgui.EndPopup()
	if len(s.dialogs) == 0 {
		imgui.CloseCurrentPopup()
		return
	}
	first := s.dialogs[0] != s.shownDialog
	s.shownDialog = s.dialogs[0]
	if s.shownDialog.draw(first) || !first && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
		s.dialogs = s.dialogs[1:]
		imgui.CloseCurrentPopup()
	}
}

func (s *shell) dialogTitle(title string) {
	s.kit.Heading(title)
	s.kit.Fact("dialog", title)
	imgui.Spacing()
}

func enterPressed() bool {
	return imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false)
}

// dialogButtons draws a row at the right: the given labels, of which the first is suggested, and Cancel.
// A test finds each as "button/LABEL". It returns the place of the one that was pressed, or -1.
func (s *shell) dialogButtons(labels ...string) (pressed int) {
	labels, pressed = append(labels, "Cancel"), -1
	padding, gap := s.kit.Size(14, 5), imgui.CurrentStyle().ItemSpacing().X
	width := -gap
	for _, label := range labels {
		width += ui.Width(label) + 2*padding.X + gap
	}
	imgui.Dummy(s.kit.Size(0, 4))
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-width, 0))
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, padding)
	imgui.PushStyleColorVec4(imgui.ColButton, ui.Hover.Vec4())
	for index, label := range labels {
		button := s.kit.Primary
		if index > 0 {
			button = s.kit.Button
			imgui.SameLine()
		}
		if button(label) {
			pressed = index
		}
	}
	imgui.PopStyleColor()
	imgui.PopStyleVar()
	return pressed
}

type question struct {
	panel.Question
	shell *shell
}

func (q *question) draw(first bool) (done bool) {
	q.shell.dialogTitle(q.Title)
	ui.Wrapped(ui.Ink, q.Text)
	if q.Field != nil {
		if first {
			imgui.SetKeyboardFocusHere()
		}
		imgui.SetNextItemWidth(ui.Fill)
		imgui.InputTextWithHint("##answer", "", q.Field, imgui.InputTextFlagsAutoSelectAll, nil)
	}
	var labels []string
	for _, answer := range q.Answers {
		labels = append(labels, answer.Label)
	}
	pressed := q.shell.dialogButtons(labels...)
	if !first && enterPressed() {
		pressed = 0
	}
	if pressed >= 0 && pressed < len(q.Answers) && q.Answers[pressed].Then != nil {
		q.shell.Later(q.Answers[pressed].Then)
	}
	return pressed >= 0
}
