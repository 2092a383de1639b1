package rack

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

// Programs returns what might fill a slot: the project's own choice, and the bulkhead-* programs beside the host
// and on PATH. It runs none to find out, so it leaves out only those whose names are of another slot or no plugin.
// It may be called on any goroutine.
func (r *Rack) Programs(slot string) []string {
	var found []string
	others := append(project.ShippedSlots(), "scripthost", "speaker", "editor")
	for _, configured := range r.files.Config.Slots {
		if others = append(others, configured.Name); configured.Name == slot {
			found = append(found, configured.Use)
		}
	}
	folders := filepath.SplitList(os.Getenv("PATH"))
	if self, err := os.Executable(); err == nil {
		folders = append(folders, filepath.Dir(self))
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // PATH often names folders that do not exist.
		for _, entry := range entries {
			rest, named := strings.CutPrefix(entry.Name(), "bulkhead-")
			isFor := func(slot string) bool { return strings.HasPrefix(rest+"-", slot+"-") }
			if named && (isFor(slot) || !slices.ContainsFunc(others, isFor)) {
				found = append(found, entry.Name())
			}
		}
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(use string) bool {
		_, err := supervisor.Locate(use)
		return err != nil && !slots.NamesPath(use)
	})
}
