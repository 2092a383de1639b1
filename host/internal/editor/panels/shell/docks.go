package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
)

// The shares of the default layout: of the window's width, of its height, and of the widths that are left.
const (
	rightShare       = 0.235
	bottomShare      = 0.28
	leftShare        = 0.225
	bottomRightShare = 0.45
)

// docked is a panel and its window.
type docked struct {
	panel.Panel
	info panel.Info
	// window is ImGui's name for it, which outlasts a change of title.
	window        string
	open, inSight bool
}

// docks is the panels and where they are.
type docks struct {
	panels []*docked
	screen screen
	// resetting has the next frame build the default layout.
	resetting bool
	// raising is the panels to bring to the front, one a frame, since a dock heeds only the last that was focused.
	raising []*docked
}

func (s *shell) addPanels(made []panel.Panel) {
	s.screen.shell = s
	for _, each := range made {
		info := each.Info()
		open, known := s.remembered.Open[info.ID]
		s.panels = append(s.panels, &docked{Panel: each, info: info, window: info.Title + "###" + info.ID, open: open || !known && !info.Closed})
		s.register("show."+info.ID, "Show "+info.Title, "", func() { s.Show(info.ID) })
		if shown, shows := each.(panel.Screen); shows {
			s.screen.Screen = shown
			s.editor.Game.Show(&s.screen, "", func() {})
		}
	}
	if s.remembered.Layout != "" {
		imgui.LoadIniSettingsFromMemory(s.remembered.Layout)
	}
}

func (s *shell) closePanels() {
	for _, each := range slices.Backward(s.panels) {
		if closer, closes := each.Panel.(panel.Closer); closes {
			closer.Close()
		}
	}
}

func (s *shell) rememberLayout() {
	s.remembered.Layout, s.remembered.Open = imgui.SaveIniSettingsToMemory(), map[string]bool{}
	for _, each := range s.panels {
		s.remembered.Open[each.info.ID] = each.open
	}
}

func (s *shell) Show(id string) {
	for _, each := range s.panels {
		if each.info.ID == id && !slices.Contains(s.raising, each) {
			each.open = true
			s.raising = append(s.raising, each)
			s.Animate()
		}
	}
}

func (s *shell) drawPanels() {
	space := imgui.InternalImHashStr("docks")
	fresh := s.resetting || imgui.InternalDockBuilderGetNode(space).CData == nil
	if fresh {
		s.layOut(space)
	}
	imgui.DockSpaceOverViewportV(space, imgui.MainViewport(), 0, &imgui.WindowClass{})
	var raised *docked
	if len(s.raising) > 0 && !fresh {
		raised, s.raising = s.raising[0], s.raising[1:]
		s.Animate()
	}
	// A panel that the stored layout lacks joins an earlier one of its area.
	neighbours := map[panel.Area]imgui.ID{}
	for _, each := range s.panels {
		if each.inSight = false; each.open {
			if dock := neighbours[each.info.Area]; dock != 0 {
				imgui.SetNextWindowDockIDV(dock, imgui.CondFirstUseEver)
			}
			neighbours[each.info.Area] = s.drawPanel(each, each == raised)
		}
	}
	for _, each := range s.panels {
		if updater, updates := each.Panel.(panel.Updater); updates {
			stop := s.Time("panel." + each.info.ID)
			updater.Update(each.inSight)
			stop()
		}
	}
	s.kit.Fact("settled", len(s.raising) == 0)
}

func (s *shell) drawPanel(each *docked, raise bool) (dock imgui.ID) {
	defer s.Time("panel." + each.info.ID)()
	if raise {
		imgui.SetNextWindowFocus()
	}
	imgui.SetNextWindowSizeV(s.kit.Size(480, 360), imgui.CondFirstUseEver)
	// Otherwise the last panel to appear would cover the tab that the stored layout has in front.
	flags, padding := imgui.WindowFlagsNoCollapse|imgui.WindowFlagsNoFocusOnAppearing, imgui.CurrentStyle().WindowPadding()
	if each.info.Bare {
		flags, padding = flags|imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse, imgui.Vec2{}
	}
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	each.inSight = imgui.BeginV(each.window, &each.open, flags)
	imgui.PopStyleVar()
	defer imgui.End()
	s.kit.MarkRect(imgui.ItemRectMin(), imgui.ItemRectMax(), "tab", each.info.ID)
	if each.inSight {
		s.kit.MarkRect(imgui.WindowPos(), imgui.WindowPos().Add(imgui.WindowSize()), "panel", each.info.ID)
		each.Draw()
	}
	return imgui.WindowDockID()
}

// layOut builds the default layout.
func (s *shell) layOut(space imgui.ID) {
	imgui.InternalDockBuilderRemoveNode(space)
	imgui.InternalDockBuilderAddNodeV(space, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(space, imgui.MainViewport().Size())
	areas := map[panel.Area]imgui.ID{panel.Centre: space}
	split := func(from, part panel.Area, side imgui.Dir, share float32) {
		var taken, left imgui.ID
		imgui.InternalDockBuilderSplitNode(areas[from], side, share, &taken, &left)
		areas[part], areas[from] = taken, left
	}
	split(panel.Centre, panel.Right, imgui.DirRight, rightShare)
	split(panel.Centre, panel.Bottom, imgui.DirDown, bottomShare)
	split(panel.Centre, panel.Left, imgui.DirLeft, leftShare)
	split(panel.Bottom, panel.BottomRight, imgui.DirRight, bottomRightShare)

	s.resetting, s.raising = false, nil
	for _, each := range s.panels {
		imgui.InternalDockBuilderDockWindow(each.window, areas[each.info.Area])
		each.open = !each.info.Closed
	}
	imgui.InternalDockBuilderFinish(space)
	for _, area := range []panel.Area{panel.BottomRight, panel.Bottom, panel.Right, panel.Left, panel.Centre} {
		if first := slices.IndexFunc(s.panels, func(each *docked) bool { return each.open && each.info.Area == area }); first >= 0 {
			s.raising = append(s.raising, s.panels[first])
		}
	}
}
