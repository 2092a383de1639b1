//go:build cgo

package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"
)

// lineLayout describes plan.LineEnd.
var lineLayout = layout{{0, 3, gl.FLOAT}, {1, 4, gl.FLOAT}}

// drawLines draws every line in one call.
func (r *Renderer) drawLines() {
	if len(r.plan.Lines) == 0 {
		return
	}
	r.brush.begin(nil, 0)
	r.brush.use(lineProgram, 0)
	r.brush.blend(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	gl.BindVertexArray(r.lines.vertexArray)
	fillBuffer(gl.ARRAY_BUFFER, r.lines.buffers[0], r.plan.Lines, gl.STREAM_DRAW)
	r.brush.drawArrays(gl.LINES, len(r.plan.Lines), 1)
	r.brush.endBlend()
}
