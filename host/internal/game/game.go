// Package game plays one project: it puts the world, the plugins and the
// scripts together, and owns the frame loop.
package game

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/player"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Options say how to play a project.
type Options struct {
	// Scene replaces the project's entry scene.
	Scene string
	Seed  uint64
	// ScriptBudget replaces the project's, unless it is 0.
	ScriptBudget time.Duration
	Plugins      slots.Consent
	// PluginEnvironments holds a variable, as NAME=VALUE, that a plugin is started with, by its program's path.
	PluginEnvironments map[string]string
	// DebugPlugin names a slot whose plugin waits for a debugger each time that it starts.
	DebugPlugin string
	// RealTime says that frames follow the wall clock, so that ticks which fall
	// behind are dropped. Otherwise every tick is run, however long it takes.
	RealTime bool
	// TimeBodies has the report name the bodies that cost the most.
	TimeBodies bool
	// Sound plays the game's sounds on the sound device.
	Sound bool
	// SaveHome, if set, holds the folder of saves in place of the project.
	SaveHome *project.Project
	// Role is the game's part in a room. See [Game.Enter].
	Role protocol.Role
	// Tape records the game or replays it, unless it is nil. Spares are the plugins that a replay may swap to.
	Tape   *replay.Tape
	Spares []string
}

// Game is one project being played. One goroutine drives it.
type Game struct {
	files      *project.Project
	options    Options
	book       *logbook.Book
	meter      *timing.Meter
	world      *world.World
	catalog    *component.Catalog
	supervisor *supervisor.Supervisor
	plugins    *slots.Set
	scripts    *scripts.Director
	services   services
	models     models
	screen     *screen
	gauge      view.Gauge
	drawn      view.Counts
	player     *player.Player
	overlays   []*overlay
	tracer     *tracer
	room       Room

	interludes []func()
	// edited is what [Game.BeginPlay] has put aside.
	edited *edited
	// hosting is nil unless the next play is to be a server's.
	hosting  *Options
	lookBack lookBack

	clock clock
	// frameInput covers the present frame, and tickInput the time since the last tick.
	frameInput, tickInput protocol.Input
}

// Open starts a project's plugins, which completes the catalog of components.
// The world stays empty until Begin. When ctx ends, no frame waits for a child any longer.
func Open(ctx context.Context, files *project.Project, book *logbook.Book, options Options) (*Game, error) {
	choices, err := slots.Choose(files, options.Plugins)
	if err != nil {
		return nil, err
	}
	if options.DebugPlugin != "" && !slices.ContainsFunc(choices, func(choice slots.Choice) bool { return choice.Config.Name == options.DebugPlugin }) {
		return nil, fmt.Errorf("--debug-plugin %q is not accepted; it takes a slot that is on", options.DebugPlugin)
	}
	nodes, err := world.New()
	if err != nil {
		return nil, err
	}
	switch options.Role {
	case protocol.RoleServer:
		nodes.Reserve(protocol.LocalRows)
	case protocol.RoleClient:
		nodes.Mirror(protocol.LocalRows)
	}
	game := &Game{
		files:      files,
		options:    options,
		book:       book,
		meter:      timing.NewMeter(),
		world:      nodes,
		catalog:    component.NewCatalog(),
		supervisor: supervisor.New(ctx, nodes.Segment(), book),
		services:   openServices(files, cmp.Or(options.SaveHome, files), book),
		models:     openModels(files, book, options.RealTime && !options.Tape.Replaying()),
		room:       solo{},
		clock:      clock{tickRate: float64(files.Config.TickRate)},
	}
	game.openPlayerServices()
	game.openLoader()
	game.openGUI()
	game.openPlayer()
	game.openMotion()
	game.openProfiler()
	game.supervisor.Debugged = options.DebugPlugin
	setup := slots.Setup{World: nodes, Supervisor: game.supervisor, Book: book, Meter: game.meter, Catalog: game.catalog, Seed: options.Seed}
	setup.Models, setup.Files, setup.Environments = game.models.Library, files, options.PluginEnvironments
	game.meter.TimeBodies(options.TimeBodies)
	setup.Layers, setup.Mirrored = files.Config.Matrix, options.Role == protocol.RoleClient
	setup.Tape, setup.Spares = options.Tape, options.Spares
	if game.plugins, err = slots.Start(setup, choices); err != nil {
		game.Close()
		return nil, err
	}
	game.tapePlugins()
	return game, nil
}

// Begin loads the first scene, gives it to the plugins and starts the script processes.
func (g *Game) Begin() error {
	builder := stage.New(g.world, g.files, g.catalog)
	if err := g.openFirstScene(builder); err != nil {
		return err
	}
	g.services.gui.CatchUp()
	g.models.catchUp(g.world, true)
	g.plugins.Sync()
	g.checkWorld(atStart)
	return g.startScripts(builder)
}

func (g *Game) startScripts(builder *stage.Stage) (err error) {
	g.scripts, err = scripts.Start(scripts.Setup{
		Files:      g.files,
		World:      g.world,
		Stage:      builder,
		Plugins:    g.plugins,
		Catalog:    g.catalog,
		Supervisor: g.supervisor,
		Book:       g.book,
		Meter:      g.meter,
		Profiler:   g.services.perf,
		Budget:     cmp.Or(g.options.ScriptBudget, g.files.Config.ScriptBudget, project.DefaultScriptBudget),
		Seed:       g.options.Seed,
		Actions:    g.services.controls.Actions,
		Role:       g.options.Role,
		Services:   tapeCalls(g.Tape(), g.services.tables()),
		Tape:       g.Tape(),
	})
	if err != nil {
		return err
	}
	return g.room.Begun()
}

// endScripts gives object-style scripts their destroy, while they can still save.
func (g *Game) endScripts() {
	g.scripts.End(scripts.Moment{Frame: g.clock.frame, Time: g.clock.time, Input: &g.frameInput})
}

// openFirstScene leaves a player's world empty, since the server fills it.
func (g *Game) openFirstScene(builder *stage.Stage) error {
	if g.options.Role == protocol.RoleClient {
		return nil
	}
	loaded, err := g.firstScene()
	if err != nil {
		return err
	}
	return builder.Open(loaded)
}

func (g *Game) firstScene() (*scene.Scene, error) {
	if g.options.Scene != "" {
		return scene.LoadNamed(g.files, g.options.Scene, g.catalog)
	}
	return scene.Load(g.files, g.files.Config.EntryScene, g.catalog)
}

// Close writes the saves and ends every child. It runs no script.
func (g *Game) Close() {
	g.scripts.Close()
	g.services.close()
	g.plugins.Close()
	g.supervisor.Close()
	g.models.Close()
	g.lookBack.close()
	g.world.Close()
}
