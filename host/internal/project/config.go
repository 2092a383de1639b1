package project

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// Format is the newest version of project.toml that this build reads.
const Format = 1

// DefaultScriptBudget is the CPU time of a pass in solo play when the project sets none.
const DefaultScriptBudget = 2 * time.Second

// The values of script_style.
const (
	StyleNode   = "node"
	StyleObject = "object"
)

// The values of script_vec3.
const (
	Vec3Exact = "exact"
	Vec3Fast  = "fast"
)

// Config is project.toml, checked, with defaults in place of what it leaves out.
type Config struct {
	Name string
	// EntryScene is a clean path in the project.
	EntryScene string
	Format     int
	// TickRate is fixed ticks a second.
	TickRate    int
	ScriptStyle string
	ScriptVec3  string
	// ScriptBudget is the CPU time of one pass, or 0 if it was not given: the
	// default depends on the command. See [DefaultScriptBudget].
	ScriptBudget   time.Duration
	ScriptMemoryMB int
	// Slots are the built-in slots that the file leaves out, then its own in
	// its order. Those that are switched off are included.
	Slots []Slot
	// Groups are [MainGroup], then the file's in its order.
	Groups []ScriptGroup
	// Layers are the names that a node's layer may have, beside "Default".
	Layers []string
	// Matrix is every layer, "Default" first, with those that it passes through.
	Matrix []control.Layer
	// Actions are the named controls, the built-in ones included.
	Actions []protocol.Action
	Window  Window
	Audio   Audio

	Multiplayer Multiplayer
}

func budgetType() decl.Type { return decl.Number().Within(1, 3_600_000).In("ms") }

func memoryType() decl.Type { return decl.Integer().Within(1, 1<<20).In("MB") }

func configFields() []decl.Field {
	return []decl.Field{
		{Name: "name", Type: decl.String()},
		{Name: "entry_scene", Type: decl.Path()},
		{Name: "format", Type: decl.Integer().Within(1, Format), Default: value.Number(1)},
		{Name: "tick_rate", Type: decl.Integer().Within(1, 1000).In("Hz"), Default: value.Number(60)},
		{Name: "script_style", Type: decl.Enum(StyleNode, StyleObject), Default: value.String(StyleNode)},
		{Name: "script_vec3", Type: decl.Enum(Vec3Exact, Vec3Fast), Default: value.String(Vec3Exact)},
		{Name: "script_budget_ms", Type: budgetType(), Optional: true},
		{Name: "script_memory_mb", Type: memoryType(), Default: value.Number(512)},
		{Name: "layers", Type: decl.ListOf(decl.String()), Optional: true},
		{Name: "pass_through", Type: decl.ListOf(decl.ListOf(decl.String())), Optional: true},
		{Name: "input", Type: decl.Data(), Default: value.Table()},
		{Name: "window", Type: windowType(), Optional: true},
		{Name: "audio", Type: audioType(), Optional: true},
		{Name: "multiplayer", Type: multiplayerType(), Optional: true},
		{Name: "plugins", Type: decl.Data(), Default: value.Table()},
		{Name: "script_group", Type: decl.ListOf(decl.TableOf(groupFields()...)), Optional: true},
	}
}

func readConfig(source *document) (Config, error) {
	given, err := source.parse()
	if err != nil {
		return Config{}, err
	}
	if err := CheckFormat(given.Get("format"), Format); err != nil {
		return Config{}, source.refuse(keyPath{"format"}, "%v", err)
	}
	if count := len(given.Get("script_group").Items()); count > maxGroups {
		return Config{}, source.refuse(keyPath{"script_group"}, "%d script groups are over the limit of %d", count, maxGroups)
	}
	values, err := source.check(nil, configFields(), given)
	if err != nil {
		return Config{}, err
	}
	config := Config{
		Name:           values.Get("name").Text(),
		Format:         values.Get("format").Int(),
		TickRate:       values.Get("tick_rate").Int(),
		ScriptStyle:    values.Get("script_style").Text(),
		ScriptVec3:     values.Get("script_vec3").Text(),
		ScriptBudget:   milliseconds(values.Get("script_budget_ms")),
		ScriptMemoryMB: values.Get("script_memory_mb").Int(),
	}
	config.Window, config.Audio = readWindow(values.Table("window"), config.Name), readAudio(values.Table("audio"))
	if config.EntryScene, err = CleanPath(values.Get("entry_scene").Text()); err != nil {
		return Config{}, source.refuse(keyPath{"entry_scene"}, "`entry_scene`: %v", err)
	}
	if config.Layers, err = readLayers(source, values.Get("layers")); err != nil {
		return Config{}, err
	}
	if config.Matrix, err = readMatrix(source, config.Layers, values.Get("pass_through")); err != nil {
		return Config{}, err
	}
	if config.Actions, err = readActions(source, values.Get("input")); err != nil {
		return Config{}, err
	}
	if config.Multiplayer, err = readMultiplayer(source, values.Table("multiplayer")); err != nil {
		return Config{}, err
	}
	if config.Slots, err = readSlots(source, values.Get("plugins")); err != nil {
		return Config{}, err
	}
	config.Groups, err = readGroups(source, values.Tables("script_group"), &config)
	return config, err
}

func milliseconds(count value.Value) time.Duration {
	return time.Duration(count.Number() * float64(time.Millisecond))
}
