package document_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
)

func TestDeedsMergeByKeyAndLeaveTheDirtyMarkAlone(t *testing.T) {
	d, count := openScene(t, yard), 0
	add := func(key string) {
		count++
		d.must(d.Record("Count", key, action.Deed{Undo: func() error { count--; return nil }, Redo: func() error { count++; return nil }}))
	}
	d.must(d.Play(document.PlayOptions{}))
	add("a")
	d.must(d.Stop())
	add("b")
	add("b")
	equal(t, "dirty", d.Dirty(), false)
	d.must(d.Undo())
	equal(t, "the count after one undo", count, 1)
	d.must(d.Undo())
	d.must(d.Redo())
	d.must(d.Redo())
	equal(t, "the count after both are redone", count, 3)
}

func TestUndoTakesBackWhatWasWrittenToAPrefab(t *testing.T) {
	const prefab = "prefabs/arm.scene.json"
	d := openScene(t, yard)
	_ = d.Group("Fail", func() error {
		d.must(d.SavePrefab("arm", "arm"))
		return errors.New("it fails")
	})
	equal(t, "the file of a command that failed", d.Files().Exists(prefab), false)

	d.must(d.SavePrefab("arm", "arm"))
	first := d.file(prefab)
	d.must(d.Rename("hand", "Claw"))
	d.must(d.ApplyPrefab("arm"))
	d.must(d.Undo())
	equal(t, "the prefab", d.file(prefab), first)
	d.must(d.Undo())

	writeFile(t, filepath.Join(d.dir, prefab), first+"\n")
	d.refused(d.Undo(), prefab+" has changed since")
	equal(t, "the link", d.node("arm").Prefab, prefab)
	writeFile(t, filepath.Join(d.dir, prefab), first)
	d.must(d.Undo())
	equal(t, "the file", d.Files().Exists(prefab), false)
	d.must(d.Redo())
	d.must(d.SavePrefabOver("crate", "arm"))
	equal(t, "a prefab that was replaced is as it was", d.file(prefab) == first, false)
	d.must(d.Undo())
	equal(t, "the prefab", d.file(prefab), first)
}
