package scene

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

func FuzzAnyTextIsASceneOrARefusalWithinTheFile(f *testing.F) {
	f.Add([]byte(full))
	f.Add([]byte(`{"entities": [{"name": "A", "components": {"Light": {"fog": true}}},], "format": 2} // end`))
	files := projectWith(f, "a.scene.json", "")
	catalog := component.NewCatalog()
	f.Fuzz(func(t *testing.T, text []byte) {
		_, asDraft := ParseDraft(files, "a.scene.json", text, catalog)
		scene, err := newReader(files, catalog, "a.scene.json", text, false).read()
		if err == nil && asDraft != nil {
			t.Fatalf("a scene that plays is refused as a draft: %v", asDraft)
		}
		if err == nil {
			if scene == nil || !json.Valid(text) {
				t.Fatal("accepted text that is not JSON")
			}
			return
		}
		refusal, ok := errors.AsType[*project.Refusal](err)
		if !ok || refusal.Line > 1+bytes.Count(text, []byte("\n")) || strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Fatalf("got %q", err)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for _, nodes := range []int{10_000, 100_000} {
		entities := make([]string, nodes)
		for index := range entities {
			entities[index] = fmt.Sprintf(`{"name": "Mover %d", "position": [%d, 0.5, -3.25], "components": {"Mesh": {"color": [1, 0.5, 0]}},
				"scripts": [{"path": "scripts/spin.lua", "params": {"speed": 2, "height": 0.5}}]}`, index, index)
		}
		files := projectWith(b, "a.scene.json", `{"entities": [`+strings.Join(entities, ",\n")+"]}")
		catalog := component.NewCatalog()
		b.Run(fmt.Sprintf("nodes=%d", nodes), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Load(files, "a.scene.json", catalog); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
