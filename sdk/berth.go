package sdk

import (
	"fmt"
	"os"
	"runtime/debug"

	"github.com/bulkhead-engine/bulkhead/sdk/internal/berth"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// guest is how package sdktest hands [Serve] a plugin to run in the test's process.
type guest interface {
	Berth() (Plugin, *berth.Berth)
}

// berthOf returns the plugin to run and where, and whether it has the process to itself.
func berthOf(plugin Plugin) (_ Plugin, _ *berth.Berth, alone bool) {
	if visitor, isGuest := plugin.(guest); isGuest {
		plugin, place := visitor.Berth()
		return plugin, place, false
	}
	allowDebugger()
	return plugin, &berth.Berth{Stderr: os.Stderr, Serve: control.Serve}, true
}

// runAsGuest is run in a process that must go on. What the kernel would do
// for a process that ends is done here, so that the other side sees the same.
func (s *server) runAsGuest(place *berth.Berth, started chan<- error) {
	defer func() {
		if cause := recover(); cause != nil {
			_, _ = fmt.Fprintf(place.Stderr, "panic: %v\n\n%s", cause, debug.Stack())
			select {
			case started <- fmt.Errorf("panic: %v", cause):
			default:
			}
		}
		for index := 1; index < len(s.links); index++ {
			s.links[index].Close()
		}
		s.engine.meshes.desk.Close()
		s.engine.child.Close()
	}()
	s.run(started)
}
