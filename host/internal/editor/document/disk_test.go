package document_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// pull changes the scene's file from outside.
func (d *desk) pull(from, to string) {
	d.t.Helper()
	writeFile(d.t, filepath.Join(d.dir, mainScene), strings.ReplaceAll(d.file(mainScene), from, to))
}

// reconcile wants an error with some words, or with "" none.
func (d *desk) reconcile(words string) {
	d.t.Helper()
	if done, err := d.Reconcile(); !done || (err == nil) != (words == "") || err != nil && !strings.Contains(err.Error(), words) {
		d.t.Errorf("reconciling gives %v and %v; want %q", done, err, words)
	}
}

func TestSaveLeavesAFileThatSomeoneElseHasChanged(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.Rename("crate", "Mine"))
	d.pull("Floor", "Theirs")
	theirs := d.file(mainScene)
	d.reconcile("unsaved changes")
	d.reconcile("")
	d.refused(d.Save(), "changed on disk")
	equal(t, "the file", d.file(mainScene), theirs)
	equal(t, "the title", d.Title(), "main *")

	d.must(d.SaveAs(mainScene))
	d.must(d.Delete("arm"))
	d.pull("\n", "\r\n")
	d.must(d.Save())
	check(t, os.Remove(filepath.Join(d.dir, mainScene)))
	d.must(d.Save())
}

func TestACleanSceneFollowsItsFile(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.Select(document.Replace, "crate"))
	d.must(d.Play(document.PlayOptions{}))
	d.pull("Floor", "Theirs")
	done, _ := d.Reconcile()
	equal(t, "done during play", done, false)
	d.must(d.Stop())
	d.reconcile("")
	equal(t, "the name", d.node("floor").Name, "Theirs")
	equal(t, "the selection", d.Primary(), "crate")
	equal(t, "dirty", d.Dirty(), false)

	d.pull(`{"id": "crate"`, `<<<<<<< HEAD`)
	d.reconcile(mainScene + ":3")
	equal(t, "the nodes", d.Count(), 5)
	d.refused(d.Save(), "changed on disk")
}

func TestAPathThatFollowedItsFileIsNoChangeOnDisk(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.Rename("crate", "Mine"))
	d.pull("scripts/", "code/")
	d.must(d.RewritePaths(map[string]string{"scripts": "code"}))
	d.reconcile("")
	d.must(d.Save())
}

func TestRecoveredWorkDoesNotReplaceANewerFile(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.Rename("crate", "Mine"))
	d.Close()
	d.pull("Floor", "Theirs")
	second := openProject(t, d.dir, d.autosaves)
	second.must(second.Recover(second.Offers()[0]))
	second.refused(second.Save(), "changed on disk")
}

func TestOffersFollowFilesThatMove(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.Rename("crate", "Mine"))
	d.Close()
	second := openProject(t, d.dir, d.autosaves)
	before := second.Offers()[0]
	second.must(second.RewritePaths(map[string]string{"scripts/spin.lua": "code/turn.lua", mainScene: "levels/yard.scene.json"}))
	offer := second.Offers()[0]
	equal(t, "the time is kept", offer.Time.Equal(before.Time), true)
	second.must(second.Recover(offer))
	equal(t, "the path", second.Path(), "levels/yard.scene.json")
	equal(t, "the name", second.node("crate").Name, "Mine")
	equal(t, "the script", second.node("crate").Scripts[0].Path, "code/turn.lua")
}

// sculpted returns a project whose saved scene has a hill, and its height.
func sculpted(t *testing.T) (*desk, [2]float64) {
	d := openScene(t, field)
	d.sculpt(document.Raise, geom.V(0, 0, 0))
	d.must(d.Save())
	return d, d.ground()
}

func TestAnOfferFindsGroundThatALaterSaveHasReplaced(t *testing.T) {
	d, hill := sculpted(t)
	d.must(d.Rename("ground", "Mine"))
	d.Close()
	second := openProject(t, d.dir, d.autosaves)
	second.sculpt(document.Lower, geom.V(8, 0, 0))
	second.must(second.Save())
	equal(t, "the files", d.sculptingFiles(), 1)
	third := openProject(t, d.dir, d.autosaves)
	third.must(third.Recover(third.Offers()[0]))
	equal(t, "the ground", third.ground(), hill)
	third.quiet()
}

func TestSaveWritesGroundThatACheckoutHasTakenAway(t *testing.T) {
	first, _ := sculpted(t)
	d := openProject(t, first.dir, t.TempDir())
	check(t, os.RemoveAll(filepath.Join(d.dir, "terrain")))
	runtime.GC()
	d.must(d.Save())
	equal(t, "the files", d.sculptingFiles(), 1)
}

func TestGroundThatAnotherSceneNamesStays(t *testing.T) {
	d, _ := sculpted(t)
	d.must(d.SaveAs("other"))
	d.sculpt(document.Lower, geom.V(8, 0, 0))
	d.must(d.Save())
	equal(t, "the files", d.sculptingFiles(), 2)
}

func TestAGameThatIsBeingEditedGivesASnapshotAndTakesNone(t *testing.T) {
	d := openScene(t, yard)
	taken := d.Game().Snapshot()
	if len(taken.World.Nodes) < d.Count() || d.Game().Restore(taken) == nil {
		t.Errorf("the snapshot has %d nodes, or was restored", len(taken.World.Nodes))
	}
}
