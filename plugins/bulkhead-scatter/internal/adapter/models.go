package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

var _ sdk.MeshWatcher = (*Plugin)(nil)

// MeshChanged implements sdk.MeshWatcher. It fits again the colliders that were fitted to a model.
func (p *Plugin) MeshChanged(path string) {
	for _, each := range p.fields {
		if each.collider != nil && each.levels[0].Model == path {
			p.check(each.refit())
		}
	}
}

func (f *field) refit() error {
	read, err := f.plugin.readRecipe(decl.Read(declareRule().Fields, f.keeping.given))
	if err != nil || *read.collider == *f.collider {
		return err
	}
	f.collider = read.collider
	f.solids.Repeat()
	f.settleSolids()
	return nil
}
