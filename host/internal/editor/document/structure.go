package document

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Create adds a node and selects it. The record's ID is the new node's.
func (d *Document) Create(spec Spec) *action.Record {
	e := d.begin(action.Command, "create")
	return e.run("Create", "", func() error {
		made, err := d.fromTemplate(spec.Template)
		if err != nil {
			return err
		}
		for _, part := range spec.Components {
			if err := d.setComponent(made, part.Name, part.Fields); err != nil {
				return err
			}
		}
		for _, script := range spec.Scripts {
			if err := d.addScript(made, script); err != nil {
				return err
			}
		}
		return e.insert(grow(&made.Entity, newID), spec)
	})
}

// insert puts a new subtree where a spec says, and selects it.
func (e *edit) insert(made *node, spec Spec) error {
	parent, next, found := e.findPlace(spec.Parent, spec.Before)
	if !found {
		return nil
	}
	e.renameCopy(made, cmp.Or(spec.Name, e.tree.freeName(made.Name)))
	if made.Position = (geom.Vec3{}); spec.Position != nil {
		made.Position = tidy(e.World().Table().World(parent.handle.Index).Unapply(*spec.Position))
	}
	if err := errors.Join(checkText("name", made.Name), made.pose().check()); err != nil {
		return err
	}
	if e.write(made, place{made.content, parent, next}) {
		e.entities().Set(refOf(made.ID))
	}
	return nil
}

// findPlace returns a parent and the child to go ahead of, which is nil for the end. If there are none it ends the record.
func (e *edit) findPlace(parentID, before string) (parent, next *node, found bool) {
	if parent, next = e.tree.byID[parentID], e.tree.byID[before]; parentID == "" {
		parent = e.tree.root
	}
	switch {
	case parent == nil:
		e.record.End(action.Refused, action.EntityMissing, fmt.Sprintf("the parent %s is not in the scene", value.String(parentID)))
	case before != "" && (next == nil || next.parent != parent):
		e.record.End(action.Refused, action.EntityMissing, fmt.Sprintf("the parent has no child %s to go ahead of", value.String(before)))
	default:
		found = true
	}
	return parent, next, found
}

func (d *Document) orSelected(ids []string) []string {
	if len(ids) == 0 {
		return d.Selected()
	}
	return ids
}

// Duplicate copies nodes, or with no ids the selection, and selects the copies. Each row is a copy's.
func (d *Document) Duplicate(ids ...string) *action.Record {
	e := d.begin(action.Duplicate, "duplicate")
	return e.run("Duplicate", "", func() error {
		var copies []string
		originals, _ := topmost(e.find(d.orSelected(ids)))
		for _, original := range originals {
			copied := original.clone()
			if name := d.tree.freeName(copied.Name); checkText("name", name) == nil {
				d.renameCopy(copied, name)
			}
			if e.write(copied, place{copied.content, original.parent, original.next}) {
				copies = append(copies, copied.ID)
			}
		}
		if len(copies) > 0 {
			d.entities().Set(refsOf(copies)...)
		}
		return nil
	})
}

// Delete removes nodes, or with no ids the selection.
func (d *Document) Delete(ids ...string) *action.Record {
	e := d.begin(action.Delete, "delete")
	return e.run("Delete", "", func() error {
		top, below := topmost(e.find(d.orSelected(ids)))
		for _, n := range below {
			e.expect(n, place{content: n.content}).Changed = true
		}
		for _, n := range top {
			e.write(n, place{content: n.content})
		}
		d.pruneSelection()
		return nil
	})
}

// Reparent moves nodes under a parent ("" is the top), ahead of a sibling ("" is the end). They keep their pose in the world.
func (d *Document) Reparent(ids []string, parentID, before string) *action.Record {
	e := d.begin(action.Command, "reparent")
	return e.run("Reparent", "", func() error {
		parent, next, found := e.findPlace(parentID, before)
		if !found {
			return nil
		}
		moving, _ := topmost(e.find(ids))
		listed := map[*node]bool{}
		for _, n := range moving {
			listed[n] = true
		}
		for listed[next] {
			next = next.next
		}
		for _, n := range moving {
			if moved, err := n.under(parent); err != nil {
				e.reject(n, err)
			} else {
				e.write(n, place{moved, parent, next})
			}
		}
		return nil
	})
}

// under returns a node's content with the pose that keeps it where it is, below another parent.
func (n *node) under(parent *node) (*content, error) {
	if parent == n.parent {
		return n.content, nil
	}
	from, to := n.parent.placed(), parent.placed()
	if to.Scale.X == 0 || to.Scale.Y == 0 || to.Scale.Z == 0 {
		return nil, fmt.Errorf("%s has a scale of 0, so nothing can keep its place under it", value.String(parent.Name))
	}
	moved, local := *n.content, to.Relative(n.placed())
	if from != to {
		moved.Position, moved.Scale = tidy(local.Position), tidy(local.Scale)
	}
	if from.Rotation != to.Rotation {
		moved.Angles = tidyAngles(local.Rotation)
	}
	return &moved, moved.pose().check()
}

// placed returns a node's authored pose in the world.
func (n *node) placed() geom.Transform {
	if n.parent == nil {
		return geom.Identity()
	}
	return n.parent.placed().Compose(geom.Transform{Position: n.Position, Rotation: n.Angles.Quat(), Scale: n.Scale})
}

// tidy takes off the noise of arithmetic, so that a file says 2 and not 1.9999999999999998.
func tidy(vector geom.Vec3) geom.Vec3 {
	return geom.V(tidyNumber(vector.X), tidyNumber(vector.Y), tidyNumber(vector.Z))
}

func tidyNumber(number float64) float64 {
	const perUnit, noise = 1e6, 1e-11
	switch round := math.Round(number*perUnit) / perUnit; {
	case !(math.Abs(round-number) < noise):
		return number
	case round == 0:
		return 0
	default:
		return round
	}
}

// tidyAngles prefers round numbers of degrees.
func tidyAngles(rotation geom.Quat) geom.Angles {
	angles := rotation.Normalized().Angles()
	degrees := tidy(geom.V(angles.Yaw, angles.Pitch, angles.Roll).Scale(180 / math.Pi))
	return geom.Angles{Yaw: degrees.X / 180 * math.Pi, Pitch: degrees.Y / 180 * math.Pi, Roll: degrees.Z / 180 * math.Pi}
}

func emptyEntity(name string) scene.Entity {
	return scene.Entity{Name: name, Scale: geom.V(1, 1, 1), Enabled: true}
}
