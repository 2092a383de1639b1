package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

type volumes struct{}

func declareGravityVolume() decl.Component { return decl.Component{Name: "GravityVolume"} }

func (p *Plugin) volumeChanged(sdk.Node, sdk.Change) {}

func (p *Plugin) volumeRemoved(sdk.Node) {}
