package game

import (
	"errors"

	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
)

// Snapshot copies the world and every plugin's state. Call it after Begin or BeginEditing, between frames.
// Its cost follows the number of nodes and records, not their size.
func (g *Game) Snapshot() *snapshot.Snapshot {
	taken := &snapshot.Snapshot{
		Played:  g.clock.time > 0 || g.world.Table().Tick > 0,
		Time:    g.clock.time,
		Owed:    g.clock.owed,
		Plugins: g.plugins.States(),
		World:   g.world.Image(),
	}
	if g.scripts != nil {
		taken.Scene, taken.Scripts = g.scripts.Stage.Current(), g.scripts.Records()
	}
	return taken
}

// Restore puts the game back to a snapshot, from this game or another of the project. Call it after
// Begin, between frames. Every child is replaced, and scripts start again in the next frame: as after
// a restart, or for the first time if the snapshot was not yet played. After an error nothing has changed.
func (g *Game) Restore(saved *snapshot.Snapshot) error {
	if g.scripts == nil {
		return errors.New("a snapshot can be restored only into a game that is being played")
	}
	image, err := saved.Fit(g.catalog)
	if err != nil {
		return err
	}
	if err := g.world.Accepts(image); err != nil {
		return err
	}
	return g.plugins.Restore(saved.Plugins, func() (sameScenery bool) {
		sameScenery = g.scripts.Stage.Current().Name == saved.Scene.Name
		g.world.Restore(image)
		g.scripts.Stage.Resume(saved.Scene)
		g.scripts.Resume(&saved.Scripts, saved.Played)
		g.clock.time, g.clock.owed = saved.Time, saved.Owed
		g.models.catchUp(g.world, true)
		g.resetMotion()
		g.noteRestore(saved)
		return sameScenery
	})
}

// BetweenFrames has a function called after every frame, when it may use the game in any way but to play one.
func (g *Game) BetweenFrames(work func()) {
	g.interludes = append(g.interludes, work)
}

// interlude ends a frame.
func (g *Game) interlude() {
	g.services.saves.Worlds().CarryOut(g.Snapshot, g.Restore)
	for _, work := range g.interludes {
		work()
	}
	g.repeatInterlude()
	g.Tape().EndFrame()
}
