package scripts

import (
	"bytes"
	"fmt"

	"github.com/yuin/gopher-lua/parse"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// Check reads and parses a script without running it.
func Check(files *project.Project, path string) error {
	text, err := files.ReadScript(path)
	if err != nil {
		return err
	}
	if _, err := parse.Parse(bytes.NewReader(text), path); err != nil {
		return fmt.Errorf("%s", bytes.TrimSpace([]byte(err.Error())))
	}
	return nil
}
