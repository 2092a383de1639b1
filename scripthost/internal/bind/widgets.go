package bind

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (w *worldBindings) bindWidgets() {
	w.dresser(protocol.WidgetComponent, w.setWidget, "setWidget")
	w.borrowField("text", protocol.WidgetComponent)
}

func (w *worldBindings) setWidget(call call, node value.Node) int {
	w.writeComponent(call.thread, node, protocol.WidgetComponent, call.options(0).Given())
	return call.result(w.Nodes.Component(node, protocol.WidgetComponent))
}
