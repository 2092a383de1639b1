package library

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryWayOfMovingAFileIsFollowed(t *testing.T) {
	const from, to = "textures/skin.png", "art/old skin.png"
	for name, move := range map[string]func(*fixture){
		"in the editor":    func(f *fixture) { f.must(f.move(from, to)) },
		"without sidecar":  func(f *fixture) { f.whileClosed(func() { f.rename(from, to) }) },
		"sidecar deleted":  func(f *fixture) { f.whileClosed(func() { f.rename(from, to); f.rename(from+".bhid", ".gone") }) },
		"without database": func(f *fixture) { f.whileClosed(func() { f.rename(from, to); f.rename(stateFolder, ".gone") }) },
		"with sidecar, changed, without database": func(f *fixture) {
			f.whileClosed(func() {
				f.rename(from, to)
				f.rename(from+".bhid", to+".bhid")
				f.write(to, f.picture(8))
				f.rename(stateFolder, ".gone")
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			id := f.asset(from).ID
			move(f)
			f.whileClosed(func() {})
			if f.asset(to).ID != id || f.exists(from+".bhid") || len(f.moves) != 1 || f.moves[0].Rewrite(from) != to {
				t.Fatalf("got %+v after %v", f.asset(to), f.moves)
			}
			if got, want := f.read("scenes/main.scene.json"), strings.Replace(mainScene, `["`+from, `["`+to, 1); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			f.expectIn("materials/wood.toml", `texture = "art/old skin.png" # grain`)
			f.expectWhole("models/arm.glb")
			if flags := f.asset("models/arm.glb").Flags; flags != 0 || f.reports != nil {
				t.Errorf("the model is %v, with %v", flags, f.reports)
			}
		})
	}
}

func TestAMovedModelKeepsItsTextureAndNodesKeepTheirNames(t *testing.T) {
	f := newFixture(t)
	f.must(f.move("models/arm.glb", "art/3d/arm.glb"))
	f.expectWhole("art/3d/arm.glb")
	f.expectIn("scenes/main.scene.json", `"name": "models/arm.glb", "components": { "Mesh": { "model": "art/3d/arm.glb"`)
}

func TestProjectSettingsFollowFoldersAndKeepTheirComments(t *testing.T) {
	f := newFixture(t)
	f.must(f.move("scenes", "levels"))
	f.whileClosed(func() { f.rename("scripts", "code") })
	want := strings.NewReplacer("'scenes/main.scene.json'", "'levels/main.scene.json'", "scripts/mods", "code/mods").Replace(config)
	if got := f.read("project.toml"); got != want {
		t.Errorf("got %s", got)
	}
	f.expectIn("prefabs/crate.scene.json", `"code/spin.lua"`)
	for _, moves := range f.moves {
		f.must(moves.Apply(&f.files.Config))
	}
	if f.files.Config.EntryScene != "levels/main.scene.json" {
		t.Errorf("the entry scene is %s", f.files.Config.EntryScene)
	}
	f.must(f.move("code/mods/hat.lua", "code/hat.lua"))
	f.expectError(f.moves[2].Apply(&f.files.Config), `code/hat.lua now runs in the script group "main"`)
}

func TestTwoFilesCanTradePlaces(t *testing.T) {
	f := newFixture(t)
	f.whileClosed(func() {
		for _, ending := range []string{".lua", ".lua.bhid"} {
			f.rename("scripts/spin"+ending, "held")
			f.rename("scripts/game"+ending, "scripts/spin"+ending)
			f.rename("held", "scripts/game"+ending)
		}
	})
	f.whileClosed(func() {})
	f.expectIn("scenes/main.scene.json", `"scripts/game.lua"`)
}

func TestAReplacedFileInheritsItsUsers(t *testing.T) {
	f := newFixture(t)
	f.whileClosed(func() {
		f.rename("scripts/spin.lua", "scripts/old.lua")
		f.rename("scripts/spin.lua.bhid", "scripts/old.lua.bhid")
		f.write("scripts/spin.lua", "-- better")
	})
	f.expectIn("scenes/main.scene.json", `"scripts/spin.lua"`)
}

func TestAMoveInDoubtIsNotGuessed(t *testing.T) {
	f := newFixture(t)
	f.whileClosed(func() {
		f.rename("scripts/spin.lua", "scripts/a.lua")
		f.write("scripts/b.lua", "-- spin")
	})
	f.expectIn("scenes/main.scene.json", `"scripts/spin.lua"`)
}

func TestScriptsThatNameAMovedFileAreReported(t *testing.T) {
	f := newFixture(t)
	f.must(f.move("prefabs/crate.scene.json", "prefabs/box.scene.json"))
	f.expectError(f.reports, "scripts/game.lua seems to name prefabs/crate.scene.json")
	f.expectIn("scripts/game.lua", `spawn("crate")`)
}

func TestMovesThatWouldLoseSomethingAreRefused(t *testing.T) {
	f := newFixture(t)
	before := f.Index()
	for to, why := range map[string]string{
		"scripts/game.lua": "already exists", "../spin.lua": "outside the project", "scripts/spin.txt": "another type",
		".hidden/spin.lua": "not a place for content", "save/spin.lua": "not a place for content", "scripts/game.lua/spin.lua": "cannot move",
	} {
		f.expectError(f.move("scripts/spin.lua", to), why)
	}
	f.expectError(f.move("scripts", "scripts/mods/scripts"), "inside itself")
	f.expectError(f.move("missing.lua", "there.lua"), "no such file")
	if !slices.Equal(f.Index().Assets, before.Assets) {
		t.Errorf("got %v", f.Index().Assets)
	}
}

func TestUsersAreFoundInEveryKindOfFile(t *testing.T) {
	f := newFixture(t)
	for target, want := range map[string]string{
		"textures":                 "materials/wood.toml models/arm.glb scenes/main.scene.json",
		"scenes/main.scene.json":   "project.toml",
		"prefabs/crate.scene.json": "scripts/game.lua",
		"scripts/game.lua":         "",
	} {
		f.Users([]string{target}, func(users []string) {
			if got := strings.Join(users, " "); got != want {
				t.Errorf("%s is used by %q, want %q", target, got, want)
			}
		})
	}
	f.Wait()
	if !SceneUses([]byte(mainScene), []string{"materials"}) || SceneUses([]byte(mainScene), []string{"prefabs"}) {
		t.Error("a scene's text is misread")
	}
}

func TestADeletedFileCanBeTakenOutOfTheTrash(t *testing.T) {
	f := newFixture(t)
	id := f.asset("models/arm.glb").ID
	f.Delete([]string{"models"}, func(_ *Change, err error) { f.must(err) })
	f.Wait()
	binned, _ := filepath.Glob(f.at(TrashFolder + "/*/models"))
	if _, found := f.Index().ByID(id.String()); found || len(binned) != 1 {
		t.Fatalf("the trash holds %v", binned)
	}
	f.whileClosed(func() { f.must(os.Rename(binned[0], f.at("models"))) })
	if f.asset("models/arm.glb").ID != id {
		t.Error("the id changed")
	}
}

func TestCatchingUpMendsTheProjectBeforeASceneIsLoaded(t *testing.T) {
	f := newFixture(t)
	f.Close()
	f.rename("scenes", "levels")
	f.rename("scripts/spin.lua", "spin.lua")
	_, err := CatchUp(t.Context(), f.files)
	f.must(err)
	f.expectIn(f.files.Config.EntryScene, `"path": "spin.lua"`)
}

func TestASceneSavedDuringAMoveIsMended(t *testing.T) {
	f := newFixture(t)
	f.must(f.move("scripts/spin.lua", "spin.lua"))
	f.write("scenes/main.scene.json", mainScene)
	f.Mend("scenes/main.scene.json", f.moves[0])
	f.Wait()
	f.expectIn("scenes/main.scene.json", `"path": "spin.lua"`)
}
