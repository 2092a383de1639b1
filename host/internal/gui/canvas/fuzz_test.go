package canvas

import (
	"math"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
)

func FuzzADamagedFontIsRefusedOrDrawsAnyText(f *testing.F) {
	f.Add(uint32(0), []byte{}, "Wide words, é and\ta\nbreak \xff")
	f.Add(uint32(300), []byte{0x7f, 0xff, 0x7f, 0xff}, "AV")
	f.Fuzz(func(t *testing.T, offset uint32, patch []byte, text string) {
		data := append([]byte{}, goregular.TTF...)
		copy(data[int(offset)%len(data):], patch)
		font, err := ParseFont(data)
		if err != nil {
			return
		}
		var (
			sheet     Canvas
			paragraph Paragraph
		)
		sheet.Begin(200, 100, 1)
		paragraph.Set(text, NewFace(font), 16, 80)
		sheet.Paragraph(&paragraph, sheet.Screen(), 0.5, Color{1, 1, 1, 1})
		sheet.AppendOverlay(nil)
		if x := paragraph.CaretX(paragraph.CaretNear(40)); math.IsNaN(x) || math.IsInf(x, 0) {
			t.Errorf("the caret is at %v", x)
		}
	})
}
