package document

import (
	"fmt"
	"path"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func scriptPaths(entity *scene.Entity) value.Value {
	var paths []string
	for _, script := range entity.Scripts {
		paths = append(paths, script.Path)
	}
	return scene.Strings(paths)
}

// findScript returns the clean path of a script that exists.
func (d *Document) findScript(typed string) (string, error) {
	clean, err := d.files.Find(typed)
	if err == nil && path.Ext(clean) != ".lua" {
		err = fmt.Errorf("%s is not a script; its name must end in .lua", value.String(clean))
	}
	return clean, err
}

func (d *Document) isObjectStyle(script scene.Script) bool {
	text, _ := d.files.ReadScript(script.Path) // Playing says what is wrong with a script.
	is, _ := api.IsObjectStyle(string(text), d.files.Config.ScriptStyle == project.StyleObject)
	return is
}

func (d *Document) addScript(c *content, typed string) error {
	clean, err := d.findScript(typed)
	if err != nil || slices.ContainsFunc(c.Scripts, func(held scene.Script) bool { return held.Path == clean }) {
		return err
	}
	added := scene.Script{Path: clean, Params: value.Table()}
	if other := slices.IndexFunc(c.Scripts, d.isObjectStyle); other >= 0 && d.isObjectStyle(added) {
		return fmt.Errorf("a node takes at most one object-style script, and %s has %s; give %s to a child", value.String(c.Name), c.Scripts[other].Path, clean)
	}
	c.Scripts = append(slices.Clip(c.Scripts), added)
	return nil
}

// AddScript attaches a script to the nodes that lack it.
func (d *Document) AddScript(ids []string, path string) *action.Record {
	return d.alter(alteration{name: "addScript", label: "Add script", aspect: scriptPaths}, ids, func(c *content) error { return d.addScript(c, path) })
}

func (c *content) checkScript(index int) error {
	if index < 0 || index >= len(c.Scripts) {
		return fmt.Errorf("%s has no script at index %d; it has %d", value.String(c.Name), index, len(c.Scripts))
	}
	return nil
}

// RemoveScript detaches a node's script, by its place in Scripts.
func (d *Document) RemoveScript(id string, index int) *action.Record {
	return d.alter(alteration{name: "removeScript", label: "Remove script", aspect: scriptPaths}, []string{id}, func(c *content) error {
		if err := c.checkScript(index); err != nil {
			return err
		}
		c.Scripts = slices.Delete(slices.Clone(c.Scripts), index, index+1)
		return nil
	})
}

// SetParam overrides one of a script's defaults, or with nil stops doing so. It merges.
// A vector is kept as a list of three numbers, as it is in the file.
func (d *Document) SetParam(id string, index int, name string, to value.Value) *action.Record {
	return d.SetParams([]string{id}, []int{index}, name, []value.Value{to})
}

// SetParams is SetParam with one index and one value for each node.
func (d *Document) SetParams(ids []string, indices []int, name string, to []value.Value) *action.Record {
	if len(indices) != len(ids) {
		return d.attempt("setParam", func() error { return fmt.Errorf("there are %d indices for %d nodes", len(indices), len(ids)) })
	}
	indexOf := make(map[string]int, len(ids))
	for place, id := range ids {
		indexOf[id] = indices[place]
	}
	how := alteration{name: "setParam", label: "Set " + name, merges: fmt.Sprint(indices, name), aspect: func(entity *scene.Entity) value.Value {
		if index := indexOf[entity.ID]; index >= 0 && index < len(entity.Scripts) {
			return entity.Scripts[index].Params.Get(name)
		}
		return value.Value{}
	}}
	return alterEach(d, how, ids, to, func(c *content, to value.Value) error {
		index := indexOf[c.ID]
		if err := c.checkScript(index); err != nil {
			return err
		}
		checked, err := d.checkParam(c.Scripts[index].Path, name, to)
		if err != nil {
			return err
		}
		c.Scripts = slices.Clone(c.Scripts)
		c.Scripts[index].Params = c.Scripts[index].Params.With(name, checked.Map(vectorAsList))
		return scene.Storable(c.Scripts[index].Params, true)
	})
}

// checkParam accepts anything for a script whose defaults cannot be read, or that has none.
func (d *Document) checkParam(script, name string, given value.Value) (value.Value, error) {
	declared, _ := d.Params(script)
	if given.IsNil() || len(declared) == 0 {
		return given, nil
	}
	var names []string
	for _, param := range declared {
		if names = append(names, param.Name); param.Name == name {
			return param.Type.Check(name, given)
		}
	}
	return given, fmt.Errorf("%s is not in the `defaults` of %s%s", value.String(name), script, decl.DidYouMean(name, names))
}

func vectorAsList(leaf value.Value) value.Value {
	if vector := leaf.Vector(); leaf.Kind() == value.KindVector {
		return value.List(value.Number(vector.X), value.Number(vector.Y), value.Number(vector.Z))
	}
	return leaf
}
