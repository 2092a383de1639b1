//go:build cgo

package render

/*
#include <malloc.h>

static void keepFreedMemory(int bytes) {
#ifdef M_TOP_PAD
	mallopt(M_TOP_PAD, bytes);
	// Setting any option stops glibc from raising this one by itself.
	mallopt(M_MMAP_THRESHOLD, bytes / 2);
#endif
}
*/
import "C"

// keepFreedMemory has the C heap keep some of what is freed. A software rasteriser allocates its
// triangles afresh for each frame, and would otherwise have the kernel map and clear them each time.
func keepFreedMemory() {
	const bytes = 64 << 20
	C.keepFreedMemory(bytes)
}
