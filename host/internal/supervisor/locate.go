package supervisor

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Locate finds one of the engine's programs: beside the running one, or on PATH.
func Locate(name string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	for _, candidate := range []string{filepath.Join(filepath.Dir(self), name), name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("there is no program %q in %s or on PATH; `make build` puts all the engine's programs in bin/", name, filepath.Dir(self))
}
