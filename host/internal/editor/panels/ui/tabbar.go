package ui

import (
	"fmt"
	"path"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// TabBar is a row of tabs for the files that a panel has open. The panel knows which is in front.
type TabBar struct {
	// raising says that the bar has yet to follow the panel.
	raising bool
}

// FileTab is one of a [TabBar].
type FileTab struct {
	Path string
	// Serial tells it from the others, and outlasts a change of path.
	Serial       int
	Dirty, Front bool
}

// Raise says that the panel has put another tab in front.
func (b *TabBar) Raise() { b.raising = true }

// Draw shows the bar, which tabs fills.
func (b *TabBar) Draw(id string, tabs func()) {
	if !imgui.BeginTabBarV(id, imgui.TabBarFlagsReorderable|imgui.TabBarFlagsFittingPolicyScroll) {
		return
	}
	imgui.PushStyleColorVec4(imgui.ColTab, Clear.Vec4())
	imgui.PushStyleColorVec4(imgui.ColTabSelected, Raised.Vec4())
	tabs()
	imgui.PopStyleColorV(2)
	imgui.EndTabBar()
}

// Page draws a tab that stays first and cannot be closed, and reports whether it is to be in front.
func (b *TabBar) Page(title string, front bool) (chosen bool) {
	return b.tab(title, front, nil, imgui.TabItemFlagsLeading)
}

// File draws a tab under its file's name, or its path if another of the open paths ends the same.
func (b *TabBar) File(file FileTab, open []string) (chosen, closed bool) {
	title, stays, flags := path.Base(file.Path), true, imgui.TabItemFlagsNoAssumedClosure|imgui.TabItemFlagsNoTooltip
	if slices.ContainsFunc(open, func(other string) bool { return other != file.Path && path.Base(other) == title }) {
		title = file.Path
	}
	if file.Dirty {
		flags |= imgui.TabItemFlagsUnsavedDocument
	}
	chosen = b.tab(fmt.Sprintf("%s###%d", Label(title), file.Serial), file.Front, &stays, flags)
	return chosen, !stays
}

func (b *TabBar) tab(label string, front bool, stays *bool, flags imgui.TabItemFlags) (chosen bool) {
	if b.raising && front {
		flags |= imgui.TabItemFlagsSetSelected
	}
	if !imgui.BeginTabItemV(label, stays, flags) {
		return false
	}
	imgui.EndTabItem()
	b.raising = b.raising && !front
	return !b.raising
}
