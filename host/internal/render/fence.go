//go:build cgo

package render

import (
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// longestAwait keeps a GPU that has hung from holding the frame for ever.
const longestAwait = time.Second

// Await waits until the GPU has finished what it has been given. With overlap, it waits only
// for what it had at the call before, so that the CPU prepares a frame while the GPU draws one.
func (r *Renderer) Await(overlap bool) {
	awaited := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	if overlap {
		awaited, r.fence = r.fence, awaited
	}
	if awaited != 0 {
		gl.ClientWaitSync(awaited, gl.SYNC_FLUSH_COMMANDS_BIT, uint64(longestAwait))
		gl.DeleteSync(awaited)
	}
}
