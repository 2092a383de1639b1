package project

import (
	"slices"
	"strconv"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// MainGroup runs the scripts that no other group claims.
const MainGroup = "main"

// maxGroups bounds the processes that a project can start for its scripts.
const maxGroups = 64

// maxWorkers bounds the processes of one group.
const maxWorkers = 32

// ScriptGroup is a set of scripts that share one process and its limits.
type ScriptGroup struct {
	Name string
	// Scripts are globs over clean paths. [MainGroup] has none.
	Scripts []string
	// Budget is the CPU time of one pass, or 0 for the project's.
	Budget time.Duration
	// MemoryMB is the group's own limit, or else the project's.
	MemoryMB int
	// MaxNodes bounds the live nodes that the group has spawned. It is
	// [Unlimited] if it was not given.
	MaxNodes int
	// Allow is all that the group may change beyond its own nodes. It is nil if
	// it was not given, which allows everything; an empty list allows nothing.
	Allow []string
	// Autoload runs each of the group's scripts once, on a node of its own.
	Autoload bool
	// Workers is how many processes share the group's instances, which then see
	// nothing of each other. It is 0 if it was not given.
	Workers int
}

// Unlimited is the [ScriptGroup.MaxNodes] that no count reaches.
const Unlimited = 1<<31 - 1

// Allows reports whether the group may change "world", "spawn", "scene",
// "save", "net" or the slot of that name.
func (g *ScriptGroup) Allows(what string) bool {
	return g.Allow == nil || slices.Contains(g.Allow, what)
}

// GroupOf returns the index in Groups of the first group that claims a clean
// script path. That is 0, for [MainGroup], if none does.
func (c *Config) GroupOf(scriptPath string) int {
	for index := range c.Groups {
		for _, glob := range c.Groups[index].Scripts {
			if doublestar.MatchUnvalidated(glob, scriptPath) {
				return index
			}
		}
	}
	return 0
}

func groupFields() []decl.Field {
	return []decl.Field{
		{Name: "name", Type: decl.String()},
		{Name: "scripts", Type: decl.ListOf(decl.Path())},
		{Name: "budget_ms", Type: budgetType(), Optional: true},
		{Name: "memory_mb", Type: memoryType(), Optional: true},
		{Name: "max_nodes", Type: decl.Integer().Within(0, Unlimited), Default: value.Number(Unlimited)},
		{Name: "allow", Type: decl.ListOf(decl.String()), Optional: true},
		{Name: "autoload", Type: decl.Bool(), Default: value.Bool(false)},
		{Name: "workers", Type: decl.Integer().Within(1, maxWorkers), Optional: true},
	}
}

func readGroups(source *document, tables []decl.Values, config *Config) ([]ScriptGroup, error) {
	groups := []ScriptGroup{{Name: MainGroup, MemoryMB: config.ScriptMemoryMB, MaxNodes: Unlimited}}
	processes := 0
	for index, values := range tables {
		at := keyPath{"script_group", strconv.Itoa(index)}
		group, err := readGroup(source, at, values, config)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(groups, func(other ScriptGroup) bool { return other.Name == group.Name }) {
			return nil, source.refuse(at.to("name"), "`name = %q` is taken; each group needs a name of its own, and %q is for the scripts that no group claims", group.Name, MainGroup)
		}
		if processes += max(group.Workers, 1); processes > maxGroups {
			return nil, source.refuse(at.to("name"), "the script group %s brings the groups and their `workers` to %d processes, over the limit of %d", group.Name, processes, maxGroups)
		}
		groups = append(groups, group)
	}
	return groups, nil
}

func readGroup(source *document, at keyPath, values decl.Values, config *Config) (ScriptGroup, error) {
	group := ScriptGroup{
		Name:     values.Get("name").Text(),
		Budget:   milliseconds(values.Get("budget_ms")),
		MemoryMB: config.ScriptMemoryMB,
		MaxNodes: values.Get("max_nodes").Int(),
		Autoload: values.Get("autoload").Bool(),
		Workers:  values.Get("workers").Int(),
	}
	if !processName.MatchString(group.Name) {
		return group, source.refuse(at.to("name"), "`name = %s` is not accepted; it takes %s", values.Get("name"), processNameRule)
	}
	if values.Has("memory_mb") {
		group.MemoryMB = values.Get("memory_mb").Int()
	}
	for _, typed := range values.Get("scripts").Items() {
		glob, err := CleanPath(typed.Text())
		if err != nil {
			return group, source.refuse(at.to("scripts"), "`scripts`: %v", err)
		}
		if !doublestar.ValidatePattern(glob) {
			return group, source.refuse(at.to("scripts"), "`scripts = %s` is not a valid glob; it takes a path with *, **, ?, [a-z] or {a,b} in it", typed)
		}
		group.Scripts = append(group.Scripts, glob)
	}
	if values.Has("allow") {
		group.Allow = []string{}
	}
	right := decl.Enum(rightNames(config.Slots)...)
	for _, name := range values.Get("allow").Items() {
		if _, err := right.Check("allow", name); err != nil {
			return group, source.refuse(at.to("allow"), "%v", err)
		}
		group.Allow = append(group.Allow, name.Text())
	}
	return group, nil
}

// rightNames returns what `allow` can list.
func rightNames(slots []Slot) []string {
	names := []string{"world", "spawn", "scene", "save", "net"}
	for index := range slots {
		names = append(names, slots[index].Name)
	}
	return names
}
