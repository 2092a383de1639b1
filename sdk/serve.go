package sdk

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync/atomic"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// Serve runs the plugin until the host stops it. Call it from main, before
// writing anything to standard output, which carries the handshake.
func Serve(plugin Plugin) {
	stderr := os.Stderr
	plugin, place, alone := berthOf(plugin)
	log := slog.New(slog.NewJSONHandler(place.Stderr, &slog.HandlerOptions{Level: slog.LevelDebug}))
	manifest, systems := declare(plugin)
	describe := func(control.Empty) (control.Description, error) {
		description := control.Description{Manifest: manifest, Phases: phasesOf(plugin) | systems.phases()}
		_, description.Subscribes = plugin.(Subscriber)
		_, description.Rehearses = plugin.(Rehearser)
		_, description.ServesFields = plugin.(FieldSource)
		if keeper, keeps := plugin.(Checkpointer); keeps {
			if description.Format = keeper.CheckpointFormat(); description.Format.Name == "" || description.Format.Version < 1 {
				return description, errors.New("the plugin's CheckpointFormat needs a Name, and a Version of at least 1")
			}
		}
		return description, errors.Join(validate(plugin, &manifest), systems.validate())
	}
	configure := func(configuration control.Configuration) (control.Empty, error) {
		if alone {
			// go-plugin has swapped these for streams that lose a dying process's last words.
			os.Stdout, os.Stderr = stderr, stderr
			place.Files = control.Inherited(true)
		}
		server, err := newServer(plugin, &manifest, systems, &configuration, log, place.Files)
		if err != nil {
			return control.Empty{}, err
		}
		started := make(chan error, 1)
		if alone {
			server.exit = os.Exit
			go server.run(started)
		} else {
			server.exit = func(int) {}
			go server.runAsGuest(place, started)
		}
		return control.Empty{}, <-started
	}
	place.Serve(control.Handle(control.MethodDescribe, describe), control.Handle(control.MethodConfigure, configure))
}

func validate(plugin Plugin, manifest *decl.Manifest) error {
	if _, answers := plugin.(Answerer); !answers && len(manifest.Functions) > 0 {
		return errors.New("the plugin declares functions but does not implement sdk.Answerer")
	}
	if _, has := plugin.(interface{ NodeChanged(Node, Change) }); has && !implements[Watcher](plugin) {
		return errors.New("the plugin has NodeChanged, but needs NodeRemoved too to be an sdk.Watcher")
	}
	if _, has := plugin.(interface{ Checkpoint(*Changes) }); has && !implements[Checkpointer](plugin) {
		return errors.New("the plugin has Checkpoint, but needs CheckpointFormat and Restore too to be an sdk.Checkpointer")
	}
	return manifest.Validate()
}

func implements[Interface any](plugin Plugin) bool {
	_, does := plugin.(Interface)
	return does
}

func phasesOf(plugin Plugin) uint32 {
	var runs [wire.PhaseCount]bool
	_, runs[wire.PhaseFields] = plugin.(FieldsPhase)
	_, runs[wire.PhaseForces] = plugin.(ForcesPhase)
	_, runs[wire.PhaseSolve] = plugin.(SolvePhase)
	_, runs[wire.PhaseView] = plugin.(ViewPhase)
	_, runs[wire.PhaseArrange] = plugin.(ArrangePhase)
	var phases uint32
	for phase := range runs {
		if runs[phase] {
			phases |= 1 << phase
		}
	}
	return phases
}

func newServer(plugin Plugin, manifest *decl.Manifest, systems systems, configuration *control.Configuration, log *slog.Logger, files []*os.File) (*server, error) {
	options, err := decl.Check(manifest.Options, configuration.Options)
	if err != nil {
		return nil, err
	}
	// Validating gives the defaults back the form that JSON took from them.
	catalog := decl.Manifest{Name: "host", Components: configuration.Components}
	if err := catalog.Validate(); err != nil {
		return nil, fmt.Errorf("the host's components: %w", err)
	}
	child, err := control.JoinFiles(files)
	if err != nil {
		return nil, err
	}
	world := World{table: child.World, components: map[string][]decl.Field{}, latest: new(atomic.Pointer[decoded]), directory: &directory{}}
	for _, component := range catalog.Components {
		world.components[component.Name] = component.Fields
	}
	engine := &Engine{world: world, options: options, seed: configuration.Seed, layers: configuration.Layers, log: log, uses: manifest.Uses, child: child}
	engine.meshes = meshes{desk: control.NewDesk(files[len(files)-1]), known: map[string]*Mesh{}}
	server := &server{plugin: plugin, manifest: manifest, engine: engine, systems: systems, functions: map[string]*decl.Function{}}
	for index := range manifest.Functions {
		server.functions[manifest.Functions[index].Name] = &manifest.Functions[index]
	}
	for _, system := range systems {
		system.follow(child.World)
	}
	if watcher, watches := plugin.(Watcher); watches {
		if len(manifest.Lacks) > 0 {
			watcher = &lackWatcher{watcher, engine, manifest, map[string]bool{}}
		}
		server.follower = &follower{world: child.World, watcher: watcher, components: slices.Clone(manifest.Watches)}
		for _, component := range manifest.Components[:len(manifest.Components)-len(systems)] {
			server.follower.components = append(server.follower.components, component.Name)
		}
	}
	return server, nil
}
