package shell

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

const (
	// stallTime is how long a frame has waited before the status bar says so.
	stallTime  = 500 * time.Millisecond
	toastTime  = 4 * time.Second
	errorTime  = 12 * time.Second
	mostToasts = 4
)

func modeName(mode document.Mode) string {
	return [...]string{document.Editing: "Editing", document.Playing: "Playing", document.Paused: "Paused"}[mode]
}

func (s *shell) drawStatusBar() {
	s.log.Refresh(logbook.Filter{})
	count := func(level zerolog.Level) int { return s.log.Counts[level-logbook.LevelAt(0)] }
	errorCount, warningCount := count(zerolog.ErrorLevel)+count(zerolog.FatalLevel), count(zerolog.WarnLevel)
	s.bar("##status", imgui.DirDown, 1, s.barColor(), func() {
		mode, gap := s.document.Mode(), s.kit.Px(16)
		imgui.AlignTextToFramePadding()
		ui.Text([...]ui.Color{document.Editing: ui.Ink, document.Playing: ui.Good, document.Paused: ui.Accent}[mode], modeName(mode))
		imgui.SameLineV(0, gap)
		ui.Text(s.news())
		imgui.SameLineV(0, gap)

		counts := fmt.Sprintf("%s, %d selected", ui.Counted(s.document.Count(), "node"), len(s.document.Selected()))
		errors, warnings := ui.Counted(errorCount, "error"), ui.Counted(warningCount, "warning")
		s.alignAt(1, ui.Width(counts+errors+warnings)+gap+4*imgui.CurrentStyle().FramePadding().X+s.kit.Px(2))
		ui.Text(ui.Dim, counts)
		imgui.SameLineV(0, gap)
		showLog := ui.Chip(warnings+"###warnings", ui.Warning, warningCount > 0)
		imgui.SameLineV(0, s.kit.Px(2))
		if ui.Chip(errors+"###errors", ui.Bad, errorCount > 0) || showLog {
			s.Show("log")
		}
		s.kit.Fact("errors", errorCount)
	})
}

// news is what the user most needs to know now.
func (s *shell) news() (ui.Color, string) {
	record, playing := s.document.Records().Last(""), s.document.Mode() != document.Editing
	stalled := s.document.Busy() && time.Since(s.began) > stallTime
	switch {
	case stalled && playing:
		return ui.Warning, "Waiting for a script or a plugin. Escape stops."
	case stalled:
		return ui.Warning, "Waiting for a plugin."
	case playing:
		return ui.Dim, "Nothing that happens in play is kept."
	case record != nil && (record.Outcome == action.Refused || record.Outcome == action.Partial):
		detail, _, _ := strings.Cut(record.Detail, "\n")
		return ui.Warning, fmt.Sprintf("%s: %s. %.100s", record.Name, record.Outcome, detail)
	case s.document.UndoLabel() != "":
		return ui.Dim, "Last edit: " + s.document.UndoLabel()
	}
	return ui.Dim, "F1 plays. Ctrl+Shift+P finds any command."
}

// toast is a message that goes away by itself, or when it is clicked.
type toast struct {
	text  string
	color ui.Color
	until time.Time
}

func (s *shell) Toast(message string) {
	s.addToast(toast{message, ui.Good, time.Now().Add(toastTime)})
}

func (s *shell) Report(err error) (failed bool) {
	if err != nil {
		s.editor.Book.Logf(zerolog.ErrorLevel, "%v", err)
		s.addToast(toast{err.Error(), ui.Bad, time.Now().Add(errorTime)})
	}
	return err != nil
}

func (s *shell) addToast(added toast) {
	s.toasts = append(slices.DeleteFunc(s.toasts, func(each toast) bool { return each.text == added.text }), added)
	s.toasts = s.toasts[max(len(s.toasts)-mostToasts, 0):]
	s.Animate()
}

func (s *shell) drawToasts() {
	s.toasts = slices.DeleteFunc(s.toasts, func(each toast) bool { return time.Now().After(each.until) })
	if len(s.toasts) == 0 {
		return
	}
	s.kit.Fact("toast", s.toasts[len(s.toasts)-1].text)
	screen := imgui.MainViewport()
	corner := screen.WorkPos().Add(screen.WorkSize()).Sub(s.kit.Size(12, 12))
	const flags = imgui.WindowFlagsNoDecoration | imgui.WindowFlagsAlwaysAutoResize | imgui.WindowFlagsNoSavedSettings |
		imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsNoDocking | imgui.WindowFlagsNoMove
	imgui.PushStyleColorVec4(imgui.ColWindowBg, ui.Raised.Vec4())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, s.kit.Size(14, 10))
	for index, each := range slices.Backward(s.toasts) {
		imgui.SetNextWindowPosV(corner, imgui.CondAlways, imgui.Vec2{X: 1, Y: 1})
		imgui.PushStyleColorVec4(imgui.ColBorder, each.color.Vec4())
		imgui.BeginV(fmt.Sprint("##toast", index), nil, flags)
		imgui.PushTextWrapPosV(s.kit.Px(420))
		ui.Text(ui.Ink, fmt.Sprintf("%.600s", each.text))
		imgui.PopTextWrapPos()
		if imgui.IsWindowHovered() && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			s.toasts[index].until = time.Time{}
		}
		corner.Y -= imgui.WindowHeight() + s.kit.Px(6)
		imgui.End()
		imgui.PopStyleColor()
	}
	imgui.PopStyleVar()
	imgui.PopStyleColor()
}
