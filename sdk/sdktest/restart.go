package sdktest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Records returns the latest checkpoint of the sdk.Checkpointer in a slot, in the order of its keys.
// One is taken after each phase of a tick and each call that is not read-only.
func (g *Game) Records(slot string) []sdk.Record {
	g.t.Helper()
	return g.plugin(slot).kept()
}

// Restart ends the plugin in a slot with no warning, and starts it again from the world and its checkpoint.
// Of its items, only those that it publishes again are left after the next tick.
func (g *Game) Restart(slot string) {
	g.t.Helper()
	g.Swap(g.plugin(slot).slot)
}

// Swap is Restart with another program or other options in the slot. It must declare the same components.
// The checkpoint carries over if its format does.
func (g *Game) Swap(slot Slot) {
	g.t.Helper()
	plugin := g.plugin(slot.Name)
	records, format, orphans := plugin.kept(), plugin.description.Format, plugin.shared()
	plugin.close()
	*plugin = process{game: g, slot: slot, orphans: orphans}
	g.must(plugin.blame(plugin.launch()))
	if next := plugin.description.Format; next.Name != format.Name || next.Version < format.Version {
		records = nil
	}
	plugin.slot.Records = records
	g.must(plugin.blame(plugin.configure()))
	g.must(plugin.blame(g.link(plugin)))
	for _, other := range g.plugins {
		g.must(other.blame(connect(other, plugin)))
		g.must(plugin.blame(plugin.deliver(other.shared())))
	}
	g.relay()
}

// dropOrphans withdraws what an earlier process published and this one has not.
func (p *process) dropOrphans() {
	for _, orphan := range p.orphans {
		if p.items[orphan.Key] == nil {
			p.game.news = append(p.game.news, wire.Notice{Slot: orphan.Slot, Key: orphan.Key})
		}
	}
	p.orphans = nil
}

func (p *process) kept() []sdk.Record {
	return slices.SortedFunc(maps.Values(p.records), func(a, b sdk.Record) int { return strings.Compare(a.Key, b.Key) })
}

func (p *process) restore() error {
	p.records = map[string]sdk.Record{}
	for _, record := range p.slot.Records {
		p.records[record.Key] = record
	}
	for pending := p.kept(); len(pending) > 0; {
		var message []byte
		message, pending = wire.EncodeRestore(&p.game.encoder, pending)
		if err := p.tell(message); err != nil {
			return fmt.Errorf("restoring its checkpoint: %w", err)
		}
	}
	return nil
}

func (p *process) checkpoint() error {
	if p.description.Format.Name == "" {
		return nil
	}
	return p.tell(p.game.encoder.Begin(wire.KindCheckpoint).Bytes())
}

func (p *process) takeChanges(body *wire.Decoder) error {
	changes, err := wire.DecodeChanges(body, nil)
	for _, change := range changes {
		switch change.Kind {
		case wire.ChangePut:
			p.records[change.Key] = sdk.Record{Key: change.Key, Version: p.description.Format.Version, Data: change.Data}
		case wire.ChangeDelete:
			delete(p.records, change.Key)
		case wire.ChangeDeletePrefix:
			maps.DeleteFunc(p.records, func(key string, _ sdk.Record) bool { return strings.HasPrefix(key, change.Key) })
		}
	}
	return err
}
