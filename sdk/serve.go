package sdk

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// Serve runs the plugin until the host stops it. Call it from main, before
// writing anything to standard output, which carries the handshake.
func Serve(plugin Plugin) {
	stderr := os.Stderr
	log := slog.New(slog.NewJSONHandler(stderr, &slog.HandlerOptions{Level: slog.LevelDebug}))
	manifest := plugin.Declare()
	describe := func(control.Empty) (control.Description, error) {
		description := control.Description{Manifest: manifest, Phases: phasesOf(plugin)}
		_, description.Subscribes = plugin.(Subscriber)
		_, description.ServesFields = plugin.(FieldSource)
		return description, validate(plugin, &manifest)
	}
	configure := func(configuration control.Configuration) (control.Empty, error) {
		// go-plugin has swapped these for streams that lose a dying process's last words.
		os.Stdout, os.Stderr = stderr, stderr
		server, err := newServer(plugin, &manifest, &configuration, log)
		if err != nil {
			return control.Empty{}, err
		}
		started := make(chan error)
		go server.run(started)
		return control.Empty{}, <-started
	}
	control.Serve(control.Handle(control.MethodDescribe, describe), control.Handle(control.MethodConfigure, configure))
}

func validate(plugin Plugin, manifest *decl.Manifest) error {
	if _, answers := plugin.(Answerer); !answers && len(manifest.Functions) > 0 {
		return errors.New("the plugin declares functions but does not implement sdk.Answerer")
	}
	return manifest.Validate()
}

func phasesOf(plugin Plugin) uint32 {
	var runs [wire.PhaseCount]bool
	_, runs[wire.PhaseFields] = plugin.(FieldsPhase)
	_, runs[wire.PhaseForces] = plugin.(ForcesPhase)
	_, runs[wire.PhaseSolve] = plugin.(SolvePhase)
	_, runs[wire.PhaseView] = plugin.(ViewPhase)
	var phases uint32
	for phase := range runs {
		if runs[phase] {
			phases |= 1 << phase
		}
	}
	return phases
}

func newServer(plugin Plugin, manifest *decl.Manifest, configuration *control.Configuration, log *slog.Logger) (*server, error) {
	options, err := decl.Check(manifest.Options, configuration.Options)
	if err != nil {
		return nil, err
	}
	// Validating gives the defaults back the form that JSON took from them.
	catalog := decl.Manifest{Name: "host", Components: configuration.Components}
	if err := catalog.Validate(); err != nil {
		return nil, fmt.Errorf("the host's components: %w", err)
	}
	child, err := control.Join()
	if err != nil {
		return nil, err
	}
	world := World{table: child.World, components: map[string][]decl.Field{}}
	for _, component := range catalog.Components {
		world.components[component.Name] = component.Fields
	}
	engine := &Engine{world: world, options: options, seed: configuration.Seed, layers: configuration.Layers, log: log, uses: manifest.Uses, child: child}
	engine.meshes = meshes{desk: control.JoinDesk(), known: map[string]*Mesh{}}
	server := &server{plugin: plugin, engine: engine, functions: map[string]*decl.Function{}}
	for index := range manifest.Functions {
		server.functions[manifest.Functions[index].Name] = &manifest.Functions[index]
	}
	if watcher, watches := plugin.(Watcher); watches {
		server.follower = &follower{world: child.World, watcher: watcher, components: slices.Clone(manifest.Watches)}
		for _, component := range manifest.Components {
			server.follower.components = append(server.follower.components, component.Name)
		}
	}
	return server, nil
}
