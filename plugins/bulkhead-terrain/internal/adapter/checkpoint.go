package adapter

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
)

// The records, by key:
//
//	ground/NODE/           the land that the edits were made on, and what has been announced of them
//	ground/NODE/X,Y,Z      one brick that differs from the land and its sculpting file
//	queue                  the last id, and the edits that wait for a tick
//	yield/SCRIPT/NUMBER    one report that its script has not read
const (
	groundFormat = "ground/%d.%d/"
	queueKey     = "queue"
	yieldFormat  = "yield/%016x/%016x"
)

// stored is what the host's records hold, as far as that is needed to find what has changed.
type stored struct {
	grounds map[sdk.Node]*ground
	yields  map[sdk.Script]numbers
	encoder wire.Encoder
}

// numbers are those of a script's reports, from first up to end.
type numbers struct {
	first, end uint64
}

// keeping is one ground's part in checkpoints.
type keeping struct {
	// restored waits for the ground's field to be made, and resumed says that it fitted.
	restored *restoredGround
	resumed  bool
	// field is the one whose bricks the records hold, and revision the last that they know of.
	field    *terrain.Field
	revision uint64
}

type restoredGround struct {
	land      terrain.Land
	sculpting string
	bricks    terrain.Overlay
}

var _ sdk.Checkpointer = (*Plugin)(nil)

// CheckpointFormat implements sdk.Checkpointer.
func (p *Plugin) CheckpointFormat() sdk.Format {
	return sdk.Format{Name: "bulkhead-terrain", Version: 1}
}

// Checkpoint implements sdk.Checkpointer. A dig costs the few bricks that it touched.
func (p *Plugin) Checkpoint(changes *sdk.Changes) {
	for node, known := range p.stored.grounds {
		if known.keeping.restored != nil {
			// The node was gone before this process could hear of it.
			if _, has := p.engine.World().Component(node, terrainName); !has {
				delete(p.disabled, node)
			}
		}
		if p.find(node) != known && p.disabled[node] != known {
			changes.DeletePrefix(groundKey(node))
			delete(p.stored.grounds, node)
		}
	}
	for _, each := range p.grounds {
		p.storeGround(each, changes)
	}
	for _, each := range p.disabled {
		p.storeGround(each, changes)
	}
	p.storeQueue(changes)
	p.storeYields(changes)
}

func groundKey(node sdk.Node) string {
	return fmt.Sprintf(groundFormat, node.Index, node.Generation)
}

func (p *Plugin) storeGround(g *ground, changes *sdk.Changes) {
	if g.field == nil {
		return
	}
	remade := g.keeping.field != g.field
	if remade && p.stored.grounds[g.node] != nil {
		changes.DeletePrefix(groundKey(g.node))
	}
	if remade || g.keeping.revision != g.announced.Revision {
		land, _ := binary.Append(nil, binary.LittleEndian, g.field.Land()) // It refuses only a type of no fixed size.
		e := &p.stored.encoder
		e.Reset()
		wire.PutSlice(e, land)
		e.String(g.sculpting)
		e.Uint(g.announced.Revision)
		wire.PutSlice(e, g.announced.Edits)
		changes.Put(groundKey(g.node), e.Bytes())
	}
	g.field.TakeChanged(func(key terrain.Point, record []byte) {
		changes.Put(fmt.Sprintf("%s%d,%d,%d", groundKey(g.node), key[0], key[1], key[2]), record)
	})
	p.stored.grounds[g.node], g.keeping.field, g.keeping.revision = g, g.field, g.announced.Revision
}

func (p *Plugin) storeQueue(changes *sdk.Changes) {
	queue, e := &p.edits, &p.stored.encoder
	if queue.lastID == 0 {
		return
	}
	e.Reset()
	e.Uint(queue.lastID)
	e.Uint(queue.frame)
	e.Uint(uint64(queue.made))
	e.Uint(uint64(len(queue.waiting)))
	for index := range queue.waiting {
		queued := &queue.waiting[index]
		for _, number := range [...]uint64{queued.id, uint64(queued.script), uint64(queued.brush.Mode), uint64(queued.brush.Slot)} {
			e.Uint(number)
		}
		e.Bool(queue.scripts[queued.script] != nil)
		e.Float(queued.brush.Radius)
		e.Float(queued.brush.Strength)
		wire.PutPlain(e, &queued.brush.Color)
		wire.PutSlice(e, queued.aims)
	}
	changes.Put(queueKey, e.Bytes())
}

func (p *Plugin) storeYields(changes *sdk.Changes) {
	for script, held := range p.stored.yields {
		first := held.end
		if account := p.edits.scripts[script]; account != nil {
			first = min(account.first(), held.end)
		}
		for ; held.first < first; held.first++ {
			changes.Delete(fmt.Sprintf(yieldFormat, script, held.first))
		}
		if p.stored.yields[script] = held; held.first == held.end {
			delete(p.stored.yields, script)
		}
	}
	e := &p.stored.encoder
	for script, account := range p.edits.scripts {
		for number := max(account.first(), p.stored.yields[script].end); number < account.added; number++ {
			unread := &account.reports[number-account.first()]
			e.Reset()
			e.Uint(unread.id)
			e.Float(unread.added)
			e.Uint(uint64(len(unread.removed)))
			for _, part := range unread.removed {
				e.Uint(uint64(part.slot))
				e.Float(part.volume)
			}
			changes.Put(fmt.Sprintf(yieldFormat, script, number), e.Bytes())
			p.stored.yields[script] = numbers{account.first(), account.added}
		}
	}
}

// first returns the number of the oldest report that is kept.
func (l *ledger) first() uint64 {
	return l.added - uint64(len(l.reports))
}

var errDamaged = errors.New("it is damaged")

// Restore implements sdk.Checkpointer. Each ground waits among the disabled ones for its node.
func (p *Plugin) Restore(records []sdk.Record) error {
	for _, record := range records {
		err, decoder := errDamaged, wire.NewDecoder(record.Data)
		switch kind, _, _ := strings.Cut(record.Key, "/"); kind {
		case "ground":
			err = p.restoreGround(record)
		case queueKey:
			err = p.restoreQueue(&decoder)
		case "yield":
			err = p.restoreYield(record.Key, &decoder)
		}
		if err != nil {
			return fmt.Errorf("the record %q: %w", record.Key, err)
		}
	}
	return nil
}

func (p *Plugin) restoreGround(record sdk.Record) error {
	var node sdk.Node
	if _, err := fmt.Sscanf(record.Key, groundFormat, &node.Index, &node.Generation); err != nil {
		return errDamaged
	}
	if known := p.disabled[node]; known != nil {
		return known.keeping.restored.bricks.Read(record.Data)
	}
	g, d := newGround(p.engine, node), wire.NewDecoder(record.Data)
	land := wire.GetSlice[byte](&d, nil)
	g.keeping.restored = &restoredGround{sculpting: d.String()}
	g.announced.Revision, g.announced.Edits = d.Uint(), wire.GetSlice[geom.AABB](&d, nil)
	unsound := slices.ContainsFunc(g.announced.Edits, func(box geom.AABB) bool { return !box.Min.Sane() || !box.Max.Sane() })
	if record.Key != groundKey(node) || d.Finish() != nil || unsound || binary.Read(bytes.NewReader(land), binary.LittleEndian, &g.keeping.restored.land) != nil {
		return errDamaged
	}
	p.disabled[node], p.stored.grounds[node] = g, g
	return nil
}

// resume gives a field that has just been made its restored bricks, unless the land under them has changed.
func (g *ground) resume() {
	restored := g.keeping.restored
	if g.keeping.restored = nil; restored != nil && restored.land == g.field.Land() && restored.sculpting == g.sculpting {
		g.field.Cover(&restored.bricks)
		g.keeping = keeping{resumed: true, field: g.field, revision: g.announced.Revision}
	}
}

func (p *Plugin) restoreQueue(d *wire.Decoder) error {
	queue := &p.edits
	queue.lastID, queue.frame, queue.made = d.Uint(), d.Uint(), int(d.Uint32())
	const leastEditBytes = 46
	for range d.Count(leastEditBytes) {
		queued := edit{id: d.Uint(), script: sdk.Script(d.Uint())}
		mode, slot := d.Uint(), d.Uint()
		if awaited := d.Bool(); awaited {
			// Without a ledger its script would count as ended, and get no report.
			p.ledgerOf(queued.script)
		}
		brush := terrain.Brush{Mode: terrain.Mode(mode), Slot: uint8(slot), Radius: d.Float(), Strength: d.Float()}
		wire.GetPlain(d, &brush.Color)
		queued.brush, queued.aims = brush, wire.GetSlice[aim](d, nil)
		astray := slices.ContainsFunc(queued.aims, func(aimed aim) bool { return math.IsNaN(aimed.center.LengthSquared()) })
		sized := brush.Radius >= 0 && geom.Sane(brush.Radius) && brush.Strength >= 0 && brush.Strength <= 1 && brush.Color.Sane()
		if mode > uint64(terrain.Texture) || slot > terrain.MaxSlot || astray || !sized || len(queue.waiting) == maxWaiting {
			return errDamaged
		}
		if queued.script != 0 {
			p.ledgerOf(queued.script)
		}
		queue.waiting = append(queue.waiting, queued)
	}
	return d.Finish()
}

func (p *Plugin) restoreYield(key string, d *wire.Decoder) error {
	var script sdk.Script
	var number uint64
	_, err := fmt.Sscanf(key, yieldFormat, &script, &number)
	account := p.ledgerOf(script)
	if err != nil || len(account.reports) > 0 && number != account.added {
		return errDamaged
	}
	unread := report{id: d.Uint(), added: d.Float()}
	for range d.Count(9) {
		unread.removed = append(unread.removed, share{uint8(d.Uint()), d.Float()})
	}
	account.added = number
	account.add(unread)
	p.stored.yields[script] = numbers{account.first(), account.added}
	return d.Finish()
}
