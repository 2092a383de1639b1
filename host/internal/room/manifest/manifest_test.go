package manifest

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
)

const settings = "name = \"Game\"\nentry_scene = \"scenes/main.scene.json\"\n"

func original() map[string]string {
	return map[string]string{
		"project.toml": settings,
		"scenes/main.scene.json": `{"script": "scripts/referee.lua", "entities": [
			{"name": "Hero", "components": {"Multiplayer": {"playerSlot": 1}}, "scripts": [{"path": "scripts/hero.lua"}]},
			{"name": "Door", "scripts": [{"path": "scripts/door.lua"}]}]}`,
		"prefabs/spark.scene.json": `{"entities": [{"name": "Spark", "scripts": [{"path": "scripts/spark.lua"}]}]}`,
		"prefabs/troll.scene.json": `{"entities": [{"name": "Troll", "scripts": [{"path": "scripts/troll.lua"}]}]}`,
		"scripts/referee.lua":      `require("lib.secret") require("lib.both") assets.readText("data/loot.json") spawn("troll")`,
		"scripts/hero.lua":         "require('lib.both')\nspawn('spark')\nassets.readText('credits.txt')\n",
		"scripts/door.lua":         "", "scripts/spark.lua": "", "scripts/troll.lua": "",
		"scripts/lib/secret.lua": "", "scripts/lib/both.lua": "", "scripts/lib/unnamed.lua": "",
		"data/loot.json": "{}", "credits.txt": "", "textures/wall.png": "\x00\r\n",
		"README.md": "", "report.json": "", "save/main/slot.json": "", "scripts/hero.lua.bhid": "", ".git/HEAD": "",
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, texts map[string]string) *project.Project {
	t.Helper()
	dir := t.TempDir()
	for path, text := range texts {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, path), []byte(text), 0o644))
	}
	files, err := project.Open(dir)
	must(t, err)
	t.Cleanup(func() { _ = files.Close() })
	return files
}

func offerOf(t *testing.T, files *project.Project) (*Manifest, *packet.Offer) {
	t.Helper()
	listed, err := New(files)
	must(t, err)
	return listed, &packet.Offer{Project: "Game", Files: listed.Files()}
}

func TestOnlyWhatAPlayerMayNeedCounts(t *testing.T) {
	_, offer := offerOf(t, open(t, original()))
	var paths []string
	for _, file := range offer.Files {
		paths = append(paths, file.Path)
	}
	const want = "project.toml credits.txt prefabs/spark.scene.json prefabs/troll.scene.json scenes/main.scene.json " +
		"scripts/hero.lua scripts/lib/both.lua scripts/lib/unnamed.lua scripts/spark.lua textures/wall.png"
	if got := strings.Join(paths, " "); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestAMismatchIsRefusedByName(t *testing.T) {
	_, offer := offerOf(t, open(t, original()))
	const gone = "gone"
	for _, each := range []struct {
		changes map[string]string
		want    string
	}{
		{map[string]string{"scripts/referee.lua": gone, "scripts/lib/secret.lua": "changed()", "scripts/mine.lua": ""}, ""},
		{map[string]string{"scripts/hero.lua": "\uFEFF" + strings.ReplaceAll(original()["scripts/hero.lua"], "\n", "\r\n")}, ""},
		{map[string]string{"project.toml": "# Mine\r\n" + settings + "[window]\nvsync = false\n[multiplayer]\nmax_players = 2"}, ""},
		{map[string]string{"project.toml": settings + "tick_rate = 30"}, "different: project.toml"},
		{map[string]string{"project.toml": strings.Replace(settings, "Game", "Other", 1)}, `plays the project "Game"`},
		{map[string]string{"textures/wall.png": "\x00\n", "scripts/spark.lua": gone}, "different: textures/wall.png; missing: scripts/spark.lua"},
	} {
		texts := original()
		maps.Copy(texts, each.changes)
		maps.DeleteFunc(texts, func(_, text string) bool { return text == gone })
		if err := Check(open(t, texts), offer); (err == nil) != (each.want == "") || err != nil && !strings.Contains(err.Error(), each.want) {
			t.Errorf("with %q: got %v, want %q", each.changes, err, each.want)
		}
	}
}

func TestAServerCannotAskAboutAPlayersOwnFiles(t *testing.T) {
	files := open(t, original())
	_, offer := offerOf(t, files)
	for _, path := range []string{"save/main/slot.json", ".git/HEAD"} {
		digest, err := digestOf(files, path)
		must(t, err)
		offer.Files = append(offer.Files, packet.File{Path: path, Digest: digest})
	}
	if err := Check(files, offer); err == nil || !strings.Contains(err.Error(), "missing: .git/HEAD, save/main/slot.json") {
		t.Errorf("got %v", err)
	}
}

func TestTheListFollowsAScriptThatIsSaved(t *testing.T) {
	files := open(t, original())
	listed, offer := offerOf(t, files)
	must(t, files.Replace("scripts/spark.lua", []byte("print(1)")))
	for began := time.Now(); Check(files, offer) != nil; offer.Files = listed.Files() {
		if time.Sleep(time.Millisecond); time.Since(began) > time.Minute {
			t.Fatal(Check(files, offer))
		}
	}
}
