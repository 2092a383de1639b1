package debugger

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/playroom"
)

// The least size of a counter's plot, in points.
const counterWidth, counterHeight = 84, 30

// network shows what the server of networked play sends, and each client's connection.
type network struct {
	kit  *ui.Kit
	room *playroom.Room
}

func newNetwork(editor *panel.Editor) *network {
	return &network{kit: editor.Kit, room: editor.Room}
}

func (n *network) title() string {
	return "Network"
}

// follow has nothing to start, since the room always keeps its history.
func (n *network) follow(bool) {}

// counter is one plot, under its name and its figure.
type counter struct {
	name, figure, meaning string
	series                playroom.Series
}

func counters(history *playroom.History) []counter {
	const mean = " The figure is the mean of the plot."
	return []counter{
		{"Channels", fmt.Sprintf("%.0f active", history.Channels.Last()), "The players' connections.", history.Channels},
		{"Dirty nodes", fmt.Sprintf("%.1f/frame", history.DirtyNodes.Mean()), "The nodes that changed." + mean, history.DirtyNodes},
		{"Corrections", fmt.Sprintf("%.0f B/frame", history.CorrectionBytes.Mean()), "What was sent for all the players to check their predictions against." + mean, history.CorrectionBytes},
		{"Deltas", fmt.Sprintf("%.0f B/frame", history.DeltaBytes.Mean()), "What all the players were sent of changes." + mean, history.DeltaBytes},
		{"Delta / full", fmt.Sprintf("%.1f%%", history.DeltaPercent.Mean()), "Deltas against sending every node each time." + mean, history.DeltaPercent},
	}
}

func (n *network) draw() {
	history := n.room.History()
	if len(history.Channels) == 0 {
		ui.Wrapped(ui.Dim, "Choose a number of players in the toolbar, and play.")
		return
	}
	all, room, connections := counters(history), imgui.ContentRegionAvail(), n.room.Connections()
	columns := min(max(int(room.X/n.kit.Px(counterWidth)), 1), len(all))
	rows := float32((len(all) + columns - 1) / columns)
	line := imgui.TextLineHeightWithSpacing() + imgui.CurrentStyle().CellPadding().Y
	height := max((room.Y-float32(len(connections)+1)*line)/rows-2.3*line, n.kit.Px(counterHeight))
	if imgui.BeginTableV("counters", int32(columns), imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		for _, each := range all {
			imgui.TableNextColumn()
			n.plot(each, height)
		}
		imgui.EndTable()
	}
	n.drawConnections(connections)
}

func (n *network) plot(plotted counter, height float32) {
	ui.Text(ui.Dim, plotted.name)
	ui.Tooltip(plotted.meaning)
	ui.Text(ui.Ink, plotted.figure)
	n.kit.Fact("network/"+plotted.name, plotted.figure)
	defer stylePlots(n.kit)()
	if !implot.BeginPlotV("##"+plotted.name, imgui.Vec2{X: -1, Y: height}, implot.FlagsCanvasOnly|implot.FlagsNoInputs) {
		return
	}
	count, worst := len(plotted.series), slices.Max(plotted.series)
	implot.SetupAxesV("", "", implot.AxisFlagsNoDecorations, implot.AxisFlagsNoDecorations)
	implot.SetupAxesLimitsV(0, playroom.HistoryFrames-1, 0, 1.15*max(worst, 1), implot.CondAlways)
	implot.SetNextLineStyleV(ui.Note.Vec4(), 1)
	implot.SetNextFillStyleV(ui.Note.Vec4(), 0.3)
	implot.PlotLinedoublePtrIntV("##line", &plotted.series[0], int32(count), 1, float64(playroom.HistoryFrames-count), implot.LineFlagsShaded, 0, stride)
	implot.EndPlot()
	n.kit.Mark("plot", plotted.name)
	ui.Tooltip(fmt.Sprintf("At most %.0f in the last %d frames", worst, count))
}

func (n *network) drawConnections(connections []playroom.Connection) {
	titles := []string{"Client", "Round trip", "Loss", "Down", "Up", "Corrected"}
	if len(connections) == 0 || !imgui.BeginTableV("clients", int32(len(titles)), imgui.TableFlagsSizingStretchSame|imgui.TableFlagsRowBg, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	ui.Cell(ui.Dim, titles[0])
	for _, title := range titles[1:] {
		ui.Right(ui.Dim, title)
	}
	kilobytes := func(bytes uint64) string { return fmt.Sprintf("%.0f KB", float64(bytes)/1000) }
	for _, each := range connections {
		ui.Cell(ui.Ink, fmt.Sprintf("%d  (%s)", each.Number, each.ID))
		n.kit.Mark("network", fmt.Sprint("client ", each.Number))
		ui.Tooltip(fmt.Sprintf("Scripts know it as %s, in slot %d.", each.ID, each.Slot))
		ui.Right(ui.Ink, fmt.Sprintf("%.1f ms", each.RoundTripMs))
		ui.Right(ui.Ink, fmt.Sprintf("%.1f%%", each.LossPercent))
		ui.Right(ui.Ink, kilobytes(each.BytesDown))
		ui.Right(ui.Ink, kilobytes(each.BytesUp))
		ui.Right(ui.Ink, fmt.Sprint(each.Corrections))
	}
}
