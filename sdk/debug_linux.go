package sdk

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// allowDebugger lets the user's other processes attach to this one, if the host
// says that one is coming. Under Yama only an ancestor could.
func allowDebugger() {
	if os.Getenv(control.DebugVariable) != "" {
		_ = unix.Prctl(unix.PR_SET_PTRACER, unix.PR_SET_PTRACER_ANY, 0, 0, 0) // It fails where there is no Yama to ask.
	}
}
