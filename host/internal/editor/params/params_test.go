package params_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/params"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

const source = `--@hidden
error("this is never run")
defaults = {
	--@header Motion
	--@desc How fast.
	--@slider 0 10 --@units m/s --@step 0.5
	speed = -2,
	gait = "walk", --@options walk | run
	gear = 1, --@options low|high
	tint = vec3(1), --@color
	note = "", --@multiline --@range 1 2
	secret = true, --@hidden
	target = noderef(),
	stops = { 1, 2 },
	roll = math.random(),
}
function update() defaults = {} end`

func spell(param params.Param) string {
	fallback, _ := json.Marshal(param.Default)
	return strings.Join(strings.Fields(fmt.Sprintln(param.Name, param.Type.Kind, string(fallback), param.Type.Range, param.Type.Names, param.Options,
		param.Header, param.Doc, param.Type.Units, param.Reference, param.Step, param.Slider, param.Multiline, param.Hidden, param.Computed)), " ")
}

func TestDefaultsAreReadWithTheirComments(t *testing.T) {
	want := []string{
		`speed number -2 &{0 10} [] [] Motion How fast. m/s 0.5 true false false false`,
		`gait enum "walk" <nil> [walk run] [] 0 false false false false`,
		`gear integer 1 &{0 1} [] [low high] 0 false false false false`,
		`tint color [1,1,1] &{0 1} [] [] 0 false false false false`,
		`note string "" <nil> [] [] 0 false true false false`,
		`secret boolean true <nil> [] [] 0 false false true false`,
		`target string "" <nil> [] [] node 0 false false false false`,
		`stops data [1,2] <nil> [] [] 0 false false false false`,
		`roll data null <nil> [] [] 0 false false false true`,
	}
	for _, text := range []string{source, "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n")} {
		found, err := params.Read("a.lua", text)
		if err != nil || len(found) != len(want) {
			t.Fatalf("there are %d params: %v", len(found), err)
		}
		for index, param := range found {
			if spell(param) != want[index] {
				t.Errorf("got  %s\nwant %s", spell(param), want[index])
			}
		}
	}
}

func TestTheCacheFollowsAFile(t *testing.T) {
	dir := t.TempDir()
	files, err := project.OpenFolder(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = files.Close() }()
	cache := params.NewCache(files)
	for text, want := range map[string]string{"defaults = {a = 1}": "1 <nil>", "local defaults = {a = 1}": "0 <nil>", "\ndefaults = {": "0 a.lua:2"} {
		if err := os.WriteFile(filepath.Join(dir, "a.lua"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if found, err := cache.Of("a.lua"); !strings.HasPrefix(fmt.Sprint(len(found), err), want) {
			t.Errorf("%q gives %d params and %v", text, len(found), err)
		}
	}
}
