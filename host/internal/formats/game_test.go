package formats_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/export"
	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
)

const (
	storedWorld = "project/save/main/kept.world"
	// worldAsSaved takes the state of every plugin.
	worldAsSaved = "world: 3 deep, felled 1, frozen true, warp 50, arrived true, fell through true"
)

func TestAStoredGamePlaysWithItsSavesAndBindings(t *testing.T) {
	workOnCopy(t)
	status, output := bulkhead(t, "run", "project", "--frames", "300")
	if status != 0 || strings.Contains(output, "WRN") {
		t.Errorf("status %d:\n%s", status, output)
	}
	wantText(t, output,
		"scene: calm, answer 42, density 900, shelf at -100 turned 0.5, wood true",
		"prefab: mass 7, loot true, Lid",
		"sculpting: 4 deep",
		"slot: best 120, Île, z 3, bytes true, range true, on true",
		"bindings: j pad_a",
		worldAsSaved)
}

func TestARoomResumesFromAStoredAutosave(t *testing.T) {
	workOnCopy(t)
	must(t, os.Remove(storedWorld))
	status, output := bulkhead(t, "serve", "project", "--listen", "127.0.0.1:0", "--autosave", "room.world")
	if wantText(t, output, "resumed from room.world", worldAsSaved); status != 0 {
		t.Errorf("status %d:\n%s", status, output)
	}
}

func TestEachPluginRefusesALaterVersionOfItsCheckpoint(t *testing.T) {
	for _, slot := range []string{"physics", "terrain", "scatter", "space", "navigation"} {
		t.Run(slot, func(t *testing.T) {
			workOnCopy(t)
			world, err := snapshot.Decode(read(t, storedWorld))
			must(t, err)
			for _, state := range world.Plugins {
				if state.Slot == slot && len(state.Records) > 0 {
					state.Records[0].Version = 99
				}
			}
			later, err := world.Encode()
			must(t, err)
			must(t, os.WriteFile(storedWorld, later, 0o666))
			_, output := bulkhead(t, "run", "project", "--frames", "5")
			wantText(t, output, "was not loaded", "version 99 of the format bulkhead-"+slot)
		})
	}
}

func TestStoredSettingsOpen(t *testing.T) {
	workOnCopy(t)
	config := openProject(t).Config
	mods := config.Groups[config.GroupOf("scripts/mods/a.lua")]
	if config.Name != "Fixture" || config.TickRate != 50 || config.ScriptBudget != 9*time.Second || config.Window.Title != "Stored" ||
		config.Audio.FindTrack("Voice") < 0 || config.Multiplayer.MaxPlayers != 3 || mods.MaxNodes != 10 || mods.Allows("world") {
		t.Errorf("got %+v", config)
	}
}

func TestAStoredMaterialOpensWithItsShader(t *testing.T) {
	workOnCopy(t)
	paint, err := material.Load(openProject(t), "materials/paint.toml")
	must(t, err)
	color := paint.Finish.Color
	if len(paint.Flaws) > 0 || paint.Shader != "shaders/tint.glsl" || paint.Params.Get("strength").Number() != 0.75 || color[0] >= color[1] || color[1] >= color[2] {
		t.Errorf("got %+v", paint)
	}
}

func TestAStoredExportManifestOpens(t *testing.T) {
	workOnCopy(t)
	game, err := export.Open("export")
	must(t, err)
	if game.Project != "export/game/project.toml" || len(game.Plugins) != 5 || !slices.Contains(game.Plugins, "water=export/engine/bulkhead-water") {
		t.Errorf("got %+v", game)
	}
}
