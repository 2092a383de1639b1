package adapter

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/subsystems/scatter"
)

// The records, by key:
//
//	archive            the removals of fields that have ended
//	field/ID/          a field's rule as its script gave it, and its place
//	field/ID/PROP      nothing; the prop is removed
//	last               the latest field's id
const (
	archiveKey    = "archive"
	fieldFormat   = "field/%016x/"
	removalFormat = fieldFormat + "%x"
	lastKey       = "last"
)

// stored is what the host's records hold, as far as that is needed to find what has changed.
type stored struct {
	fields       []*field
	lastID       int
	archiveStale bool
}

// keeping is one field's part in checkpoints.
type keeping struct {
	// given is the rule as the script gave it, and placed the place that the records have, if they have any.
	given  value.Value
	placed *placement
	// touched lists the props that have been removed or put back since, and gone says which they now are.
	touched []scatter.ID
	gone    map[scatter.ID]bool
}

type placement struct {
	center      geom.Vec3
	provisional bool
}

// Remove is the library's, noted for the next checkpoint.
func (f *field) Remove(id scatter.ID) bool {
	return f.Field.Remove(id) && f.keeping.note(id, true)
}

// Restore is the library's, noted for the next checkpoint.
func (f *field) Restore(id scatter.ID) bool {
	return f.Field.Restore(id) && f.keeping.note(id, false)
}

func (k *keeping) note(id scatter.ID, gone bool) bool {
	if k.gone == nil {
		k.gone = map[scatter.ID]bool{}
	}
	if _, noted := k.gone[id]; !noted {
		k.touched = append(k.touched, id)
	}
	k.gone[id] = gone
	return true
}

var _ sdk.Checkpointer = (*Plugin)(nil)

// CheckpointFormat implements sdk.Checkpointer.
func (p *Plugin) CheckpointFormat() sdk.Format {
	return sdk.Format{Name: "bulkhead-scatter", Version: 1}
}

// Checkpoint implements sdk.Checkpointer. A felled tree costs one key.
func (p *Plugin) Checkpoint(changes *sdk.Changes) {
	var e wire.Encoder
	if !slices.Equal(p.stored.fields, p.fields) {
		for _, known := range p.stored.fields {
			if !slices.Contains(p.fields, known) {
				changes.DeletePrefix(fmt.Sprintf(fieldFormat, known.id))
			}
		}
		p.stored.fields = slices.Clone(p.fields)
	}
	for _, each := range p.fields {
		each.store(&e, changes)
	}
	if p.stored.lastID != p.lastID {
		e.Reset()
		e.Uint(uint64(p.lastID))
		changes.Put(lastKey, e.Bytes())
	}
	if p.stored.archiveStale {
		p.archive.store(&e, changes)
	}
	p.stored.lastID, p.stored.archiveStale = p.lastID, false
}

func (f *field) store(e *wire.Encoder, changes *sdk.Changes) {
	kept := &f.keeping
	if now := (placement{f.center, f.provisional}); kept.placed == nil || *kept.placed != now {
		kept.placed = new(now)
		e.Reset()
		e.Value(kept.given)
		e.Uint(uint64(f.script))
		wire.PutSlice(e, []sdk.Node{f.owner, f.parent})
		e.String(f.parentName)
		wire.PutSlice(e, []geom.Vec3{f.center, f.asked})
		e.Bool(f.provisional)
		changes.Put(fmt.Sprintf(fieldFormat, f.id), e.Bytes())
	}
	for _, id := range kept.touched {
		if key := fmt.Sprintf(removalFormat, f.id, id); kept.gone[id] {
			changes.Put(key, nil)
		} else {
			changes.Delete(key)
		}
	}
	kept.touched, kept.gone = nil, nil
}

// store writes the entries in the order of their bytes, so that one state gives one record.
func (a archive) store(e *wire.Encoder, changes *sdk.Changes) {
	var entries []string
	for key, harvests := range maps.All(a) {
		e.Reset()
		e.Uint(uint64(key.seed))
		wire.PutPlain(e, &[4]float64{key.radius, key.halfX, key.halfZ, key.chunk})
		e.Uint(uint64(key.perChunk))
		e.String(key.model)
		e.String(key.parent)
		e.Uint(uint64(len(harvests)))
		for _, kept := range harvests {
			wire.PutPlain(e, &kept.center)
			wire.PutSlice(e, kept.removed)
		}
		entries = append(entries, string(e.Bytes()))
	}
	slices.Sort(entries)
	e.Reset()
	e.Uint(uint64(len(entries)))
	changes.Put(archiveKey, append(e.Bytes(), strings.Join(entries, "")...))
}

func (a archive) restore(d *wire.Decoder) {
	const leastEntryBytes, leastHarvestBytes = 37, 25
	for range d.Count(leastEntryBytes) {
		key := likeness{int64(d.Uint()), d.Float(), d.Float(), d.Float(), d.Float(), int(d.Uint32()), d.String(), d.String()}
		for range d.Count(leastHarvestBytes) {
			a[key] = append(a[key], harvest{geom.V(d.Float(), d.Float(), d.Float()), wire.GetSlice[scatter.ID](d, nil)})
		}
	}
}

var errDamaged = errors.New("it is damaged")

// Restore implements sdk.Checkpointer. The next tick makes the props solid again, and the next frame draws them.
func (p *Plugin) Restore(records []sdk.Record) error {
	for _, record := range records {
		var err error
		d := wire.NewDecoder(record.Data)
		switch record.Key {
		case archiveKey:
			p.archive.restore(&d)
		case lastKey:
			p.lastID = max(p.lastID, int(d.Uint32()))
		default:
			err = p.restoreOfField(record.Key, &d)
		}
		if err = cmp.Or(err, d.Finish()); err != nil {
			return fmt.Errorf("the record %q: %w", record.Key, err)
		}
	}
	p.stored, p.mayHaveOrphans = stored{fields: slices.Clone(p.fields), lastID: p.lastID}, true
	return nil
}

func (p *Plugin) restoreOfField(key string, d *wire.Decoder) error {
	var id int
	var prop scatter.ID
	latest := 0
	if len(p.fields) > 0 {
		latest = p.fields[len(p.fields)-1].id
	}
	switch read, _ := fmt.Sscanf(key, removalFormat, &id, &prop); {
	case read == 1 && id > latest:
		if id < firstNodeField {
			p.lastID = id
		}
		return p.restoreField(id, d)
	case read == 2 && latest > 0 && id == latest:
		p.fields[len(p.fields)-1].KeepOut(prop)
		return nil
	}
	return errDamaged
}

func (p *Plugin) restoreField(id int, d *wire.Decoder) error {
	given, err := declareRule().Check("rule", d.Value())
	if err != nil {
		return err
	}
	made := &field{plugin: p, id: id, script: sdk.Script(d.Uint())}
	nodes, parentName, points := wire.GetSlice[sdk.Node](d, nil), d.String(), wire.GetSlice[geom.Vec3](d, nil)
	if len(nodes) != 2 || len(points) != 2 || !points[0].Sane() || !points[1].Sane() || given.Get("density").Kind() == value.KindFunction {
		return errDamaged
	}
	if made.isComponent() && id != nodeFieldID(nodes[1]) {
		return errDamaged
	}
	made.owner, made.parent, made.parentName, made.center, made.asked, made.provisional = nodes[0], nodes[1], parentName, points[0], points[1], d.Bool()
	made.keeping = keeping{given: given, placed: &placement{made.center, made.provisional}}
	options := decl.Read(declareRule().Fields, given)
	if made.recipe, err = p.readRecipe(options); err != nil {
		return err
	}
	if err := made.grow(); err != nil {
		return err
	}
	if err := cmp.Or(made.thin(nil, options), made.open()); err != nil {
		return err
	}
	p.fields = append(p.fields, made)
	p.surroundings.join(made, p.nodes)
	return nil
}
