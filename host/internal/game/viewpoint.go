package game

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/picture"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// LookThrough has later pictures drawn through a camera that is not the scene's, or for nil through
// the scene's again. The plugins then publish for where that camera is. Before Show it does nothing.
func (g *Game) LookThrough(camera *view.Camera) {
	if g.screen != nil {
		g.screen.painter.Viewpoint = camera
	}
}

// PictureRevision changes whenever a node is edited, a plugin publishes or a file loads. While it
// stands still and no time passes, pictures through the same camera are the same.
func (g *Game) PictureRevision() uint64 {
	return g.world.Table().LogHead.Load() + g.world.Revision() + g.plugins.Board().Revision() + g.models.Revision()
}

// Held says which instances of the latest picture a gesture moves. It needs Show.
func (g *Game) Held() picture.Hold {
	return g.screen.painter.Held()
}

// Models returns the models that the game has loaded.
func (g *Game) Models() *model.Library {
	return g.models.Library
}
