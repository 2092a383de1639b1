package game

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// edited is the world and the plugins as they were before play.
type edited struct {
	world   world.Image
	plugins []checkpoint.State
	options Options
}

// emptyHouse is the plugins' audience while there are no scripts.
type emptyHouse struct {
	stage *stage.Stage
}

func (emptyHouse) Signal(*wire.Edit) {}
func (emptyHouse) Redeclared(string) {}

func (h emptyHouse) Make(edit *wire.Edit) (world.Node, error) {
	prefab, err := slots.PrefabOf(h.stage, edit)
	if err != nil {
		return world.Node{}, err
	}
	return h.stage.Spawn(prefab, edit.Parent, value.Value{})
}

// BeginEditing takes the place of Begin for an editor, which fills the world itself.
// No script runs and nothing is simulated but between BeginPlay and EndPlay.
func (g *Game) BeginEditing() {
	g.plugins.Audience = emptyHouse{stage.New(g.world, g.files, g.catalog)}
}

// ShowEdits has the plugins catch up with what an editor has done to the world.
func (g *Game) ShowEdits() {
	g.ShowMoves(nil)
}

// ShowMoves is ShowEdits for a gesture that goes on moving some nodes and changes nothing else,
// so that a picture need not look at the rest again. ShowEdits ends it.
func (g *Game) ShowMoves(moving []world.Node) {
	if g.screen != nil {
		g.screen.painter.Hold(moving)
	}
	g.world.ElectCamera()
	g.plugins.Sync()
}

// IdleFrame is a frame in which no game time passes, for a game that is being edited or is held still.
// The plugins are looked after, and the world is drawn.
func (g *Game) IdleFrame(seconds float64) {
	g.services.perf.BeginFrame()
	g.meter.BeginFrame()
	g.world.BeginFrame()
	if g.screen != nil {
		g.screen.takeInput(&g.frameInput)
	}
	g.plugins.Revive()
	if g.scripts == nil {
		g.plugins.Idle()
	}
	g.services.audio.SetGamePaused(true)
	g.playSounds(seconds)
	g.services.animation.CatchUp()
	g.services.gui.CatchUp()
	g.models.catchUp(g.world, !g.options.RealTime)
	if g.screen != nil {
		g.Draw(seconds)
	}
	g.interlude()
	g.meter.EndFrame()
	g.services.perf.EndFrame(perf.Step{Frame: g.clock.frame, TickSeconds: 1 / g.clock.tickRate})
}

// Options returns what the game is playing with.
func (g *Game) Options() Options {
	return g.options
}

// HostNextPlay has the next BeginPlay take a server's options. EndPlay takes the game out of the room that it has entered.
func (g *Game) HostNextPlay(options Options) {
	g.hosting = &options
}

func (g *Game) leaveRoom() {
	g.options, g.room = g.edited.options, solo{}
	g.plugins.ForgetObservers()
	g.world.Unreserve()
}

// BeginPlay puts the edited world aside and begins a scene as Begin would: in new processes, from the
// first frame. The scene's nodes have consecutive rows, in order. After an error the game is being edited still.
func (g *Game) BeginPlay(loaded *scene.Scene) (err error) {
	g.edited = &edited{plugins: g.plugins.States(), world: g.world.Image(), options: g.options}
	if g.hosting != nil {
		g.options, g.hosting = *g.hosting, nil
		g.world.Reserve(protocol.LocalRows)
	}
	builder := stage.New(g.world, g.files, g.catalog)
	g.startOver(nil, func() {
		g.world.Restore(&world.Image{Generations: []uint32{0}})
		err = builder.Open(loaded)
	})
	if err == nil {
		err = g.startScripts(builder)
	}
	if err != nil {
		g.EndPlay()
	}
	return err
}

// AbandonPlay has no script run again before EndPlay. It may be called while a child is late.
func (g *Game) AbandonPlay() {
	if g.scripts != nil {
		g.scripts.Abandon()
	}
}

// Farewell tells the scripts that play is ending, and ends their processes.
func (g *Game) Farewell() {
	if g.scripts != nil {
		g.endScripts()
		g.scripts.Dismiss()
		g.scripts = nil
	}
	g.BeginEditing()
}

// EndPlay puts the world and every plugin back as BeginPlay found them. Call it between frames.
func (g *Game) EndPlay() {
	g.dropHistory()
	g.Farewell()
	g.leaveRoom()
	g.startOver(g.edited.plugins, func() { g.world.Restore(&g.edited.world) })
	g.edited = nil
}

// startOver replaces the world, the plugins' states, and all that scripts can have left in the host.
func (g *Game) startOver(states []checkpoint.State, fillWorld func()) {
	g.services.saves.Close()
	g.services.audio.Close()
	g.services.saves = openSaves(g.files, g.book)
	shown := g.services.app
	*shown = app.App{Window: g.files.Config.Window, RefreshHz: shown.RefreshHz, Shown: shown.Shown}
	g.openPlayerServices()
	g.services.assets.Loader.Sounds = g.services.audio
	g.openGUI()
	g.openPlayer()
	g.clock, g.tickInput = clock{tickRate: g.clock.tickRate}, protocol.Input{}
	g.book.SetFrame(0)
	g.plugins.Reset(states, func() (sameScenery bool) {
		before := g.scenery()
		fillWorld()
		g.services.gui.CatchUp()
		g.models.catchUp(g.world, true)
		g.resetMotion()
		for node, name := range before {
			if !g.world.Alive(node) || g.world.Record(node).Name != name {
				return false
			}
		}
		return true
	})
}

// scenery names the nodes that plugins may have drawn things on.
func (g *Game) scenery() map[world.Node]string {
	names := map[world.Node]string{}
	for node := range g.world.Subtree(world.Node{}) {
		if g.world.Table().Identity[node.Index].Flags&(table.FlagWatched|table.FlagBody) == table.FlagWatched {
			names[node] = g.world.Record(node).Name
		}
	}
	return names
}
