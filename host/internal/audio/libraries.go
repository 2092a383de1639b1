package audio

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	libraryFolder = "lib"
	// alsaLibrary is shipped only as a spare, for the speaker to start where there is none. The machine's own knows
	// where that machine keeps its settings and the modules that lead to its sound server.
	alsaLibrary = "libasound.so.2"
	spareFolder = libraryFolder + "/spare"
)

// LibraryFolder returns where beside the speaker a library is shipped.
func LibraryFolder(library string) string {
	if library == alsaLibrary {
		return spareFolder
	}
	return libraryFolder
}

// LibraryPath returns the entry of the speaker's environment that has it find the libraries beside it.
// The loader's $ORIGIN stands for that folder, whose name may hold the list's separators.
func LibraryPath() string {
	folders := append([]string{"$ORIGIN/" + libraryFolder}, filepath.SplitList(os.Getenv("LD_LIBRARY_PATH"))...)
	installed := slices.ContainsFunc([]string{"/usr/lib", "/usr/lib64", "/usr/lib/*64-linux-gnu"}, func(pattern string) bool {
		found, _ := filepath.Glob(filepath.Join(pattern, alsaLibrary)) // The pattern is well formed.
		return len(found) > 0
	})
	if !installed {
		folders = append(folders, "$ORIGIN/"+spareFolder)
	}
	return "LD_LIBRARY_PATH=" + strings.Join(folders, string(filepath.ListSeparator))
}
