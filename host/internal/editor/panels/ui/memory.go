package ui

import "C"

// copyToC returns a copy from malloc, which is also ImGui's allocator.
func copyToC(data []byte) uintptr {
	return uintptr(C.CBytes(data))
}
