package export

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/bulkhead-engine/bulkhead/host/internal/assets"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// OpenSaveHome opens the folder that takes the project's place for an exported game's saves. The caller closes it.
// It is not below the folder of user://, where a script group could bear its name.
func OpenSaveHome(files *project.Project) (home *project.Project, err error) {
	data := os.Getenv("XDG_DATA_HOME")
	if !filepath.IsAbs(data) {
		data, err = os.UserHomeDir()
		data = filepath.Join(data, ".local", "share")
	}
	dir := filepath.Join(data, "bulkhead", "saves", assets.GameFolder(files.Config.Name))
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err == nil {
		home, err = project.OpenFolder(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("the game has nowhere to save: %w; set XDG_DATA_HOME to a folder that you can write to", err)
	}
	return home, nil
}
