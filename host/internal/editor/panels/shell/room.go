package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/playroom"
)

// drawPlayers is the toolbar's choice of how many play.
func (s *shell) drawPlayers() {
	imgui.SetNextItemWidth(ui.Width(playroom.PlayersLabel(playroom.MostClients)) + 2*imgui.FrameHeight())
	label := playroom.PlayersLabel(s.editor.Room.Settings.Players)
	s.kit.Fact("players", label)
	if imgui.BeginComboV("##players", label, imgui.ComboFlagsHeightLargest) {
		s.roomItems()
		imgui.EndCombo()
	}
	s.kit.Mark("toolbar", "players")
	ui.Tooltip("Play alone, or in a room with a viewport for each player.")
	imgui.SameLineV(0, s.kit.Px(6))
}

// roomItems fills a menu with networked play's settings and commands.
func (s *shell) roomItems() {
	settings := &s.editor.Room.Settings
	item := func(command, label string, ticked bool) {
		if s.kit.MenuItem(command, label, "", ticked, s.document.Enabled(command)) {
			s.Run(command)
		}
	}
	for players := range playroom.MostClients + 1 {
		item(playroom.PlayersCommand(players), playroom.PlayersLabel(players), players == settings.Players)
	}
	imgui.Separator()
	item("room.showServer", "Show the Server", settings.ShowServer)
	item("room.add", "Add a Client", false)
	item("room.drop", "Drop the Focused Client", false)
	imgui.SeparatorText("Network")
	slider := func(name string, number *float64, most float64, format string) {
		imgui.SetNextItemWidth(s.kit.Px(200))
		s.kit.Slider("##"+name, number, 0, most, format)
		s.kit.Mark("room", name)
		ui.Tooltip("Each way, for the clients who join from now on.")
	}
	slider("delay", &settings.DelayMs, playroom.MostDelayMs, "Delay %.0f ms")
	slider("loss", &settings.LossPercent, playroom.MostLossPercent, "Loss %.0f%%")
}
