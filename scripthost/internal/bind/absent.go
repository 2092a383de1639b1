package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
)

// explainAbsentNavigation stands in for the table of the one built-in plugin that starts only when
// a script mentions it. A script that begins to while the game runs is then told what to do.
func (b *Bindings) explainAbsentNavigation() {
	if b.State.Shared("nav") != lua.LNil {
		return
	}
	library, err := b.State.Library("nav")
	if err != nil {
		b.problem("`nav` cannot be added to Lua: %w", err)
		return
	}
	for _, name := range []string{"findPath", "nearestPoint", "edges", "moveTo", "followPath", "stop", "isMoving"} {
		library.Set(name, b.State.NewFunction(func(thread *lua.LState) int {
			vm.Raise(thread, "nav.%s: the navigation plugin is not running, as it is switched off or no script mentioned it "+
				"when the game began; start the game again, or add [plugins.navigation] to project.toml", name)
			return 0
		}))
	}
}
