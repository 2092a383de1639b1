package document

import (
	"errors"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// RewritePaths follows files or folders that have moved, old path to new: in the open scene and in its history.
// It is not a step and leaves the dirty mark as it is, since the asset library rewrites the scenes on disk.
func (d *Document) RewritePaths(moves map[string]string) *action.Record {
	return d.attempt("rewritePaths", func() error {
		clean := scene.Moves{}
		for from, to := range moves {
			cleanFrom, fromErr := project.CleanPath(from)
			cleanTo, toErr := project.CleanPath(to)
			if err := errors.Join(fromErr, toErr); err != nil {
				return err
			}
			clean[cleanFrom] = cleanTo
		}
		d.finishGestures()
		d.follow(clean)
		return nil
	})
}

// follow changes content in place, which nothing else does, since history shares it.
func (d *Document) follow(moves scene.Moves) {
	d.path = moves.Path(d.path)
	d.sculptings.follow(moves)
	seen, walked := map[*content]bool{}, map[*node]bool{}
	rewrite := func(c *content) {
		if seen[c] {
			return
		}
		if seen[c] = true; c.settings != nil {
			c.settings.Script = moves.Path(c.settings.Script)
		}
		moves.Entity(&c.Entity)
	}
	for n := range d.tree.root.subtree() {
		before := n.Entity
		if rewrite(n.content); !sameRecord(&before, &n.Entity) {
			d.tree.outdated = append(d.tree.outdated, n)
		}
	}
	for _, taken := range append([]*step{&d.history.open}, d.history.steps...) {
		for _, each := range taken.changes {
			rewrite(each.from.content)
			rewrite(each.to.content)
			if each.node.parent == nil && !walked[each.node] {
				walked[each.node] = true
				for n := range each.node.subtree() {
					rewrite(n.content)
				}
			}
		}
	}
	d.revision++
	d.safety.kept = 0
	d.catchUp()
}
