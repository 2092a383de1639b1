package sdk

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// replyTo carries out a call.
func (s *server) replyTo(body *wire.Decoder, onlyReads bool) wire.Reply {
	return wire.NewReply(s.answer(body, onlyReads))
}

func (s *server) answer(body *wire.Decoder, onlyReads bool) ([]value.Value, error) {
	var request wire.Call
	if err := request.Decode(body); err != nil {
		return nil, err
	}
	function := s.functions[request.Function]
	if function == nil {
		return nil, fmt.Errorf("the plugin has no function %s", value.String(request.Function))
	}
	if onlyReads && !function.ReadOnly {
		return nil, fmt.Errorf("%s is not read-only, so only the host may call it", function.Name)
	}
	arguments, err := function.Bind(request.Arguments)
	if err != nil {
		return nil, err
	}
	s.catchUp()
	s.call = Call{Function: function.Name, Caller: request.Caller, Arguments: arguments}
	results, err := s.plugin.(Answerer).Answer(&s.call)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", function.Name, err)
	}
	return results, nil
}
