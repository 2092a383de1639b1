package params_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/params"
)

func FuzzNoScriptsDefaultsPanic(f *testing.F) {
	f.Add("defaults = {\n  -- How fast.\n  speed = -2, --@range 0 9 --@units m/s\n  at = vec3(1, 2, 3), who = noderef(), mode = 'a', --@options a b\n}")
	f.Fuzz(func(_ *testing.T, source string) {
		read, _ := params.Read("a.lua", source)
		for _, param := range read {
			spell(param)
		}
	})
}
