//go:build cgo && !linux

package render

func keepFreedMemory() {}
