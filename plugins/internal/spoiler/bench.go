package spoiler

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

// bench starts plugins with no game of their own. It is itself a plugin that does nothing, and lends them its engine.
type bench struct {
	options []decl.Field
	engine  *sdk.Engine
	// records is a sound checkpoint.
	records []sdk.Record
}

func (s Subject) openBench(f *testing.F) *bench {
	game := s.start(f, nil)
	s.Play(game)
	opened := &bench{options: game.Manifest(s.Slot).Options, records: game.Records(s.Slot)}
	if len(opened.records) == 0 {
		f.Fatal("the plugin has no records to damage")
	}
	sdktest.Start(f, sdktest.Setup{}, sdktest.Slot{Name: s.Slot, Program: sdktest.InProcess(func() sdk.Plugin { return opened })})
	return opened
}

// Declare implements sdk.Plugin.
func (b *bench) Declare() decl.Manifest {
	return decl.Manifest{Name: "bench", Version: "1", Options: b.options}
}

// Start implements sdk.Plugin.
func (b *bench) Start(engine *sdk.Engine) error {
	b.engine = engine
	return nil
}

// restore starts a new plugin, and returns what it says to the records.
func (b *bench) restore(t *testing.T, plugin sdk.Plugin, records []sdk.Record) error {
	if err := plugin.Start(b.engine); err != nil {
		t.Fatal(err)
	}
	return plugin.(sdk.Checkpointer).Restore(records)
}
