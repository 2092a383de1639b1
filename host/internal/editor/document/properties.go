package document

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func checkText(what, text string) error {
	switch {
	case len(text) > protocol.MaxNameBytes:
		return fmt.Errorf("a %s has %d bytes, over the limit of %d", what, len(text), protocol.MaxNameBytes)
	case !utf8.ValidString(text):
		return fmt.Errorf("the %s %s is not UTF-8", what, value.String(text))
	}
	return nil
}

func (p Pose) check() error {
	if !p.Position.Sane() || !p.Angles.Sane() || !p.Scale.Sane() {
		return fmt.Errorf("a position, rotation or scale takes finite numbers within ±%g", float64(geom.MaxMagnitude))
	}
	return nil
}

// Rename names a node, and has the fields and params that knew it by its old name follow. It merges.
func (d *Document) Rename(id, name string) *action.Record {
	e := d.begin(action.Command, "rename")
	return e.run("Rename", "rename\x00"+id, func() error {
		for _, n := range e.find([]string{id}) {
			renamed, old := *n.content, n.Name
			renamed.Name = name
			if err := checkText("name", name); err != nil {
				e.reject(n, err)
			} else if e.write(n, place{&renamed, n.parent, n.next}) {
				e.followRename(n, renaming{old, name})
			}
		}
		return nil
	})
}

// SetEnabled switches nodes on or off.
func (d *Document) SetEnabled(ids []string, enabled bool) *action.Record {
	how := alteration{name: "setEnabled", label: "Disable", aspect: func(entity *scene.Entity) value.Value { return value.Bool(entity.Enabled) }}
	if enabled {
		how.label = "Enable"
	}
	return d.alter(how, ids, func(c *content) error {
		c.Enabled = enabled
		return nil
	})
}

// SetTags replaces nodes' tags. Of any that repeat, the first is kept.
func (d *Document) SetTags(ids []string, tags []string) *action.Record {
	kept, err := distinctTags(tags)
	how := alteration{name: "setTags", label: "Set tags", aspect: func(entity *scene.Entity) value.Value { return scene.Strings(entity.Tags) }}
	return d.alter(how, ids, func(c *content) error {
		c.Tags = kept
		return err
	})
}

func distinctTags(tags []string) (kept []string, err error) {
	for _, tag := range tags {
		if err := checkText("tag", tag); err != nil {
			return nil, err
		}
		if !slices.Contains(kept, tag) {
			kept = append(kept, tag)
		}
		if len(kept) > protocol.MaxTags {
			return nil, fmt.Errorf("a node takes at most %d tags", protocol.MaxTags)
		}
	}
	return kept, nil
}

// SetLayer puts nodes in one of the project's layers. Both "" and "Default" are the default one.
func (d *Document) SetLayer(ids []string, layer string) *action.Record {
	var err error
	if layer == project.DefaultLayer {
		layer = ""
	} else if layer != "" {
		_, err = decl.Enum(append([]string{project.DefaultLayer}, d.files.Config.Layers...)...).Check("layer", value.String(layer))
	}
	how := alteration{name: "setLayer", label: "Set layer", aspect: func(entity *scene.Entity) value.Value { return value.String(entity.Layer) }}
	return d.alter(how, ids, func(c *content) error {
		c.Layer = layer
		return err
	})
}

// SetPose places a node in its parent's space. Calls in a row are one step until EndMerge.
func (d *Document) SetPose(id string, pose Pose) *action.Record {
	return d.SetPoses([]string{id}, []Pose{pose})
}

// SetPoses is SetPose for several nodes, with one pose for each.
func (d *Document) SetPoses(ids []string, poses []Pose) *action.Record {
	return alterEach(d, alteration{name: "setPose", label: "Transform", merges: "pose"}, ids, poses, func(c *content, pose Pose) error {
		c.setPose(pose)
		return c.pose().check()
	})
}

// SetSettings replaces the scene's own. It merges.
func (d *Document) SetSettings(settings Settings) *action.Record {
	e := d.begin(action.Command, "setSettings")
	return e.run("Scene settings", "settings", func() error {
		_, err := decl.Vector().Check("gravity", value.Vector(settings.Gravity))
		if err == nil && settings.Script != "" && settings.Script != d.Settings().Script {
			settings.Script, err = d.findScript(settings.Script)
		}
		err = errors.Join(err, checkText("name", settings.Name), checkText("state", settings.DefaultState), checkText("mode", settings.DefaultMode))
		if err == nil {
			e.write(d.tree.root, place{content: &content{settings: &settings}})
		}
		return err
	})
}
