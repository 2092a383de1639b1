package adapter

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
)

// catchUp is how many budgets a frame may spend while a terrain is still appearing, or the camera has jumped.
const catchUp = 4

// View implements sdk.ViewPhase.
func (p *Plugin) View(step *sdk.ViewStep) {
	began := time.Now()
	nearestFirst := slices.SortedStableFunc(p.solid, func(a, b *ground) int {
		return cmp.Compare(a.nearness(a.lattice().Unapply(step.Eye), 0), b.nearness(b.lattice().Unapply(step.Eye), 0))
	})
	// One chunk a frame is meshed however long the edits took.
	first := true
	for _, seen := range nearestFirst {
		if seen.view == nil {
			seen.view = terrain.NewView(seen.field, seen, p.detail)
		}
		eye, budget := seen.lattice().Unapply(step.Eye), p.meshBudget
		if seen.view.Behind(eye) {
			budget *= catchUp
		}
		more := func() bool {
			allowed := first || time.Since(began) < budget
			first = false
			return allowed
		}
		if !seen.view.Update(eye, more) {
			step.Unfinished()
		}
	}
}

// Show implements terrain.Screen.
func (g *ground) Show(chunk terrain.Chunk, mesh *terrain.Mesh) {
	voxel := g.announced.Voxel
	for index := range mesh.Vertices {
		position := &mesh.Vertices[index].Position
		position[0], position[1], position[2] = position[0]*float32(voxel), position[1]*float32(voxel), position[2]*float32(voxel)
	}
	surface := item.Surface{Node: g.node, Origin: chunk.Origin().Scale(voxel), Palette: g.key + "palette", Vertices: mesh.Vertices, Indices: mesh.Indices}
	g.check(g.engine.Publish(g.chunkKey(chunk), &surface))
}

// Hide implements terrain.Screen.
func (g *ground) Hide(chunk terrain.Chunk) {
	g.engine.Withdraw(g.chunkKey(chunk))
}

func (g *ground) chunkKey(chunk terrain.Chunk) string {
	return fmt.Sprintf("%s%d/%d,%d,%d", g.key, chunk.Level, chunk.Key[0], chunk.Key[1], chunk.Key[2])
}

func (g *ground) closeView() {
	if g.view != nil {
		g.view.Close()
		g.view = nil
	}
}
