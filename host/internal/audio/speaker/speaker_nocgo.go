//go:build !cgo

package speaker

import (
	"errors"
	"io"
)

// Serve always fails in this build.
func Serve(string, io.Reader, io.Writer) error {
	return errors.New("it was built without cgo; build it with `make build`")
}
