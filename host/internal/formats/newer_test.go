package formats_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/preferences"
	"github.com/bulkhead-engine/bulkhead/host/internal/export"
)

// opener uses the stored files, and returns what was said against them.
type opener func(t *testing.T) string

func command(arguments ...string) opener {
	return func(t *testing.T) string {
		_, output := bulkhead(t, arguments...)
		return output
	}
}

func TestEveryFormatRefusesANewerFileAndLeavesItAlone(t *testing.T) {
	const spaced, tight, inTOML, inWorld = `"format": 1`, `"format":1`, "format = 1", "Bulkhead world\r\n\x01"
	check, run := command("check", "project"), command("run", "project", "--frames", "5")
	library := func(t *testing.T) string { return fmt.Sprint(openLibrary(t)) }
	for _, stored := range []struct {
		// version ends with the byte that holds the file's format.
		path, version string
		open          opener
	}{
		{"project/project.toml", inTOML, check},
		{"project/scenes/main.scene.json", spaced, check},
		{"project/prefabs/crate.scene.json", spaced, check},
		{"project/materials/paint.toml", inTOML, check},
		{"project/graphs/hop.graph.json", spaced, check},
		{"project/terrain/pit.terrain", "Bulkhead terrain\x01", run},
		{"project/save/main/default.json", spaced, run},
		{storedWorld, inWorld, run},
		{"home/bulkhead/games/Fixture_2ab25f10/bindings.json", spaced, run},
		{"room.world", inWorld, command("serve", "project", "--listen", "127.0.0.1:0", "--autosave", "room.world")},
		{"recorded/bug.replay", "BHREPLAY\x01", command("run", "recorded", "--replay", "recorded/bug.replay")},
		{storedSidecar, "BHID\x01", library},
		{storedDatabase, tight, library},
		{"autosaves/crashed.autosave", tight, func(t *testing.T) string { return fmt.Sprint(openAutosave(t)) }},
		{"plugin/sail_gen.go.txt", tight, func(t *testing.T) string { return fmt.Sprint(inspectPlugin(t)) }},
		{"export/bulkhead-export.json", spaced, func(*testing.T) string { return fmt.Sprint(export.Open("export")) }},
		{"home/bulkhead/allowed-plugins.json", spaced, func(*testing.T) string { return fmt.Sprint(storedGrant().Remember()) }},
		{"home/bulkhead/editor.json", spaced, func(*testing.T) string {
			file, err := preferences.Open()
			return fmt.Sprint(err, file.Save())
		}},
	} {
		t.Run(filepath.Base(stored.path), func(t *testing.T) {
			workOnCopy(t)
			later := []byte(stored.version)
			later[len(later)-1] += 8
			newer := rewrite(t, stored.path, stored.version, string(later))
			if wantText(t, stored.open(t), "newer"); !bytes.Equal(read(t, stored.path), newer) {
				t.Error("the file was changed")
			}
		})
	}
}
