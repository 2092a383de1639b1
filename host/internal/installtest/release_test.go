package installtest_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAReleaseHoldsTheProgramsTheManualAndTheNotices(t *testing.T) {
	wantFiles(t, release, "README.md", "docs/tutorial.md", "docs/reference/README.md", "bin/lib/libopenal.so.*",
		"licenses/go/*", "licenses/github.com/yuin/gopher-lua@*/LICENSE", "licenses/github.com/AllenDang/cimgui-go@*/cwrappers/imgui/LICENSE.txt",
		"licenses/github.com/go-gl/glfw/v3.3/glfw@*/glfw/LICENSE.md", "licenses/libopenal.so.*/*", "licenses/libvorbis.so.*/*", "licenses/libogg.so.*/*")
	for _, name := range filesBelow(t, filepath.Join(release, "configs")) {
		if strings.Contains(name, "/save/") || strings.Contains(name, "/.bulkhead/") {
			t.Errorf("the examples came with %s", name)
		}
	}
}

func TestAReleasePlaysItsShowcaseWithNoEnvironment(t *testing.T) {
	player := newAccount(t)
	processes, _ := player.report(bulkhead, "run", filepath.Join(release, "configs/island"), "--frames", "5")
	if !slices.Contains(processes, "physics") || !slices.Contains(processes, "main") {
		t.Errorf("the processes were %q", processes)
	}
}

func TestAReleaseFindsItsProgramsThroughALinkOnPath(t *testing.T) {
	author := newAuthor(t)
	wantText(t, author.run(0, "/bin/sh", "-ec", "bulkhead new game; cd game; bulkhead run --frames 5; bulkhead doctor"),
		"5 frames, 0 errors", filepath.Join(release, "bin", "bulkhead-scripthost"))

	// Only the editor's program gets as far as looking for the project.
	wantText(t, author.run(2, "/bin/sh", "-c", "bulkhead edit missing"), `cannot open the project "missing"`)
}
