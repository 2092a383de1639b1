package manifest

import (
	"encoding/hex"
	"os"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
)

// Digests returns a digest of each of a project's files that can be read, by path. It leaves
// out the saves, those named as recordings, and the file at the path except.
func Digests(files *project.Project, except string) map[string]string {
	settings := digestOfSettings(files)
	digests := map[string]string{project.ConfigName: hex.EncodeToString(settings[:])}
	excepted, _ := os.Stat(except) // With no such file there is none to leave out.
	paths, _ := pathsOf(files)     // A folder that cannot be listed fails where the game needs it.
	for _, path := range paths {
		if info, err := files.Root().Stat(path); err != nil || os.SameFile(info, excepted) || strings.HasSuffix(path, replay.Extension) {
			continue
		}
		if digest, err := digestOf(files, path); err == nil {
			digests[path] = hex.EncodeToString(digest[:])
		}
	}
	return digests
}
