//go:build cgo

package render

import (
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// pen makes every draw call, so that each program's first can be timed: drivers leave much of the building until then.
type pen struct {
	chores *chores
	// current is nil when anything else may have set a program.
	current *program
}

// drawArrays draws copies of the bound vertex array's first vertices.
func (p *pen) drawArrays(mode uint32, vertices, copies int) {
	if p.current.undrawn != "" {
		defer p.noteFirstDraw(time.Now())
	}
	gl.DrawArraysInstanced(mode, 0, int32(vertices), int32(copies))
}

// drawTriangles draws copies of the bound vertex array's first indices.
func (p *pen) drawTriangles(indices, copies int) {
	if p.current.undrawn != "" {
		defer p.noteFirstDraw(time.Now())
	}
	gl.DrawElementsInstanced(gl.TRIANGLES, int32(indices), gl.UNSIGNED_INT, nil, int32(copies))
}

func (p *pen) noteFirstDraw(began time.Time) {
	p.chores.note(p.current.undrawn, view.ChorePipeline, began)
	p.current.undrawn = ""
}
