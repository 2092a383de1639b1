package shipping

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// link builds a library that does nothing but name others of its folder.
func link(t *testing.T, folder, name string, named ...string) string {
	t.Helper()
	command := exec.Command("gcc", append([]string{"-shared", "-o", name, "-Wl,--no-as-needed,-rpath," + folder, "-L.", "-lm"}, named...)...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return filepath.Join(folder, name)
}

func TestAPluginsLibrariesAreCopiedOnceButForTheDrivers(t *testing.T) {
	source, target := t.TempDir(), t.TempDir()
	link(t, source, "libbehind.so")
	link(t, source, "libGLmock.so", "-lbehind")
	link(t, source, "libdeep.so")
	shared := link(t, source, "libshared.so", "-ldeep")
	link(t, source, "libfirst.so", "-lshared", "-lGLmock")
	plugin := link(t, source, "plugin", "-lfirst", "-lshared")

	copied, left, err := AddLibraries(t.Context(), plugin, target, &Notices{Folder: t.TempDir()})
	entries, _ := os.ReadDir(target)
	if err != nil || len(entries) != 3 || !slices.Equal(copied, []string{"libfirst.so", "libshared.so", "libdeep.so"}) || !slices.Equal(left, []string{"libGLmock.so"}) {
		t.Errorf("copied %q as %v, and left %q: %v", copied, entries, left, err)
	}

	if err := os.Remove(shared); err != nil {
		t.Fatal(err)
	}
	if _, _, err := AddLibraries(t.Context(), plugin, t.TempDir(), &Notices{Folder: t.TempDir()}); err == nil || !strings.Contains(err.Error(), "needs libshared.so") {
		t.Errorf("with a library gone, got %v", err)
	}
}
