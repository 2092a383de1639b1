package autosave

import (
	"crypto/sha256"
	"fmt"
)

// BaseOf returns a [Work.Base] for a file's text.
func BaseOf(text []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(text))
}
