package supervisor

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// ProgramsFolder is where beside its launcher an exported game keeps the engine's programs.
const ProgramsFolder = "engine"

// Locate finds one of the engine's programs: beside the running one, in the [ProgramsFolder] there, or on PATH.
// If the running one was started through a link, what counts is the file that the link leads to.
func Locate(name string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	home := filepath.Dir(self)
	for _, candidate := range []string{filepath.Join(home, name), filepath.Join(home, ProgramsFolder, name), name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("there is no program %q in %s or on PATH; `make build` puts all the engine's programs in bin/, and they must stay together", name, home)
}
