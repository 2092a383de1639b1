package outliner

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/outline"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

const (
	// edgeShare is how much of a row's height, at its top and at its bottom, drops beside it and not into it.
	edgeShare = 0.25
	// scrollRate is in rows a second, for a drag that is held at the list's edge.
	scrollRate = 25
	// openingTime is how long a drag is held over a row before that opens.
	openingTime = 700 * time.Millisecond
)

// mark is how a row shows where a drop would land.
type mark int

const (
	markAround mark = iota
	markAbove
	markBelow
)

// place is where in the tree a drop would land.
type place struct {
	parent, before string
	mark           mark
}

func (o *Outliner) offerDrag(row outline.Row, selected bool) {
	ids, caption := []string{row.ID}, row.Name
	if all := o.document.Selected(); selected && len(all) > 1 {
		ids, caption = all, fmt.Sprint(len(all), " nodes")
	}
	ui.Drag(o.kit, caption, func() panel.Nodes { return panel.Nodes{IDs: ids} })
}

// placeAt goes by how far down the last widget, which is a row, the pointer is.
func (o *Outliner) placeAt(row outline.Row) place {
	down := (imgui.MousePos().Y - imgui.ItemRectMin().Y) / o.rowHeight()
	node, _ := o.document.Node(row.ID)
	switch {
	case o.view != outline.Hierarchy:
	case down < edgeShare:
		return place{node.Parent, row.ID, markAbove}
	case down > 1-edgeShare && !row.Open:
		return place{node.Parent, o.nextSibling(row.ID), markBelow}
	}
	return place{parent: row.ID}
}

func (o *Outliner) nextSibling(id string) string {
	shared := o.document.World().Table()
	if handle, found := o.document.Handle(id); found && shared.Identity[handle.Index].NextSibling != 0 {
		return o.document.IDOf(shared.Node(shared.Identity[handle.Index].NextSibling))
	}
	return ""
}

// takeDrop makes the last widget take nodes and assets. It returns what one that is there asks for, or nil.
func (o *Outliner) takeDrop(where func() place, left float32) (work func()) {
	if !o.document.Editable() {
		return nil
	}
	nodes, overNodes, droppedNodes := ui.Hovering[panel.Nodes](o.kit)
	asset, overAsset, droppedAsset := ui.Hovering[panel.Asset](o.kit)
	if !overNodes && !overAsset {
		return nil
	}
	to := where()
	into := to.mark == markAround
	if overAsset && asset.Kind != panel.Prefab && asset.Kind != panel.Model && (asset.Kind != panel.Script || !into) {
		return nil
	}
	o.paintMark(to.mark, left)
	if to != o.heldOver {
		o.heldOver, o.heldSince = to, time.Now()
	}
	openTarget := func() {
		if into {
			o.rows.SetOpen(outline.Row{ID: to.parent}, true)
		}
	}
	if !droppedNodes && !droppedAsset {
		if !o.heldSince.IsZero() && time.Since(o.heldSince) > openingTime {
			o.heldSince = time.Time{}
			return openTarget
		}
		return nil
	}
	return func() {
		if droppedNodes {
			o.editor.Report(o.document.Reparent(nodes.IDs, to.parent, to.before).Err())
		} else if asset.Kind == panel.Script {
			o.editor.Report(o.document.AddScript([]string{to.parent}, asset.Path).Err())
		} else {
			o.editor.Report(o.editor.Place(asset, o.editor.SpecUnder(to.parent, to.before)))
		}
		openTarget()
	}
}

func (o *Outliner) paintMark(shown mark, left float32) {
	least, most, ink := imgui.ItemRectMin(), imgui.ItemRectMax(), ui.Accent.Packed()
	switch shown {
	case markAround:
		imgui.WindowDrawList().AddRectV(least, most, ink, o.kit.Px(3), 0, o.kit.Px(1.5))
		return
	case markBelow:
		least.Y = most.Y
	}
	imgui.WindowDrawList().AddRectFilled(imgui.Vec2{X: left, Y: least.Y - o.kit.Px(1)}, imgui.Vec2{X: most.X, Y: least.Y + o.kit.Px(1)}, ink)
}

func (o *Outliner) scrollWhileDragging() {
	if !ui.Dragging() || !imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) {
		o.heldOver = place{}
		return
	}
	down, step := imgui.MousePos().Y-imgui.WindowPos().Y, scrollRate*o.rowHeight()*imgui.CurrentIO().DeltaTime()
	if down < o.rowHeight() {
		imgui.SetScrollYFloat(imgui.ScrollY() - step)
	} else if down > imgui.WindowHeight()-o.rowHeight() {
		imgui.SetScrollYFloat(imgui.ScrollY() + step)
	}
}
