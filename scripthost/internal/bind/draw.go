package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func (b *Bindings) bindDraw() {
	b.function("draw.line", func(call call) int {
		line := protocol.Line{Color: [4]float32{1, 1, 1, 1}}
		colorPlace := 2
		if _, spread := call.argument(0).(lua.LNumber); spread {
			line.From = geom.V(call.number(0), call.number(1), call.number(2))
			line.To = geom.V(call.number(3), call.number(4), call.number(5))
			colorPlace = 6
		} else {
			line.From, line.To = call.vector(0), call.vector(1)
		}
		for channel := range line.Color {
			if given := call.argument(colorPlace + channel); given != lua.LNil {
				level, ok := given.(lua.LNumber)
				if !ok {
					vm.Raise(call.thread, "%s: `%c = %s` is not accepted; it takes a number", call.name, "rgba"[channel], vm.Spell(given))
				}
				line.Color[channel] = float32(min(max(level, 0), 1))
			}
		}
		if !line.Sound() {
			vm.Raise(call.thread, "%s: the line from %v to %v in the colour %v is not accepted; it takes finite numbers within ±1e18", call.name, line.From, line.To, line.Color)
		}
		call.check(b.Host.Draw(line))
		return 0
	})
}
