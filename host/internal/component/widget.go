package component

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// widgetComponent returns the declaration of the component that puts a node in the GUI.
func widgetComponent() decl.Component {
	return decl.Component{Name: protocol.WidgetComponent, Doc: "Shows the node on the screen, inside the nearest widget above it.", Fields: api.WidgetFields()}
}
