package assets

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func openLibrary(t *testing.T) *Library {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	files, err := project.OpenFolder(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	library := Open(files)
	t.Cleanup(library.Close)
	t.Cleanup(func() { _ = files.Close() })
	return library
}

// expect calls a function, and looks for want in its spelled results and its warnings.
func expect(t *testing.T, library *Library, want, name string, texts ...string) []value.Value {
	t.Helper()
	var arguments []value.Value
	for _, text := range texts {
		arguments = append(arguments, value.String(text))
	}
	for _, function := range library.Table().Functions {
		if function.Name != "assets."+name {
			continue
		}
		checked, _ := function.Bind(arguments)
		call := service.Call{Group: &project.ScriptGroup{Name: "main", MemoryMB: 16}, Arguments: checked}
		results, err := function.Run(&call)
		got := fmt.Sprint(results, call.Warnings, err)
		for _, result := range results {
			got += result.Text()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s(%.40q): got %.300s, want %s", name, texts, got, want)
		}
		return results
	}
	t.Fatalf("there is no %s", name)
	return nil
}

func TestARefusedPathNamesItsRule(t *testing.T) {
	library := openLibrary(t)
	if err := os.Symlink(t.TempDir(), filepath.Join(library.files.Dir, "out")); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"/a": "absolute", "a/../../b": "outside the project", "out/a": "link", "./save/main": "folder of saves", "user://../mods/a": "outside user://",
	} {
		for _, name := range []string{"getFile", "getContents", "readBytes"} {
			expect(t, library, want, name, path)
		}
	}
	expect(t, library, "[] [] <nil>", "getFile", "missing.txt")
	expect(t, library, "only to paths that start with user://", "writeText", "a.txt", "")
	expect(t, library, "outside user://", "writeText", "user://../a.txt", "")
}

func TestAListingStopsAtItsLimitAndSaysSo(t *testing.T) {
	library := openLibrary(t)
	first := filepath.Join(library.files.Dir, "first")
	err := os.WriteFile(first, nil, 0o666)
	for index := 0; index < maxListed && err == nil; index++ {
		err = os.Link(first, first+strconv.Itoa(index))
	}
	if got := expect(t, library, "limit of 20000 files", "getContents"); err != nil || got[0].Len() != maxListed {
		t.Errorf("listed %d, %v", got[0].Len(), err)
	}
	// At the limit there is no warning. The library's folder holds nothing else.
	if err := os.Remove(first); err != nil {
		t.Fatal(err)
	}
	if got := expect(t, library, "] [] <nil>", "getContents"); got[0].Len() != maxListed {
		t.Errorf("listed %d", got[0].Len())
	}
}

func TestJSONIsReadOrRefusedWithItsLine(t *testing.T) {
	library := openLibrary(t)
	for text, want := range map[string]string{
		"\uFEFF[1,\r\n\"é\", true]":              `[[1, "é", true]]`,
		"{\n\"a\": 1,\n\"b\" 2}":                 "user://a.json:3:",
		"[1] 2":                                  "more after",
		"":                                       "empty",
		"1e999":                                  "too large",
		strings.Repeat("[", 33):                  "limit of 32",
		"[" + strings.Repeat("0,", 1<<16) + "0]": "limit of 65536 keys and values",
		strings.Repeat(" ", 4<<20+1):             "limit of 4 MB",
	} {
		expect(t, library, "[true]", "writeBytes", "user://a.json", text)
		expect(t, library, want, "readJson", "user://a.json")
	}
	expect(t, library, "not UTF-8", "writeJson", "user://a.json", "\xff")
	expect(t, library, `[["user://a.json"]]`, "getContents", "user://")
}

func TestTheQuotaCountsAReplacedFileOnce(t *testing.T) {
	tree := fstest.MapFS{"a/b": {Data: make([]byte, 10)}}
	if checkQuota(tree, "a/b", maxUserBytes) != nil || checkQuota(tree, "a/c", maxUserBytes-9) == nil {
		t.Error("bytes are miscounted")
	}
	for index := range maxUserEntries - 2 {
		tree[strconv.Itoa(index)] = &fstest.MapFile{}
	}
	if checkQuota(tree, "a/b", 0) != nil || checkQuota(tree, "a/c", 0) == nil {
		t.Error("files are miscounted")
	}
}
