package library

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// matching works out which asset each file on the disk is.
type matching struct {
	*survey
	// names is the survey's files in order.
	names []string
	known map[string]*record
	taken map[ID]bool
	// origins holds the earlier path of each file that has moved.
	origins map[string]string
}

// reconcile brings the records, the sidecars and the paths in other files into line with the disk.
// It is given the earlier paths of the files that the editor itself has just moved.
func (d *database) reconcile(moved map[string]string) error {
	found, err := d.scan()
	if err != nil {
		return err
	}
	match := &matching{survey: found, names: slices.Sorted(maps.Keys(found.records)), known: d.records, taken: map[ID]bool{}, origins: map[string]string{}}
	for name, origin := range moved {
		if old := d.records[origin]; old != nil && found.records[name] != nil {
			match.claim(name, origin, *old)
		}
	}
	match.bySidecar()
	match.byPlace()
	strays := match.byContent()
	for _, each := range found.records {
		if each.ID == 0 {
			each.ID, each.Imported, each.Schema = newID(), each.Hash, importerSchema
		}
	}
	d.records, d.sidecars = found.records, found.sidecars
	// Paths come first, so that a crash in between leaves sidecars that still show the move.
	if moves := newMoves(match.origins, found); len(moves.Files) > 0 {
		d.rewriteUsers(moves)
		d.warnOfScripts(moves)
		d.moves = append(d.moves, moves)
	}
	d.updateSidecars(strays)
	d.publish(found.folders)
	return nil
}

// claim gives a file an identity, unless it has one or that one is taken.
func (m *matching) claim(name, origin string, identity record) bool {
	each := m.records[name]
	if each.ID != 0 || identity.ID == 0 || m.taken[identity.ID] {
		return false
	}
	each.ID, each.Imported, each.Schema = identity.ID, identity.Imported, identity.Schema
	m.taken[each.ID] = true
	if origin != name {
		m.origins[name] = origin
	}
	return true
}

func (s sidecar) identity() record {
	return record{ID: s.ID, Hash: s.Hash, Imported: s.Hash, Schema: s.Schema}
}

// bySidecar serves first the files that lie where their sidecars say, so that of two with one id the copy gets a new one.
func (m *matching) bySidecar() {
	places := make(map[ID]string, len(m.known))
	for name, each := range m.known {
		places[each.ID] = name
	}
	for _, name := range m.names {
		content := m.sidecars[name].Content
		if old := m.known[name]; content.ID == 0 && old != nil && m.sidecars[name].foreign {
			m.claim(name, name, *old)
		}
		if content.Path != name {
			continue
		}
		// Version control can deliver a move whose sidecar is already up to date.
		origin := places[content.ID]
		if origin == "" || m.records[origin] != nil {
			origin = name
		}
		m.claim(name, origin, content.identity())
	}
	for _, name := range m.names {
		content := m.sidecars[name].Content
		origin := content.Path
		if places[content.ID] == name {
			origin = name // The move has been followed, but the sidecar could not be written.
		}
		m.claim(name, origin, content.identity())
	}
}

// byPlace serves the files that have stayed, and whose sidecars are lost, damaged or could never be written.
func (m *matching) byPlace() {
	for _, name := range m.names {
		if old := m.known[name]; old != nil {
			m.claim(name, name, *old)
		}
	}
}

// likeness is what a lost file and a new one have in common.
type likeness struct {
	hash uint64
	name string
}

// byContent pairs new files with lost ones, where only one pair is possible. It returns the paths that these have left.
func (m *matching) byContent() (strays []string) {
	lost := map[string]record{}
	for name, found := range m.sidecars {
		if m.records[name] == nil && found.Content.ID != 0 {
			lost[name] = found.Content.identity()
		}
	}
	for name, old := range m.known {
		if m.records[name] == nil {
			lost[name] = *old
		}
	}
	maps.DeleteFunc(lost, func(_ string, old record) bool { return m.taken[old.ID] })
	for _, liken := range []func(name string, each record) likeness{
		func(name string, each record) likeness {
			return likeness{each.Hash, path.Join(path.Base(path.Dir(name)), path.Base(name))}
		},
		func(name string, each record) likeness { return likeness{each.Hash, path.Base(name)} },
		func(name string, each record) likeness { return likeness{each.Hash, path.Ext(name)} },
		func(name string, _ record) likeness { return likeness{name: path.Base(name)} },
	} {
		if len(lost) > 0 {
			strays = append(strays, m.pair(lost, liken)...)
		}
	}
	return strays
}

func (m *matching) pair(lost map[string]record, liken func(string, record) likeness) (paired []string) {
	origins, arrivals := map[likeness][]string{}, map[likeness][]string{}
	for name, old := range lost {
		// A name alone is too little to go on for a file that went before the last look.
		if key := liken(name, old); key.hash != 0 || m.known[name] != nil {
			origins[key] = append(origins[key], name)
		}
	}
	for name, each := range m.records {
		if each.ID == 0 {
			key := liken(name, *each)
			arrivals[key] = append(arrivals[key], name)
		}
	}
	for key, from := range origins {
		if to := arrivals[key]; len(from) == 1 && len(to) == 1 && m.claim(to[0], from[0], lost[from[0]]) {
			paired = append(paired, from[0])
			delete(lost, from[0])
		}
	}
	return paired
}

// updateSidecars writes those that are out of date, and removes those that moved files have left behind.
func (d *database) updateSidecars(strays []string) {
	for _, name := range strays {
		if d.sidecars[name].Content.ID != 0 {
			_ = d.root.Remove(name + project.SidecarExtension) // One that stays does no harm, since its id is taken.
		}
	}
	for name, each := range d.records {
		wanted := sidecar{ID: each.ID, Hash: each.Imported, Schema: each.Schema, Flags: each.flags(), Path: name}
		found, exists := d.sidecars[name]
		if found.foreign || found.Content == wanted || !exists && KindOf(name) == Other || d.closing.Err() != nil {
			continue
		}
		if err := d.writeSidecar(wanted); err != nil {
			d.complain(fmt.Errorf("cannot write sidecars in %q, so only the database has their ids: %w", path.Dir(name), cause(err)))
		}
	}
}

// cause strips the operation and the paths from a failure of the file system.
func cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
