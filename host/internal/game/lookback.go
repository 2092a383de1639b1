package game

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
)

// lookBack is an editor's view of earlier ticks. It is of a copy, since the world itself is mapped by every child.
type lookBack struct {
	// history is nil unless one is being kept.
	history *world.History
	// past is made when it is first needed, and lasts as long as the game, so that no reader is left with unmapped memory.
	past *world.World
}

func (l *lookBack) close() {
	if l.past != nil {
		l.past.Close()
	}
}

// KeepHistory lets LookBack reach so many seconds, as far as they fit in so many bytes, until EndPlay.
func (g *Game) KeepHistory(seconds float64, bytes int) {
	g.lookBack.history = g.world.KeepHistory(int(seconds*g.clock.tickRate), bytes)
}

func (g *Game) dropHistory() {
	g.ShowPresent()
	g.world.DropHistory()
	g.lookBack.history = nil
}

// TicksBack returns how many ticks before the present the shown world is, and the most that it can be.
func (g *Game) TicksBack() (shown, most int) {
	return g.lookBack.history.Back(), g.lookBack.history.Reach()
}

// ShownWorld returns the world that is drawn, for reading. Unless the game is looking back, that is World.
func (g *Game) ShownWorld() *world.World {
	if g.looksBack() {
		return g.lookBack.past
	}
	return g.world
}

func (g *Game) looksBack() bool {
	return g.lookBack.history.Back() > 0
}

// StepBack shows the tick before the one that is shown, if TicksBack allows. No script or plugin can tell.
// Call it between frames, and then no Frame but IdleFrame until the present is shown again.
func (g *Game) StepBack() (err error) {
	shown, most := g.TicksBack()
	if shown >= most {
		return nil
	}
	if g.lookBack.past == nil {
		if g.lookBack.past, err = world.New(); err != nil {
			return err
		}
	}
	g.seek(shown + 1)
	return nil
}

// StepForward takes back one StepBack.
func (g *Game) StepForward() {
	if g.looksBack() {
		g.seek(g.lookBack.history.Back() - 1)
	}
}

// ShowPresent takes back every StepBack.
func (g *Game) ShowPresent() {
	if g.looksBack() {
		g.seek(0)
	}
}

func (g *Game) seek(ticks int) {
	g.lookBack.history.Seek(ticks, g.lookBack.past)
	if g.screen == nil {
		return
	}
	g.screen.painter.Follow(g.ShownWorld())
	if g.screen.painter.Pose = g.services.animation.Dress; ticks > 0 {
		g.screen.painter.Pose = g.dressPast
	}
}

// dressPast lends a node of the past the stance that it has now, if it is still there and has the same model.
func (g *Game) dressPast(row uint32, instance *view.Instance) {
	node := g.lookBack.past.Table().Node(row)
	modelIn := func(nodes *world.World) string {
		fields, _ := nodes.Record(node).Component(component.MeshName)
		return fields.Get("model").Text()
	}
	if g.world.Alive(node) && modelIn(g.world) == modelIn(g.lookBack.past) {
		g.services.animation.Dress(row, instance)
	}
}
