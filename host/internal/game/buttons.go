package game

import "github.com/bulkhead-engine/bulkhead/host/internal/world"

// PressButton has the next frame call a global function of one of a node's scripts. It does nothing unless scripts are running.
func (g *Game) PressButton(node world.Node, script, function string) {
	if g.scripts != nil && g.world.Alive(node) {
		g.scripts.PressButton(node, script, function)
	}
}
