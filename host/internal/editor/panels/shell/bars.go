package shell

import (
	"cmp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

func (s *shell) drawMenuBar() {
	if !imgui.BeginMainMenuBar() {
		return
	}
	defer imgui.EndMainMenuBar()
	s.kit.Menu("File", func() {
		s.commandItems("new", "open", "recover", "", "save", "saveAs", "", "script.new", "script.open", "script.saveAll", "", "quit")
	})
	s.kit.Menu("Edit", func() {
		s.editor.CommandItem("undo", strings.TrimSpace("Undo "+s.document.UndoLabel()))
		s.editor.CommandItem("redo", strings.TrimSpace("Redo "+s.document.RedoLabel()))
		s.commandItems("skipRefused", "", "rename", "duplicate", "delete", "savePrefab", "", "selectAll", "deselect", "", "palette")
	})
	s.kit.Menu("Create", func() { s.editor.CreateItems("") })
	s.kit.Menu("Play", func() {
		s.commandItems("togglePlay", "pause", "stepBack", "step", "stop", "")
		s.roomItems()
	})
	s.kit.Menu("View", func() {
		for _, each := range s.panels {
			if s.kit.MenuItem("show."+each.info.ID, each.info.Title, "", each.open, true) {
				if each.open = !each.inSight; each.open {
					s.Show(each.info.ID)
				}
			}
		}
		s.commandItems("", "zoomIn", "zoomOut", "zoomReset", "", "resetLayout")
	})
	name, title := s.editor.Project.Config.Name+"  /", s.document.Title()
	s.alignAt(0.5, ui.Width(name)+ui.Width(title))
	ui.Text(ui.Dim, name)
	ink := ui.Ink
	if s.document.Dirty() {
		ink = ui.Accent
	}
	ui.Text(ink, title)
	ui.Tooltip(cmp.Or(s.document.Path(), "This scene has no file yet."))
}

// commandItems lists commands in a menu, with a line for each "".
func (s *shell) commandItems(names ...string) {
	for _, name := range names {
		if name == "" {
			imgui.Separator()
		} else {
			s.editor.CommandItem(name, "")
		}
	}
}

// alignAt moves along the line to where something of a width lies at a share of the window, unless that is behind.
func (s *shell) alignAt(share, width float32) {
	margin := s.kit.Px(8)
	imgui.SetCursorPosX(max(imgui.CursorPosX(), margin+(imgui.WindowWidth()-2*margin-width)*share))
}

// bar is a strip along one side of the window, one widget high.
func (s *shell) bar(name string, side imgui.Dir, padding float32, color ui.Color, draw func()) {
	imgui.PushStyleColorVec4(imgui.ColWindowBg, color.Vec4())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, s.kit.Size(8, padding))
	const flags = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse | imgui.WindowFlagsNoSavedSettings
	shown := imgui.InternalBeginViewportSideBar(name, imgui.MainViewport(), side, imgui.FrameHeight()+2*s.kit.Px(padding), flags)
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	if shown {
		draw()
	}
	imgui.End()
}

// playingBar is the colour of the bars during play, so that it is not mistaken for editing.
const playingBar ui.Color = 0x33270fff

func (s *shell) barColor() ui.Color {
	if s.document.Mode() == document.Editing {
		return ui.Void
	}
	return playingBar
}

func (s *shell) drawToolbar() {
	s.bar("##toolbar", imgui.DirUp, 5, s.barColor(), func() {
		s.toolButton("Save", "save", s.document.Dirty(), "Save the scene (Ctrl+S)")
		s.toolButton("Undo", "undo", true, "Undo "+cmp.Or(s.document.UndoLabel(), "the last edit")+" (Ctrl+Z)")
		s.toolButton("Redo", "redo", true, "Redo "+cmp.Or(s.document.RedoLabel(), "what was undone")+" (Ctrl+Y)")
		s.toolButton("Commands…", "palette", true, "Search every command (Ctrl+Shift+P)")
		s.drawTransport()
		s.drawPlayers()
		s.toolButton("Profiler", "show.profiler", true, "Show where each frame's time goes")
		s.drawOverrides()
	})
}

func (s *shell) toolButton(label, command string, useful bool, tip string) {
	imgui.BeginDisabledV(!useful || !s.document.Enabled(command))
	imgui.PushStyleColorVec4(imgui.ColButton, ui.Clear.Vec4())
	if imgui.Button(label) {
		s.Run(command)
	}
	imgui.PopStyleColor()
	imgui.EndDisabled()
	s.kit.Mark("toolbar", command)
	ui.Tooltip(tip)
	imgui.SameLineV(0, s.kit.Px(2))
}

func (s *shell) drawTransport() {
	mode, gap := s.document.Mode(), s.kit.Px(3)
	button := func(command string, icon ui.Icon, color ui.Color, enabled bool, tip string) {
		imgui.BeginDisabledV(!enabled)
		if s.kit.IconButton(command, icon, color) {
			if command == "play" && mode == document.Paused {
				command = "pause"
			}
			s.Run(command)
		}
		imgui.EndDisabled()
		ui.Tooltip(tip)
		imgui.SameLineV(0, gap)
	}
	pauseInk := ui.Ink
	if mode == document.Paused {
		pauseInk = ui.Accent
	}
	width := 5*imgui.FrameHeight()*1.25 + 4*gap
	s.drawTicksBack(width)
	s.alignAt(0.5, width)
	button("play", ui.IconPlay, ui.Good, mode != document.Playing, "Play the scene as it is now (F1)")
	button("pause", ui.IconPause, pauseInk, mode != document.Editing, "Pause, or go on (F2)")
	button("stepBack", ui.IconStepBack, ui.Ink, mode != document.Editing && !s.editor.Room.Open(), s.stepBackTip())
	button("step", ui.IconStep, ui.Ink, mode != document.Editing, "Play one tick (F3)")
	button("stop", ui.IconStop, ui.Bad, mode != document.Editing, "Stop, and put everything back (Escape)")
}

func (s *shell) drawOverrides() {
	gap, settings := s.kit.Px(8), s.document.Settings()
	labels := ui.Width("StateMode") + 3*gap
	width := min(max((imgui.ContentRegionAvail().X-labels-gap)/2, s.kit.Px(40)), s.kit.Px(110))
	field := func(label string, text *string, otherwise string) {
		imgui.AlignTextToFramePadding()
		ui.Text(ui.Dim, label)
		imgui.SameLineV(0, gap)
		imgui.SetNextItemWidth(width)
		imgui.InputTextWithHint("##"+label, cmp.Or(otherwise, "default"), text, 0, nil)
		s.kit.Mark("toolbar", label)
		ui.Tooltip("What scripts read as scene." + strings.ToLower(label) + " in the next play, in place of the scene's own.")
		imgui.SameLineV(0, gap)
	}
	s.alignAt(1, labels+2*width)
	imgui.BeginDisabledV(s.document.Mode() != document.Editing)
	imgui.PushStyleColorVec4(imgui.ColFrameBg, ui.Surface.Vec4())
	field("State", &s.overrides.State, settings.DefaultState)
	field("Mode", &s.overrides.Mode, settings.DefaultMode)
	imgui.PopStyleColor()
	imgui.EndDisabled()
}
