package service

import "github.com/bulkhead-engine/bulkhead/sdk/value"

// List gives Lua a list of what convert makes of each item.
func List[Item any](items []Item, convert func(Item) value.Value) value.Value {
	converted := make([]value.Value, len(items))
	for index, item := range items {
		converted[index] = convert(item)
	}
	return value.List(converted...)
}

// TextOrNil gives Lua nil for "".
func TextOrNil[Text ~string](text Text) value.Value {
	if text == "" {
		return value.Value{}
	}
	return value.String(string(text))
}
