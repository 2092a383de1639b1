//go:build !amd64

package kernel

// Fastest returns the fastest passes that this CPU can run.
func Fastest() Set {
	return Portable()
}
