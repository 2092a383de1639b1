package table

import (
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Record is the part of a node that has no fixed size and seldom changes.
type Record struct {
	Name string
	// Layer is empty for the default layer.
	Layer      string
	Tags       []string
	Components []Component
	Scripts    []Script
}

// Component is one component on a node.
type Component struct {
	Name string
	// Fields holds only the fields that were given; the declaration has the rest.
	Fields value.Value
}

// Script is one script on a node.
type Script struct {
	Path   string
	Params value.Value
}

// Component returns the given fields of the component with that name.
func (r *Record) Component(name string) (value.Value, bool) {
	for _, component := range r.Components {
		if component.Name == name {
			return component.Fields, true
		}
	}
	return value.Value{}, false
}

// Encode appends the record as it is stored in the heap.
func (r *Record) Encode(e *wire.Encoder) {
	e.String(r.Name)
	e.String(r.Layer)
	e.Uint(uint64(len(r.Tags)))
	for _, tag := range r.Tags {
		e.String(tag)
	}
	e.Uint(uint64(len(r.Components)))
	for _, component := range r.Components {
		e.String(component.Name)
		e.Value(component.Fields)
	}
	e.Uint(uint64(len(r.Scripts)))
	for _, script := range r.Scripts {
		e.String(script.Path)
		e.Value(script.Params)
	}
}

// Record decodes a live row's record into memory of its own. Bytes after the
// parts it knows belong to a later release and are skipped.
func (t *Table) Record(row uint32) Record {
	identity := &t.Identity[row]
	start := min(int(identity.RecordOffset), HeapSize)
	end := min(start+int(identity.RecordLength), HeapSize)
	decoder := wire.NewDecoder(t.Heap[start:end])
	record := Record{Name: decoder.String(), Layer: decoder.String()}
	for range decoder.Count(1) {
		record.Tags = append(record.Tags, decoder.String())
	}
	for range decoder.Count(2) {
		record.Components = append(record.Components, Component{decoder.String(), decoder.Value()})
	}
	for range decoder.Count(2) {
		record.Scripts = append(record.Scripts, Script{decoder.String(), decoder.Value()})
	}
	return record
}
