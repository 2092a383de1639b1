package sdk

import (
	"embed"
	"io/fs"
)

//go:embed *.go conformance decl geom internal item noise sdktest value wire
var source embed.FS

// Source returns the files of this package and those below it, for `bulkhead plugin new`.
// A plugin has no use for it, and a program that does not call it does not carry them.
func Source() fs.FS {
	return source
}
