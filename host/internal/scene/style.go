package scene

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
)

// checkStyles refuses a second object-style script on one entity.
func (r *reader) checkStyles(scripts []Script, at int) {
	if len(scripts) < 2 || r.fault != nil {
		return
	}
	first := ""
	for _, script := range scripts {
		if !r.isObjectStyle(script.Path) {
			continue
		}
		if first != "" {
			r.refuse(at, "an entity takes at most one object-style script, but has %s and %s; give one to a child", first, script.Path)
			return
		}
		first = script.Path
	}
}

func (r *reader) isObjectStyle(path string) bool {
	is, known := r.styles[path]
	if !known {
		// Running the script reports what is wrong with it.
		text, _ := r.files.ReadScript(path)
		is, _ = api.IsObjectStyle(string(text), r.files.Config.ScriptStyle == project.StyleObject)
		if r.styles == nil {
			r.styles = map[string]bool{}
		}
		r.styles[path] = is
	}
	return is
}
