package details

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const degrees = "°"

// widget draws a row's value. It returns what draws the rows inside it, if there are any.
func (p *Panel) widget(r *property, width float32) (inside func()) {
	imgui.SetNextItemWidth(width)
	switch kind := r.Type.Kind; {
	case r.Reference != "" || document.NamesNode(r.Type):
		p.nodeField(r)
	case kind == decl.KindNode || kind == decl.KindCallback:
		imgui.AlignTextToFramePadding()
		ui.Text(ui.Dim, p.nodeName(r.shown(), "Set by scripts"))
	case kind == decl.KindPath:
		p.assetField(r)
	case kind == decl.KindString:
		p.stringField(r, width)
	case kind == decl.KindEnum:
		p.enumField(r)
	case kind == decl.KindData:
		p.dataField(r)
	case r.shown().IsNil() && kind != decl.KindList:
		imgui.PushStyleColorVec4(imgui.ColText, ui.Dim.Vec4())
		if imgui.ButtonV("Not set", imgui.Vec2{X: width}) {
			r.set(document.PlainValue(r.Type))
		}
		imgui.PopStyleColor()
	default:
		return p.valueWidget(r, width)
	}
	return nil
}

// valueWidget is widget for the types that have no way to show a missing value.
func (p *Panel) valueWidget(r *property, width float32) (inside func()) {
	switch r.Type.Kind {
	case decl.KindBool:
		p.flagField(r)
	case decl.KindNumber, decl.KindInteger:
		if r.Options != nil {
			p.combo(r, r.Options, r.shown().Int(), func(index int) { r.set(value.Number(float64(index))) })
		} else {
			p.number(r, "##number", r.shown().Number(), r.mixed(), r.Type.Units, func(to float64) { r.set(value.Number(to)) })
		}
	case decl.KindVector:
		p.axes(r, width)
	case decl.KindColor:
		p.colorField(r, width)
	case decl.KindList:
		return p.listField(r, width)
	case decl.KindTable:
		return p.tableField(r)
	case decl.KindOneOf:
		return p.choiceField(r, width)
	}
	return nil
}

func (p *Panel) flagField(r *property) {
	on := r.shown().Bool()
	imgui.PushItemFlag(imgui.ItemFlags(imgui.ItemFlagsMixedValue), r.mixed())
	if imgui.Checkbox("##flag", &on) {
		r.set(value.Bool(on))
	}
	imgui.PopItemFlag()
}

// widgetID makes a label that differs with the subject, so that what is typed for one node never goes to the next.
func (p *Panel) widgetID(label string) string {
	return label + ui.Label(p.subject)
}

// number applies a drag as it goes, and what is typed once that is complete. Only a drag is kept in range: the rest is refused.
func (p *Panel) number(r *property, label string, number float64, mixed bool, units string, apply func(float64)) {
	label = p.widgetID(label)
	widget, format := imgui.IDStr(label), mixedText
	dragged := p.draft.widget == widget && p.draft.commit == nil
	if imgui.InternalActiveID() == widget && !imgui.IsAnyMouseDown() && !dragged {
		format = "%.9g" // The click that begins typing has been let go.
	} else if !mixed {
		format = numberFormat(number, fittingDecimals(number, func(text string) bool { return ui.Width(text+units+"0") <= imgui.CalcItemWidth() }), units)
	}
	if p.draft.widget == widget {
		number = p.draft.number
	}
	typing := imgui.InternalTempInputIsActive(widget)
	var changed bool
	if bounds := r.Type.Range; r.Slider && bounds != nil {
		changed = p.Kit.Slider(label, &number, bounds.Min, bounds.Max, format)
	} else {
		changed = p.Kit.Number(label, &number, float32(r.speed()), 0, 0, format)
	}
	switch {
	case typing && imgui.IsKeyPressedBool(imgui.KeyEscape):
		p.draft = draft{}
	case typing && (changed || mixed && imgui.IsItemDeactivated() && imgui.IsKeyPressedBool(imgui.KeyEnter)):
		p.setDraft(draft{widget: widget, number: number, commit: func() { apply(number) }})
	case changed:
		tidied := r.tidy(number)
		if math.Abs(tidied-number) > max(r.step(), 0.001) {
			number = tidied // Dragging past a bound builds up no debt.
		}
		p.setDraft(draft{widget: widget, number: number})
		apply(tidied)
	}
}

// fittingDecimals returns how many there is room for, up to three. Lack of room never leaves fewer than three significant digits.
func fittingDecimals(number float64, fits func(text string) bool) int {
	decimals := 3
	for math.Abs(number) >= math.Pow10(3-decimals) && decimals > 0 && !fits(strconv.FormatFloat(number, 'f', decimals, 64)) {
		decimals--
	}
	return decimals
}

// numberFormat leaves out the zeros that say nothing.
func numberFormat(number float64, most int, units string) string {
	if units != "" && units != degrees {
		units = " " + units
	}
	units = strings.ReplaceAll(ui.Label(units), "%", "%%")
	if size := math.Abs(number); size >= 1e9 || most == 3 && size > 1e-9 && size < 0.001 {
		return "%.3g" + units
	}
	_, decimals, _ := strings.Cut(strings.TrimRight(strconv.FormatFloat(number, 'f', most, 64), "0"), ".")
	return fmt.Sprintf("%%.%df%s", len(decimals), units)
}

func axisOf(vector *geom.Vec3, axis int) *float64 {
	return [...]*float64{&vector.X, &vector.Y, &vector.Z}[axis]
}

// axes draws the three numbers of a vector or a colour, each with its stripe. Where three do not fit, each has a line.
func (p *Panel) axes(r *property, width float32) {
	gap, shown, units := p.Kit.Px(3), r.shown().Vector(), ""
	if r.Type.Units == degrees {
		units = degrees
	}
	each := (width - 2*gap) / 3
	stacked := each < ui.Width("-0.00")
	if stacked {
		each = width
	}
	imgui.BeginGroup()
	defer imgui.EndGroup()
	for axis, name := range [...]string{"x", "y", "z"} {
		if axis > 0 && !stacked {
			imgui.SameLineV(0, gap)
		}
		number := *axisOf(&shown, axis)
		mixed := slices.ContainsFunc(r.given, func(other value.Value) bool {
			vector := r.effective(other).Vector()
			return *axisOf(&vector, axis) != number
		})
		imgui.SetNextItemWidth(each)
		p.number(r, "##"+name, number, mixed, units, func(to float64) {
			r.alter(func(old value.Value) value.Value {
				vector := old.Vector()
				*axisOf(&vector, axis) = to
				return value.Vector(vector)
			})
		})
		p.Kit.Mark("field", r.key, name)
		corner := imgui.ItemRectMin()
		imgui.WindowDrawList().AddRectFilledV(corner, corner.Add(imgui.Vec2{X: p.Kit.Px(2.5), Y: imgui.FrameHeight()}),
			[...]ui.Color{ui.Bad, ui.Good, ui.Note}[axis].Packed(), p.Kit.Px(3), imgui.DrawFlagsRoundCornersLeft)
	}
}

func (p *Panel) colorField(r *property, width float32) {
	shown := r.shown().Vector()
	channels := [3]float32{float32(shown.X), float32(shown.Y), float32(shown.Z)}
	if imgui.ColorEdit3V("##swatch", &channels, imgui.ColorEditFlagsNoInputs|imgui.ColorEditFlagsNoLabel) {
		r.set(value.Vector(geom.V(r.tidy(float64(channels[0])), r.tidy(float64(channels[1])), r.tidy(float64(channels[2])))))
	}
	p.Kit.Mark("field", r.key, "swatch")
	imgui.SameLineV(0, p.Kit.Px(3))
	p.axes(r, width-imgui.FrameHeight()-p.Kit.Px(3))
}

// text is a field that commits when it is left. With a size it has several lines.
func (p *Panel) text(shown, hint string, size imgui.Vec2, commit func(string)) {
	label, text := p.widgetID("##text"), shown
	widget := imgui.IDStr(label)
	if p.draft.widget == widget {
		text = p.draft.text
	}
	var changed bool
	if size.Y > 0 {
		changed = imgui.InputTextMultiline(label, &text, size, 0, nil)
	} else {
		changed = imgui.InputTextWithHint(label, hint, &text, imgui.InputTextFlagsAutoSelectAll, nil)
	}
	if changed {
		p.setDraft(draft{widget: widget, text: text, commit: func() {
			if text != shown {
				commit(text)
			}
		}})
	}
}

func (p *Panel) stringField(r *property, width float32) {
	shown, hint, size := r.shown().Text(), "", imgui.Vec2{}
	if r.mixed() {
		shown, hint = "", mixedText
	}
	if r.Multiline || strings.Contains(shown, "\n") {
		size = imgui.Vec2{X: width, Y: 3 * imgui.FrameHeight()}
	}
	p.text(shown, hint, size, func(text string) { r.set(value.String(text)) })
}

// dataField edits a value of no declared shape as JSON.
func (p *Panel) dataField(r *property) {
	shown, hint := jsonOf(r.shown()), "JSON"
	if r.mixed() {
		shown, hint = "", mixedText
	}
	p.text(shown, hint, imgui.Vec2{}, func(text string) {
		var parsed value.Value
		if strings.TrimSpace(text) != "" {
			if err := parsed.UnmarshalJSON([]byte(text)); err != nil {
				p.edit(r.root, func() error { return fmt.Errorf("%s is not JSON: %w", value.String(text), err) })
				return
			}
		}
		r.set(parsed)
	})
}

func jsonOf(data value.Value) string {
	if data.IsNil() {
		return ""
	}
	text, err := data.MarshalJSON()
	if err != nil {
		return data.String()
	}
	return string(text)
}

func (p *Panel) enumField(r *property) {
	names := r.Type.Names
	p.combo(r, names, slices.Index(names, r.shown().Text()), func(index int) { r.set(value.String(names[index])) })
}

func (p *Panel) combo(r *property, names []string, current int, choose func(index int)) {
	preview := ""
	switch {
	case r.mixed():
		preview = mixedText
	case current >= 0 && current < len(names):
		preview = names[current]
	case !r.shown().IsNil():
		preview = r.shown().String()
	}
	if !imgui.BeginComboV("##combo", ui.Label(preview), imgui.ComboFlagsHeightLarge) {
		return
	}
	for index, name := range names {
		if imgui.SelectableBoolV(ui.Label(name)+"##"+strconv.Itoa(index), index == current, 0, imgui.Vec2{}) {
			choose(index)
		}
		p.Kit.Mark("option", name)
	}
	imgui.EndCombo()
}
