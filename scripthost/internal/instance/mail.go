package instance

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// letter is a message on its way to one instance.
type letter struct {
	to      *Instance
	name    string
	payload value.Value
}

func (s *Scheduler) post(events []protocol.Event) {
	for _, event := range events {
		if event.Kind != protocol.EventMessage {
			continue
		}
		for _, instance := range s.On(event.Node) {
			s.mail = append(s.mail, letter{instance, event.Name, event.Data})
		}
	}
}

// deliver keeps back the letters of instances that are about to start, or that an overrun keeps from their turn.
func (s *Scheduler) deliver() {
	due := s.mail
	s.mail = nil
	s.each(len(due), func(index int) {
		message := &due[index]
		instance := message.to
		switch {
		case !instance.Valid() || !s.active(instance.Node):
		case instance.phase != phaseRunning || instance.Script.blamed:
			s.mail = append(s.mail, *message)
		case instance.function(OnMessage) != nil:
			s.enter(instance, OnMessage)
			payload := s.values.ToLua(message.payload)
			s.state.Invoke(instance.environment, instance.function(OnMessage), instance.handle, lua.LString(message.name), payload)
		}
	}, nil)
}
