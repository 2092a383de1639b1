package scripts

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// Check reads and parses a script without running it.
func Check(files *project.Project, path string) error {
	text, err := files.ReadScript(path)
	if err != nil {
		return err
	}
	_, err = syntax.Parse(path, string(text))
	return err
}
