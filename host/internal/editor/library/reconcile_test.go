package library

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestIDsOutlastReopeningAndTheLossOfEitherStore(t *testing.T) {
	f := newFixture(t)
	first := f.Index().Assets
	if len(first) != 8 {
		t.Fatalf("found %v", first)
	}
	f.whileClosed(func() { f.must(os.RemoveAll(f.at(stateFolder))) })
	f.whileClosed(func() { f.must(os.Remove(f.at("models/arm.glb.bhid"))) })
	f.whileClosed(func() { f.write(databasePath, "{ torn") })
	f.whileClosed(func() { f.write("textures/skin.png.bhid", f.read("textures/skin.png.bhid")[:20]) })
	f.whileClosed(func() { f.must(os.RemoveAll(f.at(stateFolder))) })
	if !slices.Equal(f.Index().Assets, first) || f.moves != nil {
		t.Errorf("%v became %v", first, f.Index().Assets)
	}
	f.expectError(f.reports, "assets.bhdb is rebuilt")
	f.expectError(f.reports, "textures/skin.png.bhid: it is damaged")
}

func TestSidecarsAreHiddenFromTheRestOfTheEngine(t *testing.T) {
	f := newFixture(t)
	for name, err := range f.files.Walk(".") {
		if f.must(err); strings.Contains(name, ".bh") {
			t.Errorf("the walk found %s", name)
		}
	}
}

func TestNewerFormatsAreLeftAlone(t *testing.T) {
	f := newFixture(t)
	const newerSidecar, newerDatabase = "BHID\x02 more", `{"format": 2, "assets": []}`
	f.whileClosed(func() {
		f.write("scripts/spin.lua.bhid", newerSidecar)
		f.write(databasePath, newerDatabase)
	})
	if f.read("scripts/spin.lua.bhid") != newerSidecar || f.read(databasePath) != newerDatabase {
		t.Error("a newer file was replaced")
	}
	f.expectError(f.reports, "spin.lua.bhid: its format is 2: it was written by a newer")
	f.expectError(f.reports, "assets.bhdb: its format is 2")
}

func TestFlagsShowChangesUntilAReimportThatLoads(t *testing.T) {
	f := newFixture(t)
	const name = "textures/skin.png"
	old := f.asset(name)
	f.whileClosed(func() {
		f.write(name+".bhid", string(sidecar{ID: old.ID, Hash: old.Hash, Path: name}.encode()))
		f.write(name, "no picture")
	})
	f.Reimport([]string{name}, func(err error) { f.expectError(err, "neither a PNG nor a JPEG") })
	f.Wait()
	stored, err := decodeSidecar([]byte(f.read(name + ".bhid")))
	if both := Dirty | SchemaOutdated; err != nil || stored.Flags != both || f.asset(name).Flags != both {
		t.Errorf("got %+v and %+v, %v", f.asset(name), stored, err)
	}
	f.write(name, f.picture(4))
	f.Reimport([]string{name}, f.must)
	f.Wait()
	if now := f.asset(name); now.Flags != 0 || now.ID != old.ID || now.Hash == old.Hash {
		t.Errorf("%+v became %+v", old, now)
	}
}

func TestAFileIsHashedOnlyWhenItsSizeOrTimeChanges(t *testing.T) {
	f := newFixture(t)
	rewrite := func(text string, second int64) uint64 {
		f.whileClosed(func() {
			f.write("scripts/spin.lua", text)
			f.must(os.Chtimes(f.at("scripts/spin.lua"), time.Time{}, time.Unix(second, 0)))
		})
		return f.asset("scripts/spin.lua").Hash
	}
	if first := rewrite("-- a", 1000); rewrite("-- b", 1000) != first || rewrite("-- b", 2000) == first {
		t.Error("the hash does not follow the stamp")
	}
}

func TestACopyWithItsSidecarGetsANewID(t *testing.T) {
	f := newFixture(t)
	original := f.asset("scripts/spin.lua").ID
	f.whileClosed(func() {
		f.must(os.CopyFS(f.at("a"), os.DirFS(f.at("scripts"))))
		f.must(os.RemoveAll(f.at(stateFolder)))
	})
	if f.asset("scripts/spin.lua").ID != original || f.asset("a/spin.lua").ID == original || f.read("scenes/main.scene.json") != mainScene {
		t.Errorf("got %v", f.Index().Assets)
	}
}

func TestAFileThatComesBackHasItsOldID(t *testing.T) {
	f := newFixture(t)
	original := f.asset("scripts/spin.lua").ID
	f.whileClosed(func() { f.must(os.Remove(f.at("scripts/spin.lua"))) })
	f.whileClosed(func() { f.write("scripts/spin.lua", "-- again") })
	if f.asset("scripts/spin.lua").ID != original {
		t.Error("the id changed")
	}
}

func TestLinksAreNeverFollowedOutOrWrittenThrough(t *testing.T) {
	f, outside := newFixture(t), folder{t, t.TempDir()}
	outside.write("secret.lua", "-- secret")
	f.whileClosed(func() {
		f.write("data/notes.txt", "notes")
		for link, target := range map[string]string{
			"out": outside.dir, "out.lua": outside.at("secret.lua"), "loop": ".", "scripts/alias.lua": "spin.lua", "data/notes.txt.bhid": "../scripts/spin.lua",
		} {
			f.must(os.Symlink(target, f.at(link)))
		}
	})
	if len(f.Index().Assets) != 10 || f.asset("scripts/alias.lua").ID == f.asset("scripts/spin.lua").ID {
		t.Errorf("got %v", f.Index().Assets)
	}
	if f.read("scripts/spin.lua") != "-- spin" || outside.exists("secret.lua.bhid") {
		t.Error("a link was written through")
	}
	f.expectError(f.move("scripts/spin.lua", "out/spin.lua"), "is a link to a folder")
	f.expectError(f.move("scripts/alias.lua", "alias.lua"), "would lead elsewhere")
}

func TestAReadOnlyFolderKeepsItsIDsInTheDatabase(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can write anywhere")
	}
	f := newFixture(t)
	f.whileClosed(func() {
		f.write("locked/a.lua", "-- a")
		f.must(os.Chmod(f.at("locked"), 0o500))
	})
	defer func() { f.must(os.Chmod(f.at("locked"), 0o700)) }()
	first := f.asset("locked/a.lua")
	f.whileClosed(func() {})
	if f.asset("locked/a.lua") != first {
		t.Error("the id changed")
	}
	f.expectError(f.reports, `cannot write sidecars in "locked"`)
	f.expectError(f.move("locked/a.lua", "a.lua"), "permission denied")
}

func TestChangesAreSeenWithoutAsking(t *testing.T) {
	f := newFixture(t)
	await := func(name string) {
		t.Helper()
		for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
			f.Poll()
			if _, found := f.Index().ByPath(name); found {
				return
			}
			if time.Since(began) > time.Minute {
				t.Fatalf("never saw %s", name)
			}
		}
	}
	f.rename("scripts", "code/lua")
	await("code/lua/spin.lua")
	f.rename("code/lua/spin.lua", "code/lua/turn.lua")
	await("code/lua/turn.lua")
	f.expectIn("scenes/main.scene.json", `"code/lua/turn.lua"`)
}

func TestSearchTakesWordsKindsAndIDs(t *testing.T) {
	f := newFixture(t)
	for _, each := range []struct {
		found []Asset
		want  string
	}{
		{f.Index().Search(".", "LUA mods"), "scripts/mods/hat.lua"},
		{f.Index().Search(".", "", Prefab), "prefabs/crate.scene.json"},
		{f.Index().Search("models", ""), "models/arm.glb"},
		{f.Index().Search(".", f.asset("scripts/game.lua").ID.String()[:8]), "scripts/game.lua"},
	} {
		if len(each.found) != 1 || each.found[0].Path != each.want {
			t.Errorf("got %v, want %s", each.found, each.want)
		}
	}
}

func BenchmarkRefresh20000Files(b *testing.B) {
	f := newFixture(b)
	f.whileClosed(func() {
		for number := range 20_000 {
			f.write(fmt.Sprintf("data/%d/%d.txt", number/200, number), fmt.Sprint(number))
		}
	})
	time.Sleep(clockGrain)
	f.whileClosed(func() {})
	for b.Loop() {
		f.Refresh()
		f.Wait()
	}
}
