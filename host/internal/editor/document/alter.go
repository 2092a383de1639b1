package document

import (
	"fmt"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
)

// alteration is an edit of nodes' content.
type alteration struct {
	name, label string
	// merges is what edits in a row must share, beside their name and nodes, to be one step. With "" none are.
	merges string
	aspect aspect
}

// alter has a function change a copy of each node's content. It must replace slices, and not write to them.
func (d *Document) alter(how alteration, ids []string, work func(*content) error) *action.Record {
	e := d.begin(action.Command, how.name)
	e.aspect = how.aspect
	key := ""
	if how.merges != "" {
		key = strings.Join(append([]string{how.name, how.merges}, ids...), "\x00")
	}
	return e.run(how.label, key, func() error {
		for _, n := range e.find(ids) {
			altered := *n.content
			if err := work(&altered); err != nil {
				e.reject(n, err)
			} else {
				e.write(n, place{&altered, n.parent, n.next})
			}
		}
		return nil
	})
}

// alterEach is alter with one of something for each node.
func alterEach[Given any](d *Document, how alteration, ids []string, given []Given, work func(*content, Given) error) *action.Record {
	if len(ids) != len(given) {
		return d.attempt(how.name, func() error { return fmt.Errorf("there are %d values for %d nodes", len(given), len(ids)) })
	}
	byID := make(map[string]Given, len(ids))
	for index, id := range ids {
		byID[id] = given[index]
	}
	return d.alter(how, ids, func(c *content) error { return work(c, byID[c.ID]) })
}
