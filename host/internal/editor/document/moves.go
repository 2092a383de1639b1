package document

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// RewritePaths follows files or folders that have moved, old path to new: in the open scene, its history and the offers.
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
		return d.RewriteOffers(clean)
	})
}

// RewriteOffers has the work that crashed editors have left follow files that have moved, by their clean paths.
func (d *Document) RewriteOffers(moves scene.Moves) error {
	var faults []error
	for _, offer := range d.Offers() {
		work, err := offer.Open()
		if err != nil {
			continue // Recovering it says what is wrong.
		}
		text, err := d.restate(offer.Scene, []byte(work.Text), moves)
		if err == nil {
			files := map[string][]byte{}
			for path, data := range work.Files {
				files[moves.Path(path)] = data
			}
			work.Text, work.Files, work.Base = string(text), files, d.rebase(work.Base, moves.Path(offer.Scene), moves)
			err = offer.Replace(moves.Path(offer.Scene), work)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("the unsaved work on %s still names moved files by their old paths: %w", cmp.Or(offer.Scene, untitled), err))
		}
	}
	return errors.Join(faults...)
}

// rebase returns the digest of a scene's file if only some moves have changed it since it had another, and else that other.
func (d *Document) rebase(base, path string, moves scene.Moves) string {
	text, readErr := d.files.ReadText(path, scene.MaxBytes)
	if before, err := library.BeforeMoves(text, moves); errors.Join(readErr, err) == nil && digest(before) == base {
		return digest(text)
	}
	return base
}

// follow changes content in place, which nothing else does, since history shares it.
func (d *Document) follow(moves scene.Moves) {
	d.path, d.original.moves = moves.Path(d.path), append(d.original.moves, moves)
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
