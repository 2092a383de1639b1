package replica

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// complete returns a copy of a record in which no component's fields are nil, since that would read as unchanged.
func complete(record *table.Record) *table.Record {
	copied := *record
	copied.Components = slices.Clone(record.Components)
	for index, held := range copied.Components {
		if held.Fields.IsNil() {
			copied.Components[index].Fields = value.Table()
		}
	}
	return &copied
}

// revise returns what players are to have of a record that has changed, and what to send them, which is nil for nothing.
// A component that stays local keeps the fields that it came with.
func revise(told, actual *table.Record, catalog *component.Catalog) (kept, sent *table.Record) {
	kept = complete(actual)
	difference := *kept
	difference.Components = slices.Clone(kept.Components)
	same := told.Name == kept.Name && told.Layer == kept.Layer && slices.Equal(told.Tags, kept.Tags) &&
		slices.EqualFunc(told.Scripts, kept.Scripts, sameScript) && len(told.Components) == len(kept.Components)
	for index, held := range kept.Components {
		before, had := told.Component(held.Name)
		declared, found := catalog.Lookup(held.Name)
		if had && (found && declared.StaysLocal() || before.Equal(held.Fields)) {
			kept.Components[index].Fields, difference.Components[index].Fields = before, value.Value{}
		} else {
			same = false
		}
	}
	if same {
		return told, nil
	}
	return kept, &difference
}

func sameScript(a, b table.Script) bool {
	return a.Path == b.Path && a.Params.Equal(b.Params)
}

// checkRecord holds what the server has sent to the declarations, and sorts its components.
func checkRecord(sent *table.Record, catalog *component.Catalog) error {
	slices.SortFunc(sent.Components, byName)
	for index, held := range sent.Components {
		if index > 0 && held.Name == sent.Components[index-1].Name {
			return fmt.Errorf("it has the component %.60q twice", held.Name)
		}
		if held.Fields.IsNil() {
			continue
		}
		checked, err := catalog.Check(held.Name, held.Fields)
		if err != nil {
			return err
		}
		sent.Components[index].Fields = checked.Given()
	}
	for _, script := range sent.Scripts {
		if !fs.ValidPath(script.Path) {
			return fmt.Errorf("its script %.200q is not a path inside the project", script.Path)
		}
	}
	return nil
}

func byName(a, b table.Component) int {
	return cmp.Compare(a.Name, b.Name)
}

// merge returns a player's record with the changes from what the server sent before to what it has sent now.
// So what the player's own scripts have changed stands until the server changes the same thing.
func merge(own, before, sent *table.Record) table.Record {
	merged := *own
	if sent.Name != before.Name {
		merged.Name = sent.Name
	}
	if sent.Layer != before.Layer {
		merged.Layer = sent.Layer
	}
	if !slices.Equal(sent.Tags, before.Tags) {
		merged.Tags = sent.Tags
	}
	merged.Scripts = sent.Scripts
	merged.Components = slices.DeleteFunc(slices.Clone(own.Components), func(held table.Component) bool {
		_, had := before.Component(held.Name)
		fields, has := sent.Component(held.Name)
		return had && !has || !fields.IsNil()
	})
	for _, held := range sent.Components {
		if !held.Fields.IsNil() {
			merged.Components = append(merged.Components, held)
		}
	}
	slices.SortFunc(merged.Components, byName)
	return merged
}
