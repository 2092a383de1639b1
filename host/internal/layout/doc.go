// Package layout holds the repository to its shape: which folders are at the
// top, what each may import, and where calls that only Linux has may be made.
// It consists of tests.
package layout
