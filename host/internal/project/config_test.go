package project

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// required takes up lines 1 and 2.
const required = "name = \"Île\"\nentry_scene = \"scenes/main.scene.json\"\n"

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	file := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func folderWith(t *testing.T, config string) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, ConfigName, config)
	return dir
}

func mustOpen(t *testing.T, path string) *Project {
	t.Helper()
	opened, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func TestKeysThatAreLeftOutHaveTheirDefaults(t *testing.T) {
	got := mustOpen(t, folderWith(t, required)).Config
	want := Config{
		Name: "Île", EntryScene: "scenes/main.scene.json", Format: 1, TickRate: 60,
		ScriptStyle: "node", ScriptVec3: "exact", ScriptMemoryMB: 512,
		Groups:  []ScriptGroup{{Name: "main", MemoryMB: 512, MaxNodes: Unlimited}},
		Actions: protocol.DefaultActions(),
		Window:  Window{Title: "Île", Width: 1280, Height: 720, VSync: true},
		Audio:   Audio{Tracks: []string{"Master", "Music", "SFX", "UI"}, Voices: 64},
		Matrix:  []control.Layer{{Name: "Default"}},

		Multiplayer: Multiplayer{MaxPlayers: 32, ActionsPerSecond: 20, MaxRewind: 0.5},
	}
	for _, name := range BuiltInSlots() {
		want.Slots = append(want.Slots, Slot{Name: name, Use: "bulkhead-" + name, Enabled: true, Options: value.Table(),
			Timeout: 10 * time.Second, MemoryMB: 8192, source: got.Slots[0].source})
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestPairsThatPassThroughAreMarkedBothWays(t *testing.T) {
	const layers = required + "layers = ['A', 'B']\n"
	got := mustOpen(t, folderWith(t, layers+"pass_through = [['B', 'Default'], ['A', 'A']]")).Config.Matrix
	if want := []control.Layer{{Name: "Default", Passes: 4}, {Name: "A", Passes: 2}, {Name: "B", Passes: 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	_, err := Open(folderWith(t, layers+"pass_through = ['A', 'B']"))
	wantError(t, err, ":4:", "pairs of layers")
}

func TestAFileSavedOnWindowsReadsTheSame(t *testing.T) {
	text := "\uFEFFname = 'A'\r\nentry_scene = '.\\scenes\\a b.scene.json'\r\ntick_rate = 30\r\nscript_vec3 = 'fast'\r\nscript_budget_ms = 2.5\r\n"
	got := mustOpen(t, folderWith(t, text)).Config
	if got.EntryScene != "scenes/a b.scene.json" || got.TickRate != 30 || got.ScriptVec3 != Vec3Fast || got.ScriptBudget != 2500*time.Microsecond {
		t.Errorf("got %+v", got)
	}
}

func TestAProjectIsAFolderOrATOMLFile(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "Project.toml", required)
	write(t, dir, "main.lua", "")
	if opened := mustOpen(t, filepath.Join(dir, "Project.toml")); opened.Dir != dir {
		t.Errorf("Dir is %q, want %q", opened.Dir, dir)
	}
	for path, want := range map[string]string{".": "did you mean `Project.toml`", "main.lua": "or a .toml file", "gone": "cannot open the project"} {
		_, err := Open(filepath.Join(dir, path))
		wantError(t, err, want)
	}
}

func TestSlotsKeepTheOrderOfTheFile(t *testing.T) {
	text := required + "[plugins.wind]\nuse = './wind'\n[plugins.physics.options]\nthreads = 2\n[plugins.air]\nuse = 'bulkhead-air'\nenabled = false\n"
	slots := mustOpen(t, folderWith(t, text)).Config.Slots
	var got []string
	for _, slot := range slots {
		if slot.Name != "physics" && slices.Contains(BuiltInSlots(), slot.Name) {
			continue
		}
		got = append(got, slot.Name, slot.Use, value.Bool(slot.Enabled).String())
	}
	if want := "wind ./wind true physics bulkhead-physics true air bulkhead-air false"; strings.Join(got, " ") != want {
		t.Fatalf("got %q, want %q", got, want)
	}
	threads := decl.Field{Name: "threads", Type: decl.Integer().Within(0, 4)}
	physics := slots[slices.IndexFunc(slots, func(slot Slot) bool { return slot.Name == "physics" })]
	if options, err := physics.CheckOptions([]decl.Field{threads}); err != nil || options.Get("threads").Int() != 2 {
		t.Errorf("got %v, %v", options, err)
	}
	threads.Type = decl.Bool()
	_, err := physics.CheckOptions([]decl.Field{threads})
	wantError(t, err, "project.toml:6: in [plugins.physics.options], `threads = 2` is not accepted; it takes true or false")
}

func TestAScriptRunsInTheFirstGroupThatClaimsIt(t *testing.T) {
	config := mustOpen(t, folderWith(t, required+`script_memory_mb = 128
[[script_group]]
name = "mods"
scripts = ['scripts\mods\**']
budget_ms = 50
memory_mb = 64
max_nodes = 0
allow = []
autoload = true
[[script_group]]
name = "ai"
scripts = ["**/ai_*.lua"]
allow = ["spawn", "physics"]
`)).Config
	want := []ScriptGroup{
		{Name: "main", MemoryMB: 128, MaxNodes: Unlimited},
		{Name: "mods", Scripts: []string{"scripts/mods/**"}, Budget: 50 * time.Millisecond, MemoryMB: 64, Allow: []string{}, Autoload: true},
		{Name: "ai", Scripts: []string{"**/ai_*.lua"}, MemoryMB: 128, MaxNodes: Unlimited, Allow: []string{"spawn", "physics"}},
	}
	if !reflect.DeepEqual(config.Groups, want) {
		t.Fatalf("got %+v, want %+v", config.Groups, want)
	}
	for script, group := range map[string]int{"scripts/a.lua": 0, "scripts/modsx/a.lua": 0, "scripts/mods/x/ai_a.lua": 1, "ai_a.lua": 2} {
		if got := config.GroupOf(script); got != group {
			t.Errorf("%s is in group %d, want %d", script, got, group)
		}
	}
	if !want[0].Allows("save") || want[1].Allows("save") || !want[2].Allows("spawn") || want[2].Allows("net") {
		t.Error("only a group with no allow list may do everything")
	}
}

func TestARefusalNamesTheLineTheValueAndWhatIsAccepted(t *testing.T) {
	const group = "[[script_group]]\nname = 'a'\nscripts = ['a/**']\n"
	const later = "[[script_group]]\nname = 'b'\nscripts = ['b/**']\nbudget_ms = 5\n"
	for text, want := range map[string]string{
		"Tick_Rate = 30":                   "3: `Tick_Rate = 30` has an unknown key (did you mean `tick_rate`?)",
		"\n# note\ntick_rate = '60'":       "5: `tick_rate = \"60\"` is not accepted; it takes a whole number from 1 to 1000 Hz",
		"tick_rate = 0":                    "3: `tick_rate = 0` is not accepted",
		"tick_rate = 59.5":                 "3: `tick_rate = 59.5` is not accepted",
		"script_budget_ms = nan":           "3: `script_budget_ms = NaN` is not accepted",
		"script_budget_ms = inf":           "3: `script_budget_ms = +Inf` is not accepted",
		"script_vec3 = 'Fast'":             "3: `script_vec3 = \"Fast\"` is not accepted (did you mean `fast`?); it takes exact, fast",
		"novel = 1\nformat = 2":            "4: `format = 2` is newer than this build",
		"name = 'again'":                   "3: not valid TOML",
		`x = "scenes\main"`:                "write paths with /",
		"tick_rate = 2020-01-01":           "3: `tick_rate` is a date",
		"\n[plugin.physics]\nuse = 'x'":    "4: `plugin = {…}` has an unknown key (did you mean `plugins`?)",
		"plugins = ['physics']":            "3: `plugins = [\"physics\"]` is not accepted",
		"[plugins]\nphysics = false":       "4: `plugins.physics = false` is not accepted; it takes a table with the keys use, enabled, timeout_ms, memory_mb, options",
		"[plugins.Physics]\nuse = 'x'":     "3: the slot `Physics` is in the wrong case",
		"[plugins.phisics]":                "3: the slot `phisics` is not built in (did you mean `physics`?), so it needs `use`",
		"[plugins.'a/b']\nuse = 'x'":       "3: the slot name \"a/b\" is not accepted",
		"[plugins.physics]\nthreads = 1":   "4: in [plugins.physics], `threads = 1` has an unknown key",
		"[plugins.physics]\nuse = ''":      "4: `use = \"\"` is not accepted",
		"[plugins.physics]\noptions = 1":   "4: `options = 1` is not accepted",
		`"\u001b[2J" = 2020-01-01`:         "3: `\"\\u001b[2J\"` is a date",
		group + "budget_ms = -1\n" + later: "6: `budget_ms = -1` is not accepted",
		group + "workers = 0\n" + later:    "6: `workers = 0` is not accepted",
		group + "workers = 32\n[[script_group]]\nname = 'c'\nscripts = []\nworkers = 32\n" + later: "65 processes, over the limit of 64",
		group + later + "Autoload = true":        "10: `Autoload = true` has an unknown key",
		group + "allow = ['spwan']\n" + later:    "6: `allow = \"spwan\"` is not accepted (did you mean `spawn`?); it takes world, spawn, scene, save, net, physics",
		group + group:                            "7: `name = \"a\"` is taken",
		"[[script_group]]\nname = 'a'\n" + later: "3: `scripts` is missing",
		"script_group = [{name = 'a', scripts = ['[']}, {name = 'b', scripts = []}]": "3: `scripts = \"[\"` is not a valid glob",
		"[script_group]\nname = 'a'\nscripts = ['../x']":                             "5: `scripts`: \"../x\" is outside the project",
	} {
		_, err := Open(folderWith(t, required+text))
		wantError(t, err, "project.toml:", want)
	}
	_, err := Open(folderWith(t, "name = 'A'"))
	wantError(t, err, "project.toml: `entry_scene` is missing")
}

func TestAFilePastALimitIsRefused(t *testing.T) {
	const deep = "project.toml:3: tables and lists nest deeper than the limit of 32 levels"
	var slots strings.Builder
	for slot := range 65 {
		fmt.Fprintf(&slots, "[plugins.s%d]\n", slot)
	}
	for text, want := range map[string]string{
		"a = " + strings.Repeat("{a = ", 10_000):                                              deep,
		strings.Repeat("'a'.", 10_000) + "a = 1":                                              deep,
		strings.Repeat("a.", 20) + "a = " + strings.Repeat("[", 20) + strings.Repeat("]", 20): deep,
		strings.Repeat("[[script_group]]\n", 65):                                              "65 script groups are over the limit of 64",
		slots.String():                                                                        "65 slots are over the limit of 64",
		strings.Repeat("\n", MaxConfigBytes):                                                  "over the limit of 64 KB",
	} {
		_, err := Open(folderWith(t, required+text))
		wantError(t, err, want)
	}
}

func TestAFileMayNameSixtyFourSlots(t *testing.T) {
	text := required
	for slot := range 64 {
		text += fmt.Sprintf("[plugins.s%d]\nuse = 'bulkhead-own'\n", slot)
	}
	if slots := mustOpen(t, folderWith(t, text)).Config.Slots; len(slots) != 64+len(BuiltInSlots()) {
		t.Errorf("it has %d", len(slots))
	}
}

func TestMarksInStringsAndCommentsAreNotNesting(t *testing.T) {
	marks := strings.Repeat("[{.", 40)
	for _, quoted := range []string{"'" + marks + "'", `"\"` + marks + `"`, "\"\"\"\n" + marks + `"""`, "'''\n" + marks + "'''"} {
		text := "# " + marks + "\nentry_scene = 'a'\nname = " + quoted
		if name := mustOpen(t, folderWith(t, text)).Config.Name; !strings.HasSuffix(name, marks) {
			t.Errorf("got %q", name)
		}
	}
}
