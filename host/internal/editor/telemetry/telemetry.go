// Package telemetry is the Engine Stats panel without its window: a game's counts and its configuration, as named figures.
package telemetry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/tomledit"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
)

// censusShare is how many times its own length a census waits before the next, which bounds its cost in a large world.
const censusShare = 200

// Figure is one row, of printable text.
type Figure struct {
	Name, Text string
}

func figure(name string, shown any) Figure {
	return Figure{logbook.Headline(name), logbook.Headline(fmt.Sprint(shown))}
}

// Census counts a world's archetypes. The zero Census is ready.
type Census struct {
	count int
	// changes is how many the world had logged, plus one.
	changes uint64
	next    time.Time
}

// Archetypes returns how many different sets of components the nodes have. In a large world it may be some seconds old.
func (c *Census) Archetypes(nodes *world.World, now time.Time) int {
	changes := nodes.Table().LogHead.Load() + 1
	if now.Before(c.next) || c.changes == changes {
		return c.count
	}
	began, seen := time.Now(), map[string]bool{}
	var name []byte
	for node := range nodes.Subtree(world.Node{}) {
		name = name[:0]
		for _, component := range nodes.Record(node).Components {
			name = append(append(name, component.Name...), 0)
		}
		if !seen[string(name)] {
			seen[string(name)] = true
		}
	}
	*c = Census{count: len(seen), changes: changes, next: now.Add(censusShare * time.Since(began))}
	return c.count
}

// Scene returns what there is in the world.
func Scene(history *monitor.History, archetypes int) []Figure {
	counts := &history.Counts
	return []Figure{
		figure("Frame number", history.Frame), figure("Nodes", counts.Nodes), figure("Archetypes", archetypes),
		figure("Particles", counts.Particles), figure("Voices", counts.Voices), figure("Widgets", counts.Widgets),
		figure("Ticks dropped", history.TicksDropped),
	}
}

// Picture returns what the latest picture cost.
func Picture(counts *perf.Counts) []Figure {
	drawn := &counts.Drawn
	return []Figure{
		figure("Draws", drawn.Draws), figure("Triangles", drawn.Triangles), figure("Instances", drawn.Instances), figure("Culled", drawn.Culled),
		figure("Shadow draws", drawn.ShadowDraws), figure("Shadow triangles", drawn.ShadowTriangles), figure("Ground chunks", drawn.Chunks),
		figure("Props", drawn.Props), figure("Animators", drawn.Animators), figure("Lights", drawn.Lights), figure("Lights dropped", drawn.LightsDropped),
	}
}

// Configuration returns every setting in force, defaults included, by its key in project.toml.
func Configuration(config *project.Config) []Figure {
	window, budget := &config.Window, cmp.Or(config.ScriptBudget, project.DefaultScriptBudget)
	figures := []Figure{
		figure("name", config.Name), figure("entry_scene", config.EntryScene), figure("format", config.Format), figure("tick_rate", config.TickRate),
		figure("script_style", config.ScriptStyle), figure("script_vec3", config.ScriptVec3), figure("script_budget_ms", milliseconds(budget)),
		figure("script_memory_mb", config.ScriptMemoryMB), figure("layers", listed(config.Layers)), figure("pass_through", listed(passes(config))),
		figure("window.title", window.Title), figure("window.width", window.Width), figure("window.height", window.Height),
		figure("window.fullscreen", window.Fullscreen), figure("window.vsync", window.VSync), figure("window.frame_cap", window.FrameCap),
		figure("audio.tracks", listed(config.Audio.Tracks)), figure("audio.voices", config.Audio.Voices),
	}
	for _, slot := range config.Slots {
		at := "plugins." + slot.Name + "."
		figures = append(figures, figure(at+"use", slot.Use), figure(at+"enabled", slot.Enabled), figure(at+"timeout_ms", milliseconds(slot.Timeout)),
			figure(at+"memory_mb", limit(slot.MemoryMB, 0)), figure(at+"options", tomledit.Spell(slot.Options)))
	}
	for _, group := range config.Groups {
		at, allowed := "script_group."+group.Name+".", listed(group.Allow)
		if group.Allow == nil {
			allowed = "everything"
		}
		if group.Name != project.MainGroup {
			figures = append(figures, figure(at+"scripts", listed(group.Scripts)), figure(at+"allow", allowed),
				figure(at+"max_nodes", limit(group.MaxNodes, project.Unlimited)), figure(at+"autoload", group.Autoload))
		}
		if group.Workers > 0 {
			figures = append(figures, figure(at+"workers", group.Workers))
		}
		figures = append(figures, figure(at+"budget_ms", milliseconds(cmp.Or(group.Budget, budget))), figure(at+"memory_mb", group.MemoryMB))
	}
	for index := range config.Actions {
		var bound []string
		bindings := project.BindingsOf(&config.Actions[index])
		for _, list := range slices.Sorted(maps.Keys(bindings)) {
			bound = append(bound, bindings[list]...)
		}
		figures = append(figures, figure("input."+config.Actions[index].Name, listed(bound)))
	}
	return append(figures, roomSettings(&config.Multiplayer)...)
}

func roomSettings(room *project.Multiplayer) []Figure {
	allowed := func(names []string) string {
		if names == nil {
			return "any"
		}
		return listed(names)
	}
	var weapons, presets []string
	for _, weapon := range room.Weapons {
		weapons = append(weapons, weapon.ID)
	}
	for _, preset := range room.Presets {
		presets = append(presets, preset.Key)
	}
	return []Figure{
		figure("multiplayer.enabled", !room.SoloOnly),
		figure("multiplayer.max_players", room.MaxPlayers), figure("multiplayer.actions", allowed(room.Actions)),
		figure("multiplayer.events", allowed(room.Events)), figure("multiplayer.actions_per_second", room.ActionsPerSecond),
		figure("multiplayer.max_rewind_ms", milliseconds(time.Duration(room.MaxRewind*float64(time.Second)))),
		figure("multiplayer.weapon", listed(weapons)), figure("multiplayer.preset", listed(presets)),
	}
}

func milliseconds(length time.Duration) string {
	return strconv.FormatFloat(float64(length)/float64(time.Millisecond), 'f', -1, 64)
}

func listed(names []string) string {
	return cmp.Or(strings.Join(names, ", "), "none")
}

func limit(amount, none int) string {
	if amount == none {
		return "unlimited"
	}
	return strconv.Itoa(amount)
}

func passes(config *project.Config) (pairs []string) {
	for index, layer := range config.Matrix {
		for other := index; other < len(config.Matrix); other++ {
			if layer.Passes&(1<<other) != 0 {
				pairs = append(pairs, layer.Name+" and "+config.Matrix[other].Name)
			}
		}
	}
	return pairs
}
