package instance

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// pressButtons defers the functions whose buttons were pressed in the editor.
func (s *Scheduler) pressButtons(events []protocol.Event) {
	for _, event := range events {
		if event.Kind != protocol.EventButton {
			continue
		}
		for _, instance := range s.On(event.Node) {
			if instance.Script.Path != event.Data.Text() || !instance.Valid() || instance.environment == nil {
				continue
			}
			if function, defined := instance.environment.Get(event.Name).(*lua.LFunction); defined {
				s.Defer(instance, function, instance.handle)
				continue
			}
			message := fmt.Sprintf("--@editorButton names `%s`, which is not a global function of this script", event.Name)
			s.host.Log(protocol.Log{Level: protocol.LevelWarn, Origin: protocol.Origin{Script: instance.Script.ID}, Message: message})
		}
	}
}
