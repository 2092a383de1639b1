// Package docs carries the guide into the editor's program. It is no part of Bulkhead's Go API and may change at any
// time. It is not internal only because a package can embed just the files of its own folder.
package docs

import (
	"embed"
	"io/fs"
)

//go:embed *.md
var files embed.FS

// Guide returns the guide's pages.
func Guide() fs.FS { return files }
