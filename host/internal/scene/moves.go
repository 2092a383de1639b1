package scene

import (
	"path"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Moves says where files and folders have gone: the new clean path for each old one.
type Moves map[string]string

// Path returns where a file is now. Text with no extension is taken for a word, not a file.
func (m Moves) Path(typed string) string {
	if path.Ext(typed) == "" {
		return typed
	}
	clean, err := project.CleanPath(typed)
	if err != nil {
		return typed
	}
	for above := clean; above != "." && above != "/"; above = path.Dir(above) {
		if to, moved := m[above]; moved {
			return to + clean[len(above):]
		}
	}
	return typed
}

// Data returns a value in which every path has followed its file.
func (m Moves) Data(data value.Value) value.Value {
	return data.Map(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindString {
			return value.String(m.Path(leaf.Text()))
		}
		return leaf
	})
}

// Entity has one entity follow the moves, but not its children. Its slices are replaced, never written to.
func (m Moves) Entity(entity *Entity) {
	entity.Prefab = m.Path(entity.Prefab)
	entity.Components, entity.Scripts = slices.Clone(entity.Components), slices.Clone(entity.Scripts)
	for index, part := range entity.Components {
		entity.Components[index].Fields = m.Data(part.Fields)
	}
	for index, script := range entity.Scripts {
		entity.Scripts[index] = Script{m.Path(script.Path), m.Data(script.Params)}
	}
}
