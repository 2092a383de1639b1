package sdktest

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

const standardTimeout = 10 * time.Second

// T is the part of *testing.T that a [Game] uses. Fatalf must not return.
type T interface {
	Helper()
	Fatalf(format string, arguments ...any)
	Cleanup(func())
}

// Slot is a plugin and its entry in project.toml.
type Slot struct {
	Name    string
	Program Program
	Options Fields
	// Records is a checkpoint to begin from, as [Game.Records] returned it.
	Records []sdk.Record
}

// Setup is the project that plugins run in. The zero Setup is an ordinary one.
type Setup struct {
	// Seed is 1 and TickRate 60 unless they are given.
	Seed     uint64
	TickRate float64
	// Layers must begin with "Default", if there are any.
	Layers []sdk.Layer
	// Components are declared beside the plugins' own. A plain Mesh and RigidBody are there unless something else declares them.
	Components []decl.Component
	// Files, Meshes and Prefabs are what plugins can read and spawn, by path or name.
	Files   fs.FS
	Meshes  map[string]*sdk.Mesh
	Prefabs map[string]Blueprint
	// Timeout is how long a plugin may take over one request. It is 10 s unless it is given.
	Timeout time.Duration
}

// Game is a world and the plugins that run over it. One goroutine at a time may use it.
type Game struct {
	t          T
	setup      Setup
	world      *world
	components []decl.Component
	// plugins is in the order given, and schedule puts each after those that it uses.
	plugins, schedule []*process
	encoder           wire.Encoder
	news              []wire.Notice
	latest            wire.Outcome
	script            script
	// loaded is set once the plugins have been shown the scene.
	loaded bool
}

// Start runs plugins over an empty world with Earth's gravity, linked to each other
// as the host would link them. They are stopped when the test ends.
func Start(t T, setup Setup, slots ...Slot) *Game {
	t.Helper()
	game, err := TryStart(t, setup, slots...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return game
}

// TryStart is Start for a test that expects it to fail, as it does with a bad option.
func TryStart(t T, setup Setup, slots ...Slot) (*Game, error) {
	setup.Seed, setup.TickRate, setup.Timeout = cmp.Or(setup.Seed, 1), cmp.Or(setup.TickRate, 60), cmp.Or(setup.Timeout, standardTimeout)
	if len(setup.Layers) == 0 {
		setup.Layers = []sdk.Layer{{Name: "Default"}}
	}
	created, err := newWorld()
	if err != nil {
		return nil, err
	}
	game := &Game{t: t, setup: setup, world: created, script: script{id: 1}}
	t.Cleanup(game.close)
	for _, slot := range slots {
		game.plugins = append(game.plugins, &process{game: game, slot: slot})
	}
	for _, stage := range []func(*process) error{(*process).launch, game.register, game.enrol, game.completeCatalog, (*process).configure, game.link} {
		for _, plugin := range game.plugins {
			if err := stage(plugin); err != nil {
				return nil, plugin.blame(err)
			}
		}
	}
	return game, nil
}

// Describe returns what a program declares, without calling its Start.
func Describe(program Program) (*decl.Manifest, error) {
	created, err := newWorld()
	if err != nil {
		return nil, err
	}
	game := &Game{setup: Setup{Timeout: standardTimeout}, world: created}
	plugin := &process{game: game, slot: Slot{Name: "described", Program: program}}
	game.plugins = []*process{plugin}
	defer game.close()
	if err := plugin.launch(); err != nil {
		return nil, plugin.explain(err)
	}
	return &plugin.description.Manifest, nil
}

func (g *Game) close() {
	for _, plugin := range g.plugins {
		plugin.close()
	}
	g.world.close()
}

func (g *Game) register(plugin *process) error {
	manifest := &plugin.description.Manifest
	for _, component := range manifest.Components {
		if g.component(component.Name) != nil {
			return fmt.Errorf("it declares the component %s, and so does another plugin", component.Name)
		}
		g.components = append(g.components, component)
		g.world.watched[component.Name] = true
	}
	for _, name := range manifest.Watches {
		g.world.watched[name] = true
	}
	return nil
}

func (g *Game) completeCatalog(*process) error {
	for _, component := range slices.Concat(g.setup.Components, plainComponents()) {
		if g.component(component.Name) == nil {
			g.components = append(g.components, component)
		}
	}
	return nil
}

func (g *Game) component(name string) *decl.Component {
	if index := slices.IndexFunc(g.components, func(held decl.Component) bool { return held.Name == name }); index >= 0 {
		return &g.components[index]
	}
	return nil
}

// plainComponents are enough of the engine's own for a plugin that only reads them.
func plainComponents() []decl.Component {
	number := func(name string, standard float64) decl.Field {
		return decl.Field{Name: name, Type: decl.Number(), Default: value.Number(standard)}
	}
	choice := func(name string, names ...string) decl.Field {
		return decl.Field{Name: name, Type: decl.Enum(names...), Default: value.String(names[0])}
	}
	flag := func(name string, standard bool) decl.Field {
		return decl.Field{Name: name, Type: decl.Bool(), Default: value.Bool(standard)}
	}
	model := decl.Field{Name: "model", Type: decl.Path(), Optional: true}
	return []decl.Component{
		{Name: "Mesh", Fields: []decl.Field{choice("primitive", "box", "sphere", "capsule", "cylinder", "plane"), model}},
		{Name: bodyComponent, Fields: []decl.Field{
			choice("mode", "dynamic", "kinematic", "static"), choice("shape", "box", "sphere", "capsule", "hull", "mesh"), model,
			{Name: "halfExtents", Type: decl.Vector(), Default: value.Vector(geom.V(0.5, 0.5, 0.5))},
			number("radius", 0.5), number("height", 2), number("mass", 1), number("friction", 0.3), number("restitution", 0),
			number("linearDamping", 0), number("angularDamping", 0.05),
			flag("gravity", true), flag("canSleep", true), flag("trigger", false), flag("assembly", false), flag("anchored", false),
		}},
	}
}

func (p *process) uses(other *process) bool {
	readsFields := p.description.Subscribes && other.description.ServesFields && p != other
	return readsFields || slices.Contains(p.description.Manifest.Uses, other.slot.Name)
}

// enrol schedules a plugin after those that it uses.
func (g *Game) enrol(plugin *process) error {
	return g.enrolBelow(plugin, nil)
}

func (g *Game) enrolBelow(plugin *process, users []*process) error {
	if slices.Contains(users, plugin) {
		return fmt.Errorf("the slot %s uses itself, directly or through others", plugin.slot.Name)
	}
	for _, used := range g.plugins {
		if plugin.uses(used) {
			if err := g.enrolBelow(used, append(users, plugin)); err != nil {
				return err
			}
		}
	}
	if !slices.Contains(g.schedule, plugin) {
		g.schedule = append(g.schedule, plugin)
	}
	return nil
}

func (g *Game) link(user *process) error {
	for _, used := range g.plugins {
		if err := connect(user, used); err != nil {
			return err
		}
	}
	return nil
}

func connect(user, used *process) error {
	if !user.uses(used) {
		return nil
	}
	pair, err := shm.NewPair(user.slot.Name + "-" + used.slot.Name)
	if err != nil {
		return err
	}
	defer pair.Close()
	if err := used.attach(pair.Far, ""); err != nil {
		return err
	}
	return user.attach(pair.Near, used.slot.Name)
}

// relay tells the subscribers what has been published.
func (g *Game) relay() {
	g.t.Helper()
	news := g.news
	g.news = nil
	for _, plugin := range g.plugins {
		g.must(plugin.blame(plugin.deliver(news)))
	}
}

func (p *process) deliver(notices []wire.Notice) error {
	notices = slices.DeleteFunc(slices.Clone(notices), func(notice wire.Notice) bool { return notice.Slot == p.slot.Name })
	if !p.description.Subscribes || len(notices) == 0 {
		return nil
	}
	p.wake()
	return p.tell(wire.EncodeNotices(&p.game.encoder, wire.KindDeliver, notices))
}

// shared returns what the plugin has published for other plugins.
func (p *process) shared() (notices []wire.Notice) {
	for _, key := range slices.Sorted(maps.Keys(p.items)) {
		if p.shares(key) {
			notices = append(notices, wire.Notice{Slot: p.slot.Name, Key: key, Data: p.items[key]})
		}
	}
	return notices
}

func (g *Game) plugin(slot string) *process {
	g.t.Helper()
	index := slices.IndexFunc(g.plugins, func(plugin *process) bool { return plugin.slot.Name == slot })
	if index < 0 {
		g.t.Fatalf("the game has no slot %q", slot)
	}
	return g.plugins[index]
}

// Manifest returns what the plugin in a slot declared.
func (g *Game) Manifest(slot string) *decl.Manifest {
	g.t.Helper()
	return &g.plugin(slot).description.Manifest
}

// Log returns what the plugin in a slot has logged since it last started, a JSON object a line.
// That of a [Binary] may lag behind its answers.
func (g *Game) Log(slot string) string {
	g.t.Helper()
	return g.plugin(slot).stderr.String()
}

func (g *Game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatalf("%v", err)
	}
}
