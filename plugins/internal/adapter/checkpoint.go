package adapter

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Bodies are rebuilt from the world. The records hold only what scripts have said, and are absent when that is nothing:
//
//	apart/A/B    nothing; the two nodes pass through each other for good
//	pause        whether bodies are stopped, and the ticks that are owed
//	pushes       the pushes that wait for the next tick
//	truces       the pairs that are ignored for a time, or have yet to be
const (
	apartFormat = "apart/%x/%x"
	pauseKey    = "pause"
	pushesKey   = "pushes"
	trucesKey   = "truces"
)

// stored is what the host's records hold, as far as that is needed to find what has changed.
type stored struct {
	pause, pushes, truces bool
	// apart holds the pairs that are ignored for good, and touched those that have joined or left it since.
	apart   map[[2]sdk.Node]bool
	touched [][2]sdk.Node
	// apartOf holds the same pairs by each of their nodes.
	apartOf map[sdk.Node]map[[2]sdk.Node]bool
	// swept is how many pairs there were when the dead were last taken out.
	swept   int
	encoder wire.Encoder
}

// noteApart records whether a pair is ignored for good.
func (s *stored) noteApart(pair [2]sdk.Node, apart bool) {
	if s.apart[pair] == apart {
		return
	}
	if s.apart == nil {
		s.apart, s.apartOf = map[[2]sdk.Node]bool{}, map[sdk.Node]map[[2]sdk.Node]bool{}
	}
	if s.apart[pair] = true; !apart {
		delete(s.apart, pair)
	}
	for _, node := range pair {
		if s.apartOf[node] == nil {
			s.apartOf[node] = map[[2]sdk.Node]bool{}
		}
		if s.apartOf[node][pair] = true; !apart {
			delete(s.apartOf[node], pair)
		}
		if len(s.apartOf[node]) == 0 {
			delete(s.apartOf, node)
		}
	}
	s.touched = append(s.touched, pair)
}

var _ sdk.Checkpointer = (*Plugin)(nil)

// CheckpointFormat implements sdk.Checkpointer.
func (p *Plugin) CheckpointFormat() sdk.Format {
	return sdk.Format{Name: "bulkhead-physics", Version: 1}
}

// Checkpoint implements sdk.Checkpointer.
func (p *Plugin) Checkpoint(changes *sdk.Changes) {
	s, e := &p.stored, &p.stored.encoder
	e.Reset()
	e.Bool(p.simulation.paused)
	e.Uint(uint64(p.simulation.owed))
	s.pause = s.keep(changes, pauseKey, p.simulation.paused, s.pause)

	e.Reset()
	e.Uint(uint64(len(p.pushes.queue)))
	for index := range p.pushes.queue {
		queued := &p.pushes.queue[index]
		e.String(string(queued.kind))
		wire.PutPlain(e, &queued.node)
		wire.PutPlain(e, &queued.amount)
		wire.PutPlain(e, &queued.origin)
		e.Bool(queued.frame != nil || queued.measured)
		e.Value(queued.point)
	}
	s.pushes = s.keep(changes, pushesKey, len(p.pushes.queue) > 0, s.pushes)

	e.Reset()
	wire.PutSlice(e, p.simulation.truces)
	s.truces = s.keep(changes, trucesKey, len(p.simulation.truces) > 0, s.truces)
	p.storeApart(changes)
}

// keep puts the encoder's bytes under a key if they are needed, and returns whether there is a record.
func (s *stored) keep(changes *sdk.Changes, key string, needed, present bool) bool {
	if needed {
		changes.Put(key, s.encoder.Bytes())
	} else if present {
		changes.Delete(key)
	}
	return needed
}

func (p *Plugin) storeApart(changes *sdk.Changes) {
	s := &p.stored
	if len(s.apart) > 2*s.swept {
		for pair := range s.apart {
			s.noteApart(pair, p.nodes.Alive(pair[0]) && p.nodes.Alive(pair[1]))
		}
		s.swept = len(s.apart)
	}
	for _, pair := range s.touched {
		if key := fmt.Sprintf(apartFormat, ownerOf(pair[0]), ownerOf(pair[1])); s.apart[pair] {
			changes.Put(key, nil)
		} else {
			changes.Delete(key)
		}
	}
	s.touched = s.touched[:0]
}

var errDamaged = errors.New("it is damaged")

// Restore implements sdk.Checkpointer.
func (p *Plugin) Restore(records []sdk.Record) error {
	for _, record := range records {
		d := wire.NewDecoder(record.Data)
		switch record.Key {
		case pauseKey:
			p.simulation.paused, p.simulation.owed, p.stored.pause = d.Bool(), int(d.Uint32()), true
		case pushesKey:
			p.restorePushes(&d)
		case trucesKey:
			for _, made := range wire.GetSlice[truce](&d, nil) {
				p.simulation.declare(made)
			}
			p.stored.truces = true
		default:
			var a, b uint64
			if _, err := fmt.Sscanf(record.Key, apartFormat, &a, &b); err != nil {
				d.Fail()
			}
			pair := [2]sdk.Node{{Index: uint32(a >> 32), Generation: uint32(a)}, {Index: uint32(b >> 32), Generation: uint32(b)}}
			p.stored.noteApart(pair, true)
			p.simulation.declare(truce{pair, math.Inf(1)})
		}
		if d.Finish() != nil {
			return fmt.Errorf("the record %q: %w", record.Key, errDamaged)
		}
	}
	p.stored.touched = nil
	return nil
}

func (p *Plugin) restorePushes(d *wire.Decoder) {
	const leastPushBytes = 59
	for range d.Count(leastPushBytes) {
		queued := push{kind: pushKind(d.String())}
		wire.GetPlain(d, &queued.node)
		wire.GetPlain(d, &queued.amount)
		wire.GetPlain(d, &queued.origin)
		queued.measured, queued.point = d.Bool(), d.Value()
		if !slices.Contains([]pushKind{impulsePush, forcePush, torquePush}, queued.kind) || !queued.point.IsNil() && queued.point.Kind() != value.KindVector {
			d.Fail()
			return
		}
		p.pushes.queue = append(p.pushes.queue, queued)
	}
	p.stored.pushes = true
}
