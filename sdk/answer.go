package sdk

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// replyTo carries out a call.
func (s *server) replyTo(body *wire.Decoder, onlyReads bool) wire.Reply {
	results, err := s.answer(body, onlyReads)
	reply := wire.NewReply(results, err)
	if err == nil {
		_, watches := s.plugin.(ScriptWatcher)
		reply.Edits, reply.Repeat, reply.Watch = s.call.Edits.list, s.call.repeat, watches && s.call.Script != 0
	}
	return reply
}

func (s *server) endScript(body *wire.Decoder) wire.Reply {
	script := Script(body.Uint())
	err := body.Finish()
	if watcher, watches := s.plugin.(ScriptWatcher); watches && err == nil {
		s.catchUp()
		watcher.ScriptEnded(script)
	}
	return wire.NewReply(nil, err)
}

func (s *server) answer(body *wire.Decoder, onlyReads bool) ([]value.Value, error) {
	var request wire.Call
	if err := request.Decode(body); err != nil {
		return nil, err
	}
	if lack := s.manifest.Lacking(request.Function); lack != nil {
		return nil, fmt.Errorf("%s: %s lacks %s", request.Function, s.manifest.Name, lack)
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
	if !function.ReadOnly {
		s.call.Script, s.call.AfterPass = request.Script, request.AfterPass
	}
	results, err := s.plugin.(Answerer).Answer(&s.call)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", function.Name, err)
	}
	if function.ReadOnly && (len(s.call.Edits.list) > 0 || s.call.repeat) {
		return nil, fmt.Errorf("%s is declared read-only, so its plugin can neither edit the world nor repeat it", function.Name)
	}
	if s.call.Edits.nameLostNode(&s.engine.world) {
		return nil, fmt.Errorf("%s: the node no longer exists", function.Name)
	}
	return results, nil
}
