package gui_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/gui"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func TestAClickGoesToTheTopWidgetAndNotToTheGame(t *testing.T) {
	r := newRig(t)
	r.top("raised", `"kind": "button", "x": 50, "width": 100, "height": 40, "order": 1`)
	r.add(r.top("low", `"kind": "button", "width": 100, "height": 40`), "icon", `"color": [1, 1, 1], "width": 10, "height": 10`)
	r.top("label", `"kind": "label", "text": "over all", "widthShare": 1, "heightShare": 1, "order": 2`)
	r.top("off", `"kind": "button", "y": 100, "width": 100, "height": 40, "disabled": true`)
	r.add(r.top("window", `"y": 200, "width": 50, "height": 50, "clip": true`), "cut", `"kind": "button", "width": 100, "height": 40`)
	if r.click(20, 12) || r.click(75, 20) || r.click(20, 120) || r.click(20, 220) {
		t.Error("the game saw a click on a widget")
	}
	if !r.click(300, 20) || !r.click(75, 220) || !r.tap("space") {
		t.Error("the game missed what no widget was under")
	}
	r.wantHooks("onClick low[]", "onClick raised[]", "onClick cut[]")

	r.SetScreen(gui.Screen{Width: 1920, Height: 1080, Density: 2})
	r.click(280, 70)
	r.wantHooks("onClick raised[]")
	if r.locked = true; !r.click(280, 70) {
		t.Error("a locked pointer's click was taken")
	}
	r.wantHooks()
}

func TestAClickBeginsAndEndsOnOneWidget(t *testing.T) {
	r := newRig(t)
	button := r.top("button", `"kind": "button", "width": 100, "height": 40, "color": [1, 0, 0], "hoverColor": [0, 1, 0], "pressedColor": [0, 0, 1]`)
	step := func(x float64, act func(), channel int, gameHolds bool) {
		t.Helper()
		r.input.MouseX = x
		act()
		if color := r.AppendOverlay(nil)[0].Quads[0].Color; color[channel] != 1 || r.seen.Held.Has(protocol.MouseLeft) != gameHolds {
			t.Errorf("the button is %v, and the game holds %v", color, r.seen.Held)
		}
	}
	press, release := func() { r.keys("mouse1", true) }, func() { r.keys("mouse1", false) }
	step(10, r.frame, 1, false)
	step(10, press, 2, false)
	step(200, r.frame, 0, false)
	step(200, release, 0, false)
	step(200, press, 0, true)
	step(10, r.frame, 1, true)
	step(10, release, 1, false)
	r.wantHooks()

	r.input.Pressed.Set(protocol.MouseLeft, true)
	r.input.Released.Set(protocol.MouseLeft, true)
	r.frame()
	r.wantHooks("onClick button[]")
	press()
	r.World.Destroy(button)
	if release(); r.seen.Released.Has(protocol.MouseLeft) {
		t.Error("the game saw the end of a click whose button went")
	}
	r.wantHooks()
}

func TestKeysAndAGamepadWorkAMenu(t *testing.T) {
	r := newRig(t)
	menu := r.top("menu", `"layout": "column"`)
	r.add(menu, "play", `"kind": "button", "text": "Play", "autofocus": true, "widthShare": 1`)
	r.add(menu, "off", `"kind": "button", "text": "Off", "disabled": true`)
	row := r.add(menu, "row", `"layout": "row"`)
	r.add(row, "yes", `"kind": "button", "text": "Yes"`)
	r.add(row, "no", `"kind": "button", "text": "No"`)
	if r.tap("enter", "down", "space", "pad_right", "pad_a", "tab", "enter", "shift+tab", "enter") || !r.tap("escape") {
		t.Error("the wrong keys were taken")
	}
	r.wantHooks("onClick play[]", "onClick yes[]", "onClick no[]", "onClick play[]", "onClick no[]")
	r.input.Gamepad.LeftY = 1
	r.frame()
	r.tap("pad_a")
	r.wantHooks("onClick play[]")

	dialogue := r.top("dialogue", `"widthShare": 1, "heightShare": 1, "boxOpacity": 0.5`)
	r.add(dialogue, "ok", `"kind": "button", "pin": "center", "autofocus": true`)
	r.tap("up", "tab", "enter")
	r.World.Destroy(dialogue)
	r.tap("enter")
	r.wantHooks("onClick ok[]", "onClick play[]")
	if r.World.SetFlag(menu, table.FlagVisible, false); !r.tap("enter") || r.seen.Gamepad.LeftY != 1 {
		t.Error("a hidden menu keeps the controls")
	}
}

func TestAFieldIsEdited(t *testing.T) {
	r := newRig(t)
	field := r.top("name", `"kind": "field", "typeface": "mono", "textSize": 10, "maxLength": 12`)
	r.click(50, 10)
	r.write("ab ce\u0301")
	if r.seen.Typed != "" || r.tap("w") || !r.tap("f5") {
		t.Error("the wrong keys were taken")
	}
	r.tap("backspace", "enter")
	r.wantHooks("onClick name[]", "onChange name[\"ab ce\u0301\"]", `onChange name["ab c"]`, `onSubmit name["ab c"]`)
	r.tap("home", "shift+ctrl+right", "ctrl+x", "end", "ctrl+v", "ctrl+v")
	r.wantText(field, " cabab")
	r.tap("ctrl+backspace", "home", "delete")
	r.Clipboard.SetClipboard("one\ntwo three four")
	r.tap("ctrl+v")
	r.wantText(field, "one two thre")

	r.input.MouseX = 10 + 1*monoWidth
	r.keys("mouse1", true)
	r.input.MouseX = 10 + 5*monoWidth
	r.keys("mouse1", false)
	r.write("_")
	r.wantText(field, "o_wo thre")
	r.click(10+7*monoWidth, 10)
	r.click(10+7*monoWidth, 10)
	r.write("!")
	r.wantText(field, "o_wo !")

	r.set(field, `"kind": "field", "text": "hunter2", "secret": true`)
	r.Clipboard.SetClipboard("")
	if r.tap("ctrl+a", "ctrl+c", "right"); r.Clipboard.Clipboard() != "" {
		t.Error("a secret was copied")
	}
	r.keys("backspace", true)
	for range 60 {
		r.frame()
	}
	r.keys("backspace", false)
	r.wantText(field, "")
	if r.tap("escape") || !r.tap("w") {
		t.Error("Escape did not give the keyboard back")
	}
}

func TestNoEditingBreaksAField(t *testing.T) {
	r := newRig(t)
	const fields = `"kind": "field", "autofocus": true, "maxLength": 9, "width": 50, "placeholder": "Type here"`
	field := r.top("field", fields)
	random := rand.New(rand.NewPCG(1, 2))
	chords := strings.Fields("left right shift+left shift+end home ctrl+left ctrl+delete backspace ctrl+a ctrl+x ctrl+v mouse1 escape tab")
	texts := []string{"a", " ", "\u0301", "\U0001F1E9", "\u200d", "👍🏽", "\xff", "\r\n"}
	for step := range 5000 {
		r.input.MouseX = random.Float64() * 60
		r.tap(chords[random.IntN(len(chords))])
		if r.write(texts[random.IntN(len(texts))]); step%97 == 0 {
			r.set(field, fields+`, "text": "a\nb"`)
		}
		r.AppendOverlay(nil)
		if given, _ := r.World.Record(field).Component(protocol.WidgetComponent); !utf8.ValidString(given.Get("text").Text()) {
			t.Fatalf("step %d left %s", step, given.Get("text"))
		}
	}
}
