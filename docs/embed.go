// Package docs carries the guide into the editor's program. It exports nothing: a package can embed only the files of
// its own folder, and this folder cannot be an internal one.
package docs

import (
	"embed"
	"io/fs"
	_ "unsafe" // For go:linkname.
)

//go:embed *.md
var files embed.FS //nolint:unused // See guide.

// guide is called by the editor's package handbook.
//
//go:linkname guide
func guide() fs.FS { return files } //nolint:unused // The linker finds it.
