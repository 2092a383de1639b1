package scripts

import (
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// mayAskApart returns an error if a worker's call could change anything, since the others would see that or not by chance.
func (g *group) mayAskApart(call *wire.Call) error {
	if !g.apart() || protocol.OnlyReads(call) {
		return nil
	}
	if _, function := g.director.offered(call.Function); function != nil && function.ReadOnly {
		return nil
	}
	if function, _ := g.director.Plugins.Function(call.Function); function != nil && function.ReadOnly {
		return nil
	}
	return protocol.WorkersRefusal(g.config.Name, protocol.BecauseCallsOnlyRead)
}

// callPostponed carries out a call that a worker has left for the merge.
func (g *group) callPostponed(command *protocol.Command) {
	call := wire.Call{Function: command.Name, Arguments: command.Data.Items()}
	offered, function := g.director.offered(call.Function)
	if function == nil || !protocol.IsPostponed(call.Function) {
		g.refuse(command, "a call was dropped, since its function is not one that can wait for the end of a pass")
		return
	}
	g.calling = command.Origin.Script
	err := g.mayAsk(&call)
	if err == nil {
		_, err = g.callHost(offered, function, call.Arguments)
	}
	if err != nil {
		g.refuse(command, call.Function+": "+strings.TrimPrefix(err.Error(), call.Function+": "))
	}
}
