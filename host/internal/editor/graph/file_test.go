package graph_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

const stored = `{
  "format": 1,
  "nodes": [
    {"id":1,"kind":"onUpdate","at":[0,0]},
    {"id":2,"kind":"setProperty","at":[200,0],"type":"vec3","property":"pos","values":{"value":[0,1.5,0]}}
  ],
  "links": [
    {"from":1,"output":"then","to":2,"input":"run"}
  ]
}
`

func windows(text string) []byte {
	return []byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))
}

func TestAFileIsWrittenBackAsItWas(t *testing.T) {
	read, err := graph.Parse(windows(stored))
	must(t, err)
	if string(read.Bytes()) != stored {
		t.Fatalf("%s", read.Bytes())
	}
}

func TestBadFilesAreRefusedByName(t *testing.T) {
	for _, each := range [][3]string{
		{`"format": 1`, `"format": 2, "more": 1`, "newer"},
		{`"format": 1,`, ``, `"format": 1`},
		{`"id":2`, `"id":1`, "two nodes have the id 1"},
		{`"id":2`, `"id":"2"`, "line 5"},
		{`"onUpdate"`, `"onUpdat"`, `no kind "onUpdat"`},
		{`"at":[0,0]`, `"place":[0,0]`, `"place"`},
		{`[0,1.5,0]`, `[0,1.5]`, "takes vec3"},
		{`[0,1.5,0]`, `[0,1e999,0]`, "takes vec3"},
		{`[0,1.5,0]`, "[\n  null,\n  1,\n  0]", `not "[ null, 1, 0]"`},
		{`"pos"`, "\"caf\xe9\"", "not valid UTF-8"},
		{`"to":2`, `"to":3`, "does not exist"},
		{`"then"`, `"dt"`, "takes flow"},
		{`"links": [`, `"links": [{"from":1,"output":"then","to":2,"input":"run"},`, "two links"},
		{`"nodes": [`, `"nodes": [` + strings.Repeat("{},", graph.MaxNodes), "1000 nodes"},
		{`"pos"`, `"` + strings.Repeat("x", 2000) + `"`, "1024 bytes"},
	} {
		_, err := graph.Parse([]byte(strings.Replace(stored, each[0], each[1], 1)))
		wantError(t, err, each[2])
	}
}

func FuzzWhatParsesIsStableAndCompilesCleanly(f *testing.F) {
	f.Add([]byte(stored))
	f.Add([]byte(`{"format":1,"nodes":[{"id":1,"kind":"add","values":{"a":-0}}],"links":[{"from":1,"output":"result","to":1,"input":"a"}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		read, err := graph.Parse(text)
		if err != nil {
			return
		}
		again, err := graph.Parse(read.Bytes())
		if err != nil || !bytes.Equal(again.Bytes(), read.Bytes()) {
			t.Fatalf("%v for %s", err, read.Bytes())
		}
		if script := graph.Compile(read); len(script.Problems) == 0 {
			wantClean(t, script.Lua)
		}
	})
}

func TestSavingNeverReplacesWhatAPersonWrote(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "project.toml"), []byte("name = \"yard\"\nentry_scene = \"main.scene.json\"\n"), 0o600))
	files, err := project.Open(folder)
	must(t, err)
	defer func() { _ = files.Close() }()
	const path, scriptPath = "scripts/lift.graph.json", "scripts/lift.lua"
	must(t, files.Replace(path, []byte(stored)))
	sheet, err := graph.OpenSheet(files, path)
	must(t, err)
	first := sheet.Script().Lua
	wantScript := func(want string) {
		t.Helper()
		if got, _ := files.ReadScript(scriptPath); string(got) != want {
			t.Fatalf("the script is %q", got)
		}
	}
	for _, byHand := range []string{"print(1)\n", first + "print(1)\n"} {
		must(t, files.Replace(scriptPath, []byte(byHand)))
		wantError(t, sheet.WriteScript(), "by hand")
		wantScript(byHand)
	}

	must(t, files.Replace(scriptPath, windows(first)))
	must(t, graph.CheckFile(files, path))
	must(t, sheet.SetProperty(2, "size"))
	if !sheet.Dirty() || sheet.SaveAs(path) != nil || sheet.Dirty() || sheet.Stale() {
		t.Fatal("saving did not leave the graph clean")
	}
	wantError(t, graph.CheckFile(files, path), "out of date")
	must(t, sheet.WriteScript())
	second := sheet.Script().Lua
	wantScript(second)

	must(t, sheet.SetProperty(2, ""))
	must(t, sheet.SaveAs(path))
	wantError(t, sheet.WriteScript(), "needs a property")
	wantError(t, graph.CheckFile(files, path), path+": Set Property #2 needs a property")
	wantScript(second)

	must(t, files.Replace(path, []byte(stored)))
	if !sheet.Stale() {
		t.Error("a change on disk went unseen")
	}
	wantError(t, sheet.SaveAs("../out.graph.json"), "out.graph.json")
}

func TestAFileThatChangesLosesNeitherVersion(t *testing.T) {
	files, err := project.OpenFolder(t.TempDir())
	must(t, err)
	defer func() { _ = files.Close() }()
	const path = "lift.graph.json"
	must(t, files.Replace(path, []byte(stored)))
	sheet, err := graph.OpenSheet(files, path)
	must(t, err)
	must(t, sheet.SetProperty(2, "size"))
	recovered := func(from *graph.Sheet) *graph.Sheet {
		found, err := graph.RecoverSheet(files, path, from.Work())
		must(t, err)
		return found
	}
	if again := recovered(sheet); again.Stale() || !again.Dirty() {
		t.Fatal("work on a file that is as it was is not simply unsaved")
	}
	must(t, graph.NewSheet(files).SaveAs(path))
	if sheet = recovered(recovered(sheet)); !sheet.Stale() {
		t.Fatal("recovered work would replace a newer file unasked")
	}
	if must(t, sheet.Reload()); sheet.Dirty() || sheet.Stale() || len(sheet.Graph().Nodes) != 1 {
		t.Fatal("the file was not loaded")
	}
	if sheet.Undo(); !sheet.Dirty() || sheet.Graph().Node(2).Property != "size" {
		t.Fatal("undo did not bring the work back")
	}
}
