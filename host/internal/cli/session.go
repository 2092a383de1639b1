package cli

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/export"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

// projectFlags belong to every command that opens a project with its plugins.
type projectFlags struct {
	Project      string   `arg:"" default:"." help:"A folder that holds project.toml, or a TOML file."`
	Plugin       []string `placeholder:"SLOT=PLUGIN" sep:"none" help:"Fill a slot with another plugin. May be repeated."`
	AllowPlugins bool     `help:"Run the plugins that the project names by path. They are native code, with all your rights."`

	// exported is nil but in an exported game's launcher, whose saves are the player's and not the project's.
	exported *export.Game
}

// open runs use with the project's plugins started and its world still empty.
func (f *projectFlags) open(c *console, options game.Options, use func(*game.Game) error) error {
	return withProject(f.Project, func(files *project.Project) error { return f.openGame(c, files, options, use) })
}

// withProject runs use while the project at a path is open.
func withProject(path string, use func(*project.Project) error) error {
	files, err := project.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = files.Close() }()
	return use(files)
}

func (f *projectFlags) openGame(c *console, files *project.Project, options game.Options, use func(*game.Game) error) error {
	options.Plugins = slots.Consent{Overrides: f.Plugin, AllowPaths: f.AllowPlugins, Permit: c.permit(files), EverySlot: options.Plugins.EverySlot}
	if f.exported != nil {
		home, err := export.OpenSaveHome(files)
		if err != nil {
			return err
		}
		defer func() { _ = home.Close() }()
		options.SaveHome, options.PluginEnvironments = home, f.exported.Environments
	}
	opened, err := game.Open(c.ctx, files, c.book, options)
	if err != nil {
		return err
	}
	defer opened.Close()
	return use(opened)
}

// startFlags belong to every command that plays or edits a project.
type startFlags struct {
	projectFlags
	Scene          string   `help:"Start in this scene: a name in scenes/, or a path."`
	Seed           *uint64  `help:"Seed all randomness. The default is 1, or under play, edit and serve a new seed each time."`
	DebugPlugin    string   `placeholder:"SLOT" help:"Have that slot's plugin wait for a debugger to attach before it starts."`
	ScriptBudgetMs *float64 `placeholder:"MS" help:"The CPU time of one pass of scripts, in place of script_budget_ms."`
}

// gameFlags belong to every command that plays a project.
type gameFlags struct {
	startFlags
	replayFlags
	Trace   string `placeholder:"FILE" help:"Write what each process does, and when, as a trace that Perfetto opens."`
	Profile string `placeholder:"FILE" help:"Sample the lines of Lua, which slows it, and write them in pprof's format."`

	// served is nil unless the game is the server of a room.
	served *server.Server
}

// start is open, with the flags in the game's options.
func (f *startFlags) start(c *console, options game.Options, use func(*game.Game) error) error {
	if err := f.apply(&options); err != nil {
		return err
	}
	return f.open(c, options, use)
}

func (f *startFlags) apply(options *game.Options) error {
	options.Scene, options.DebugPlugin = f.Scene, f.DebugPlugin
	if f.Seed != nil {
		options.Seed = *f.Seed
	}
	if f.ScriptBudgetMs != nil {
		if err := checkFlag("--script-budget-ms", *f.ScriptBudgetMs, decl.Number().Within(1, 3_600_000)); err != nil {
			return err
		}
		options.ScriptBudget = time.Duration(*f.ScriptBudgetMs * float64(time.Millisecond))
	}
	return nil
}

// play runs use with the project's first scene loaded.
func (f *gameFlags) play(c *console, options game.Options, use func(*game.Game) error) error {
	if err := f.apply(&options); err != nil {
		return err
	}
	return withProject(f.Project, func(files *project.Project) error {
		return f.openTaped(c, files, options, func(opened *game.Game) error {
			return f.begin(c, opened, func() error { return use(opened) })
		})
	})
}

// begin loads the first scene of an open game, and runs use.
func (f *gameFlags) begin(c *console, opened *game.Game, use func() error) error {
	if err := opened.Begin(); err != nil {
		return err
	}
	defer openControl(c, opened, f.served)()
	return traced(f.Trace, opened, func() error { return profiled(f.Profile, opened, use) })
}

// fixedSeed makes two headless runs of a project give the same world.
const fixedSeed = 1
