package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

type joints struct{}

func declareJoint() decl.Component { return decl.Component{Name: "Joint"} }

func jointFunctions() []function { return nil }

func (p *Plugin) jointChanged(sdk.Node, sdk.Change) {}

func (p *Plugin) jointRemoved(sdk.Node) {}

func (p *Plugin) settleJoints() {}
