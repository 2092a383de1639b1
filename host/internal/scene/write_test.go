package scene_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

func TestASceneIsWrittenInOneOrderWithoutItsDefaults(t *testing.T) {
	const given = `{"entities": [{"scale": [1, 1, 1], "enabled": false, "position": [-0, 1e-7, 2.50], "name": "<A>", "id": "a",
		"components": {"Wind": {}, "Mesh": {"primitive": "plane", "color": {"x": 1, "y": 0, "z": 0}}}, "children": [{"name": "B", "prefab": "prefabs/b.scene.json"}],
		"scripts": [{"params": {"z": [[1]], "a": true}, "path": "./a.lua"}]}], "name": "one", "defaultMode": "solo"}`
	const want = `{
  "format": 1,
  "defaultMode": "solo",
  "entities": [
    {
      "id": "a",
      "name": "<A>",
      "position": [0, 1e-07, 2.5],
      "enabled": false,
      "components": {
        "Mesh": {
          "color": [1, 0, 0],
          "primitive": "plane"
        },
        "Wind": {}
      },
      "scripts": [
        {
          "path": "a.lua",
          "params": {
            "a": true,
            "z": [
              [1]
            ]
          }
        }
      ],
      "children": [
        {
          "name": "B",
          "prefab": "prefabs/b.scene.json"
        }
      ]
    }
  ]
}
`
	files, err := project.OpenFolder(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = files.Close() }()
	for _, text := range []string{given, want} {
		loaded, err := scene.ParseDraft(files, "scenes/one.scene.json", []byte(text), component.NewCatalog())
		if err != nil {
			t.Fatal(err)
		}
		if written, err := loaded.Encode(); err != nil || string(written) != want {
			t.Errorf("it is written as\n%s\nwith the error %v", written, err)
		}
	}
}
