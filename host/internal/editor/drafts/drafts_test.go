package drafts_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/drafts"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

const script = "a.lua"

type desk struct {
	*drafts.Set
	t                 *testing.T
	folder, autosaves string
}

func newDesk(t *testing.T, content string) *desk {
	d := &desk{t: t, folder: t.TempDir(), autosaves: t.TempDir()}
	d.write(content)
	d.start()
	return d
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) start() {
	files, err := project.OpenFolder(d.folder)
	d.must(err)
	set, err := drafts.New(files, d.autosaves)
	d.must(err)
	d.Set = set
	d.t.Cleanup(func() { _ = errors.Join(set.Close(), files.Close()) })
}

func (d *desk) write(content string) {
	d.must(os.WriteFile(filepath.Join(d.folder, script), []byte(content), 0o600))
}

func (d *desk) expectOnDisk(want string) {
	d.t.Helper()
	if got, err := os.ReadFile(filepath.Join(d.folder, script)); err != nil || string(got) != want {
		d.t.Fatalf("the file holds %q (%v), want %q", got, err, want)
	}
}

// edited opens a script and types an x at its start.
func (d *desk) edited(name string) *drafts.File {
	d.t.Helper()
	file, err := d.Open(name)
	d.must(err)
	file.Buffer.Type("x")
	return file
}

func (d *desk) pollUntil(met func(conflicts []*drafts.File) bool) {
	d.t.Helper()
	for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(5 * time.Millisecond) {
		conflicts, err := d.Poll()
		if d.must(err); met(conflicts) {
			return
		}
	}
	d.t.Fatal("the change was never noticed")
}

func TestAFileIsSavedAsItWasSpelled(t *testing.T) {
	for before, after := range map[string]string{"a\nb": "xa\nb", "\uFEFFa\r\nb\r\n": "\uFEFFxa\r\nb\r\n", "a\rb": "xa\rb", "a\r\nb\r\nc\n": "xa\r\nb\r\nc\r\n"} {
		d := newDesk(t, before)
		file := d.edited(script)
		if !strings.HasPrefix(file.Source(), "xa\nb") || !file.Dirty() {
			t.Errorf("%q was read as %q", before, file.Source())
		}
		d.must(d.Save(file))
		if d.expectOnDisk(after); file.Dirty() {
			t.Errorf("%q is dirty after saving", before)
		}
	}
}

func TestOtherEncodingsAreRefusedByName(t *testing.T) {
	for content, want := range map[string]string{"\xff\xfea\x00": "UTF-16", "a\x00b\x00": "UTF-16", "a\n\xe9": "not valid UTF-8 in line 2"} {
		if _, err := newDesk(t, content).Open(script); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), script) {
			t.Errorf("%q gave %v", content, err)
		}
	}
}

func TestAChangeOnDiskReloadsUnlessThereAreEdits(t *testing.T) {
	d := newDesk(t, "one")
	file := d.edited(script)
	file.Buffer.Undo()
	d.write("two")
	d.pollUntil(func([]*drafts.File) bool { return file.Source() == "two" && !file.Dirty() })
	file.Buffer.Type("x")
	d.write("three")
	d.pollUntil(func(conflicts []*drafts.File) bool { return len(conflicts) == 1 })
	d.must(d.Reload(file))
	if file.Buffer.Undo(); file.Source() != "xtwo" {
		t.Fatalf("undoing the reload gave %q", file.Source())
	}
}

func TestSavingNeverOverwritesAChangeUnasked(t *testing.T) {
	for _, theirs := range []string{"theirs", "\xff\xfea\x00"} {
		d := newDesk(t, "one")
		file := d.edited(script)
		d.write(theirs)
		if err := d.Save(file); !errors.Is(err, drafts.ErrConflict) {
			t.Fatalf("saving gave %v", err)
		}
		d.expectOnDisk(theirs)
		d.KeepEdits(file)
		d.must(d.Save(file))
		d.expectOnDisk("xone")
	}
}

func TestSavingGoesThroughALink(t *testing.T) {
	d := newDesk(t, "one")
	d.must(os.Symlink(script, filepath.Join(d.folder, "link.lua")))
	d.must(d.Save(d.edited("link.lua")))
	d.expectOnDisk("xone")
}

func TestUnsavedWorkIsOfferedEvenIfItsFileIsGone(t *testing.T) {
	d := newDesk(t, "one")
	d.edited(script)
	d.must(d.Close())
	d.must(os.Remove(filepath.Join(d.folder, script)))
	d.start()
	offers := d.Offers()
	if len(offers) != 1 || offers[0].Scene != script {
		t.Fatalf("the offers are %v", offers)
	}
	files, err := d.Recover(offers[0])
	d.must(err)
	d.must(d.Save(files[0]))
	d.expectOnDisk("xone")
	if d.must(d.Close()); len(d.Offers()) > 0 {
		t.Fatal("saved work is still offered")
	}
}

func TestRecoveredWorkDoesNotReplaceAFileThatHasChangedSince(t *testing.T) {
	d := newDesk(t, "one\r\n")
	d.edited(script)
	restart := func() *drafts.File {
		d.must(d.Close())
		d.start()
		files, err := d.Recover(d.Offers()[0])
		d.must(err)
		return files[0]
	}
	if restart().Conflict {
		t.Fatal("a file that is as it was is in conflict")
	}
	d.write("theirs")
	restart()
	file := restart()
	if err := d.Save(file); !errors.Is(err, drafts.ErrConflict) {
		t.Fatalf("saving gave %v", err)
	}
	d.expectOnDisk("theirs")
	d.KeepEdits(file)
	d.must(d.Save(file))
	d.expectOnDisk("xone\n")
}
