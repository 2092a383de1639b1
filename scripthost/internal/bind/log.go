package bind

import (
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func (b *Bindings) bindLog() {
	b.function("log", b.logJoinedBy(" "))
	b.function("print", b.logJoinedBy("\t"))
}

func (b *Bindings) logJoinedBy(separator string) func(call call) int {
	return func(call call) int { return b.logLine(call, "", separator) }
}

func (b *Bindings) logLine(call call, prefix, separator string) int {
	var line strings.Builder
	line.WriteString(prefix)
	for place := 0; place < call.count() && line.Len() <= protocol.MaxLogBytes; place++ {
		if place > 0 {
			line.WriteString(separator)
		}
		text := b.State.ToString(call.thread, call.argument(place))
		line.WriteString(text[:min(len(text), protocol.MaxLogBytes+1)])
	}
	b.Host.Log(protocol.Log{Level: protocol.LevelInfo, Origin: call.origin(), Message: line.String()})
	return 0
}
