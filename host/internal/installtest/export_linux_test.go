package installtest_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/display"
)

const (
	settings    = "name = \"Sky Race!\"\nentry_scene = \"scenes/main.scene.json\"\nplugins.water.enabled = false\n"
	mainScene   = `{"entities": [{"name": "Main", "scripts": [{"path": "scripts/main.lua"}]}]}`
	countsPlays = `function start()
		save.set("plays", save.get("plays", 0) + 1)
		save.world("last")
		log("play " .. save.get("plays") .. ": " .. assets.readText("linked/note.txt"))
		audio.play("hum.wav", { loop = true })
	end`
)

// writeGame writes a project in sky/ with all that an author's folder gathers.
func writeGame(author *account) {
	author.t.Helper()
	sounds, _ := filepath.Glob(repository + "/configs/island/sounds/*.wav")
	author.write(map[string]string{
		"sky/project.toml": settings, "sky/scenes/main.scene.json": mainScene, "sky/scripts/main.lua": countsPlays,
		"sky/data/note.txt": "hello", "sky/hum.wav": read(sounds[0]),
		"sky/save/main/default.json": `{"format": 1, "values": [["plays", 100]]}`,
		"sky/hum.wav.bhid":           "", "sky/.bulkhead/assets.bhdb": "", "sky/.git/HEAD": "", "sky/.env": "", "sky/bug.replay": "",
	})
	must(author.t, os.Symlink("data", author.path("sky/linked")))
}

// deliver exports sky/ to a player, in a folder that cannot be written, and returns the launcher.
func deliver(author, player *account, flags ...string) string {
	author.t.Helper()
	if said := author.run(0, bulkhead, append([]string{"export", "sky", "--out", "out"}, flags...)...); strings.Contains(said, "WRN") {
		author.t.Errorf("the export warned:\n%s", said)
	}
	installed := player.path("games: mine")
	must(author.t, os.Rename(author.path("out"), installed))
	must(author.t, exec.Command("chmod", "-R", "a-w", installed).Run())
	author.t.Cleanup(func() { _ = exec.Command("chmod", "-R", "u+w", installed).Run() })
	return filepath.Join(installed, "Sky-Race")
}

func TestAnExportedGameRunsItsOwnPluginsAndSavesToThePlayersFolder(t *testing.T) {
	author, player := newAuthor(t), newAccount(t)
	writeGame(author)
	author.run(0, bulkhead, "plugin", "new", "sky/wind")
	goTool(t, author.path("sky/wind"), nil, "build", "-ldflags=-s -w")
	must(t, os.Link(filepath.Join(release, "bin/bulkhead-space"), author.path("my-space")))
	author.write(map[string]string{"sky/project.toml": settings + "plugins.wind.use = \"wind/bulkhead-wind\"\nplugins.space.use = \"../my-space\"\n"})
	wantText(t, author.run(2, bulkhead, "export", "sky", "--out", "out"), "you have not allowed it")
	launcher := deliver(author, player, "--allow-plugins")
	must(t, os.RemoveAll(author.home))

	installed := filepath.Dir(launcher)
	want := []string{"data/note.txt", "hum.wav", "linked", "project.toml", "scenes/main.scene.json", "scripts/main.lua", "wind/bulkhead-wind"}
	if got := filesBelow(t, filepath.Join(installed, "game")); !slices.Equal(got, want) {
		t.Errorf("the game's files are %q", got)
	}
	before := filesBelow(t, installed)
	for _, unneeded := range []string{"engine/bulkhead-editor", "engine/bulkhead-water", "engine/bulkhead-navigation"} {
		if slices.Contains(before, unneeded) {
			t.Errorf("%s was exported", unneeded)
		}
	}
	wantFiles(t, installed, "licenses/go/*", "licenses/google.golang.org/grpc@*/LICENSE", "licenses/libopenal.so.*/*", "licenses/libogg.so.*/*")

	must(t, os.Symlink(launcher, player.path("shortcut")))
	for _, want := range []string{"play 1: hello", "play 2: hello"} {
		processes, log := player.report(player.path("shortcut"), "run", "--frames", "3")
		if !slices.Equal(log, []string{want}) || !slices.Contains(processes, "wind") || !slices.Contains(processes, "space") {
			t.Errorf("the log was %q, and the processes %q", log, processes)
		}
	}
	wantFiles(t, player.home, ".local/share/bulkhead/saves/Sky_Race_*/save/main/default.json", ".local/share/bulkhead/saves/*/save/main/last.world")
	if after := filesBelow(t, installed); !slices.Equal(after, before) {
		t.Errorf("playing left the game's folder with %q", after)
	}
	wantText(t, player.run(2, launcher, "run", "another"), "unexpected argument")
}

func TestAnExportedPluginTakesItsSharedLibrariesAlong(t *testing.T) {
	author, player := newAuthor(t), newAccount(t)
	writeGame(author)
	author.write(map[string]string{
		"sky/project.toml": settings + "plugins.space.use = \"./my-space\"\n",
		"inner.c":          `const char *inner(void) { return "` + filepath.Join(release, "bin/bulkhead-space") + `"; }`,
		"outer.c":          `const char *inner(void); const char *outer(void) { return inner(); }`,
		"main.c":           "#include <unistd.h>\nconst char *outer(void); int main(int count, char **words) { return execv(outer(), words); }",
	})
	for _, arguments := range []string{"-shared -o libinner.so inner.c", "-shared -o libouter.so outer.c -linner", "-o sky/my-space main.c -louter"} {
		compiler := exec.Command("gcc", append(strings.Fields(arguments), "-fPIC", "-L.", "-Wl,-rpath,"+author.home)...)
		compiler.Dir = author.home
		if output, err := compiler.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	installed := player.path("games: mine")
	wantText(t, author.run(0, bulkhead, "export", "sky", "--out", installed, "--allow-plugins"), "no licence notice for libouter.so, libinner.so")
	must(t, os.RemoveAll(author.home))
	if processes, _ := player.report(filepath.Join(installed, "Sky-Race"), "run", "--frames", "3"); !slices.Contains(processes, "space") {
		t.Errorf("the processes were %q", processes)
	}
	// Consent is given to a program alone, so an ordinary host loads no libraries that have come with it.
	wantText(t, player.run(2, bulkhead, "run", "games: mine/game", "--allow-plugins"), "libouter.so")
}

func TestAnOrdinaryHostTrustsNoExport(t *testing.T) {
	author, player := newAuthor(t), newAccount(t)
	writeGame(author)
	must(t, os.Link(filepath.Join(release, "bin/bulkhead-space"), author.path("sky/my-space")))
	author.write(map[string]string{"sky/project.toml": settings + "plugins.space.use = \"./my-space\"\n"})
	author.run(0, bulkhead, "export", "sky", "--out", player.path("out"), "--allow-plugins")
	wantText(t, player.run(2, bulkhead, "run", "out/game"), "you have not allowed it")

	// Nor does one that has been put in the launcher's very place.
	must(t, os.Remove(player.path("out/Sky-Race")))
	must(t, os.Link(bulkhead, player.path("out/Sky-Race")))
	wantText(t, player.run(2, player.path("out/Sky-Race"), "run", "out/game"), "you have not allowed it")
}

func TestAnExportedGameOpensAWindowAndSoundsThroughItsOwnLibraries(t *testing.T) {
	author, player := newAuthor(t), newAccount(t)
	writeGame(author)
	launcher := deliver(author, player)
	player.env = append(player.env, newDisplay(t), "ALSOFT_DRIVERS=null")
	player.start(launcher, "--size", "160x90")("play 1")

	engine := filepath.Join(filepath.Dir(launcher), "engine")
	eventually(t, "the speaker, with the game's libraries", func() bool {
		mappings, _ := filepath.Glob("/proc/[0-9]*/exe")
		return slices.ContainsFunc(mappings, func(link string) bool {
			if program, _ := os.Readlink(link); program != filepath.Join(engine, "bulkhead-speaker") {
				return false
			}
			mapped := read(filepath.Join(filepath.Dir(link), "maps"))
			return !slices.ContainsFunc([]string{"libopenal.so", "libvorbisfile.so", "libvorbis.so", "libogg.so"}, func(library string) bool {
				return !strings.Contains(mapped, filepath.Join(engine, "lib", library))
			})
		})
	})
}

func newDisplay(t *testing.T) (variable string) {
	t.Helper()
	server, err := display.Start(320, 240)
	must(t, err)
	t.Cleanup(server.Close)
	return "DISPLAY=" + server.Name()
}

func TestAnExportedGameJoinsARoomThatItsProjectServes(t *testing.T) {
	author, player := newAuthor(t), newAccount(t)
	must(t, os.CopyFS(author.path("arena"), os.DirFS(filepath.Join(release, "configs/arena"))))
	// An export that lies in the project is no part of it, for a room or for the next export.
	author.run(0, bulkhead, "export", "arena", "--out", "arena/build")
	author.run(0, bulkhead, "export", "arena", "--out", player.path("out"))
	if _, err := os.Stat(player.path("out/game/build")); err == nil {
		t.Error("the first export is in the second")
	}
	author.start(bulkhead, "serve", "arena", "--listen", "127.0.0.1:0", "--invitation-file", "invitation")
	eventually(t, "the invitation", func() bool { return read(author.path("invitation")) != "" })
	player.report(player.path("out/Arena"), "join", strings.TrimSpace(read(author.path("invitation"))), "--headless", "--frames", "10")
}

func TestAnExportReplacesNothingAndLeavesNothingWhenItFails(t *testing.T) {
	author := newAuthor(t)
	writeGame(author)
	author.write(map[string]string{"taken/letter.txt": "mine"})
	wantText(t, author.run(2, bulkhead, "export", "sky", "--out", "taken"), `it already holds "letter.txt"`)
	wantText(t, author.run(2, bulkhead, "export", "sky", "--out", "taken/letter.txt"), "it is a file")
	if got := filesBelow(t, author.path("taken")); len(got) != 1 || read(author.path("taken/letter.txt")) != "mine" {
		t.Errorf("the folder now holds %q", got)
	}

	must(t, os.Symlink("../taken/letter.txt", author.path("sky/outside.txt")))
	must(t, syscall.Mkfifo(author.path("sky/pipe"), 0o666))
	wantText(t, author.run(0, bulkhead, "export", "sky", "--out", "warned"), `"outside.txt" is left out`, `"pipe" is left out`)

	must(t, os.Remove(author.path("bin/ldd")))
	wantText(t, author.run(2, bulkhead, "export", "sky", "--out", "out"), "ldd cannot list")
	author.write(map[string]string{"sky/scripts/unused.lua": "function ("})
	wantText(t, author.run(2, bulkhead, "export", "sky", "--out", "out"), "scripts/unused.lua:1")
	if _, err := os.Stat(author.path("out")); err == nil {
		t.Error("a failed export left its folder")
	}
}
