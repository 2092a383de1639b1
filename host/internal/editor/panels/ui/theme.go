package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Color is 0xRRGGBBAA, in sRGB.
type Color uint32

// The palette: cool greys, so that the viewport holds the only large area of colour, and one amber accent.
const (
	Void     Color = 0x101216ff // bars, and the gaps between panels
	Well     Color = 0x15181dff // fields
	Surface  Color = 0x1e2228ff // panels
	Raised   Color = 0x2b3039ff // buttons and headers
	Hover    Color = 0x39404cff
	Selected Color = 0x34496aff
	Ink      Color = 0xdde1e8ff
	Dim      Color = 0x8b94a3ff
	Accent   Color = 0xf0a33cff
	Good     Color = 0x6cc585ff
	Warning  Color = 0xe8c45aff
	Bad      Color = 0xf0706aff
	Note     Color = 0x6fb1f0ff
	Violet   Color = 0xb79af0ff
	Clear    Color = 0
)

// Alpha returns the colour with an opacity from 0 to 1.
func (c Color) Alpha(opacity float32) Color {
	return c&^0xff | Color(opacity*255)
}

// Vec4 returns the colour as styles take it.
func (c Color) Vec4() imgui.Vec4 {
	channel := func(shift int) float32 { return float32(c>>shift&0xff) / 255 }
	return imgui.Vec4{X: channel(24), Y: channel(16), Z: channel(8), W: channel(0)}
}

// Packed returns the colour as draw lists take it, faded if the present widget is disabled.
func (c Color) Packed() uint32 {
	return imgui.ColorU32Vec4(c.Vec4())
}

func applyColors(style *imgui.Style) {
	colors := style.Colors()
	for color, uses := range map[Color][]imgui.Col{
		Ink: {imgui.ColText, imgui.ColInputTextCursor},
		Dim: {imgui.ColTextDisabled, imgui.ColScrollbarGrabActive},
		Void: {
			imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed, imgui.ColMenuBarBg,
			imgui.ColTab, imgui.ColTabDimmed, imgui.ColDockingEmptyBg, imgui.ColBorder,
		},
		Well:       {imgui.ColFrameBg},
		Surface:    {imgui.ColWindowBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected},
		0x252a32ff: {imgui.ColPopupBg},
		Raised: {
			imgui.ColButton, imgui.ColFrameBgHovered, imgui.ColTabHovered, imgui.ColTableHeaderBg,
			imgui.ColTableBorderStrong, imgui.ColTableBorderLight,
		},
		0x0d0f12ff: {imgui.ColFrameBgActive},
		Hover:      {imgui.ColButtonHovered, imgui.ColHeaderHovered, imgui.ColScrollbarGrab, imgui.ColSeparator, imgui.ColTreeLines},
		0x525b6aff: {imgui.ColScrollbarGrabHovered},
		Selected:   {imgui.ColHeader, imgui.ColHeaderActive, imgui.ColButtonActive, imgui.ColTextSelectedBg},
		Accent: {
			imgui.ColCheckMark, imgui.ColSliderGrabActive, imgui.ColSeparatorActive, imgui.ColResizeGripActive,
			imgui.ColTabSelectedOverline, imgui.ColDragDropTarget, imgui.ColNavCursor, imgui.ColPlotLinesHovered, imgui.ColPlotHistogramHovered,
		},
		Accent.Alpha(0.5): {imgui.ColSliderGrab, imgui.ColSeparatorHovered, imgui.ColResizeGripHovered, imgui.ColDockingPreview},
		Note:              {imgui.ColTextLink, imgui.ColPlotLines, imgui.ColPlotHistogram},
		Ink.Alpha(0.025):  {imgui.ColTableRowBgAlt},
		Void.Alpha(0.65):  {imgui.ColModalWindowDimBg},
		Clear:             {imgui.ColChildBg, imgui.ColScrollbarBg, imgui.ColResizeGrip, imgui.ColTabDimmedSelectedOverline},
	} {
		for _, use := range uses {
			colors[use] = color.Vec4()
		}
	}
	style.SetColors(&colors)
}

func applySizes(style *imgui.Style, scale float32) {
	px := func(points float32) float32 { return float32(math.Round(float64(points * scale))) }
	size := func(x, y float32) imgui.Vec2 { return imgui.Vec2{X: px(x), Y: px(y)} }
	style.SetFontSizeBase(textPoints)
	style.SetFontScaleDpi(scale)
	style.SetWindowPadding(size(8, 8))
	style.SetWindowMinSize(size(32, 24))
	style.SetFramePadding(size(7, 4))
	style.SetItemSpacing(size(6, 5))
	style.SetItemInnerSpacing(size(5, 4))
	style.SetCellPadding(size(5, 2))
	style.SetIndentSpacing(px(14))
	style.SetScrollbarSize(px(12))
	style.SetGrabMinSize(px(8))
	style.SetWindowRounding(px(5))
	style.SetPopupRounding(px(5))
	style.SetFrameRounding(px(3))
	style.SetGrabRounding(px(2))
	style.SetTabRounding(px(3))
	style.SetTabBarOverlineSize(px(2))
	style.SetTabBarBorderSize(0)
	style.SetTabCloseButtonMinWidthSelected(0)
	style.SetSeparatorTextBorderSize(1)
	style.SetDockingSeparatorSize(px(3))
	style.SetDockingNodeHasCloseButton(false)
	style.SetWindowMenuButtonPosition(imgui.DirNone)
	style.SetDisabledAlpha(0.55)
}
