package snapshot

import (
	"reflect"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// listBytes returns how much of its ration Decode would spend on the snapshot. Nodes that share a prefab's fields now each get a copy then.
func (s *Snapshot) listBytes() int {
	total := weighList(s.World.Nodes) + weighList(s.Plugins) + weighList(s.Scripts.Groups) + weighList(s.Scripts.Added) + weighValue(s.Scripts.Variables)
	for index := range s.World.Nodes {
		record := &s.World.Nodes[index].Record
		total += weighList(record.Tags) + weighList(record.Components) + weighList(record.Scripts)
		for _, component := range record.Components {
			total += weighValue(component.Fields)
		}
		for _, script := range record.Scripts {
			total += weighValue(script.Params)
		}
	}
	for _, state := range s.Plugins {
		total += weighList(state.Records)
	}
	for _, group := range s.Scripts.Groups {
		total += weighList(group.Setup)
	}
	return total
}

// weighValue returns the memory of all that a value holds, at every depth.
func weighValue(held value.Value) (total int) {
	switch held.Kind() {
	case value.KindList:
		for _, item := range held.Items() {
			total += sizeOf[value.Value]() + weighValue(item)
		}
	case value.KindTable:
		for _, item := range held.Entries() {
			total += 2*sizeOf[value.Value]() + weighValue(item)
		}
	}
	return total
}

func weighList[Item any](items []Item) int {
	return len(items) * sizeOf[Item]()
}

func sizeOf[Item any]() int {
	return int(reflect.TypeFor[Item]().Size())
}
