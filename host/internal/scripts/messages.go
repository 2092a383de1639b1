package scripts

import "github.com/bulkhead-engine/bulkhead/scripthost/protocol"

func scriptHandlerOf(protocol.CommandKind) func(*group, *protocol.Command) {
	return nil
}
