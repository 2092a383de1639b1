package project

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// BuiltInSlots returns the slots that are on unless a project switches them
// off. The slot NAME uses the binary bulkhead-NAME by default.
func BuiltInSlots() []string {
	return []string{"physics", "terrain", "water", "scatter", "space"}
}

// Slot is one [plugins.NAME] table. One made by hand, as for a command-line
// flag, has no place in the file and is otherwise the same.
type Slot struct {
	Name string
	// Use is as it was typed: the name of a binary, or a path from the TOML file.
	Use     string
	Enabled bool
	// Options is a table that has yet to pass [Slot.CheckOptions].
	Options value.Value
	// Timeout is how long the plugin may take over one request. MemoryMB caps its memory, unless it is 0.
	Timeout  time.Duration
	MemoryMB int

	source *document
}

// CheckOptions tests the options against those that the slot's plugin
// declares. A fault in the file is a [*Refusal].
func (s *Slot) CheckOptions(declared []decl.Field) (decl.Values, error) {
	if s.source == nil {
		return decl.Check(declared, s.Options)
	}
	return s.source.check(keyPath{"plugins", s.Name, "options"}, declared, s.Options)
}

// Slots and script groups name processes in logs, flags and file names.
var processName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,63}$`)

const processNameRule = "up to 64 letters, digits, - and _, starting with a letter"

const defaultPluginTimeoutMs, defaultPluginMemoryMB = 10_000, 8192

// maxSlots bounds the plugin processes that a project can name.
const maxSlots = 64

// DefaultSlot returns a slot as it is when project.toml does not mention it.
func DefaultSlot(name string) Slot {
	return Slot{
		Name: name, Use: defaultBinary(name), Enabled: true, Options: value.Table(),
		Timeout: defaultPluginTimeoutMs * time.Millisecond, MemoryMB: defaultPluginMemoryMB,
	}
}

func slotFields() []decl.Field {
	return []decl.Field{
		{Name: "use", Type: decl.String(), Optional: true},
		{Name: "enabled", Type: decl.Bool(), Default: value.Bool(true)},
		{Name: "timeout_ms", Type: decl.Number().Within(200, 86_400_000).In("ms"), Default: value.Number(defaultPluginTimeoutMs)},
		{Name: "memory_mb", Type: decl.OneOf(decl.Integer().Within(128, 1<<20).In("MB"), decl.Enum("unlimited")), Default: value.Number(defaultPluginMemoryMB)},
		{Name: "options", Type: decl.Data(), Default: value.Table()},
	}
}

func readSlots(source *document, plugins value.Value) ([]Slot, error) {
	if plugins.Kind() != value.KindTable {
		return nil, source.refuse(keyPath{"plugins"}, "`plugins = %s` is not accepted; it takes a table for each slot, as in [plugins.physics]", plugins)
	}
	if plugins.Len() > maxSlots {
		return nil, source.refuse(keyPath{"plugins"}, "%d slots are over the limit of %d", plugins.Len(), maxSlots)
	}
	var slots []Slot
	for _, name := range BuiltInSlots() {
		if plugins.Get(name).IsNil() {
			slot := DefaultSlot(name)
			slot.source = source
			slots = append(slots, slot)
		}
	}
	for name, given := range plugins.Entries() {
		slot, err := readSlot(source, name.Text(), given)
		if err != nil {
			return nil, err
		}
		slots = append(slots, slot)
	}
	return slots, nil
}

func defaultBinary(slot string) string {
	return "bulkhead-" + slot
}

func readSlot(source *document, name string, given value.Value) (Slot, error) {
	at := keyPath{"plugins", name}
	builtIn := ShippedSlots()
	hint := decl.DidYouMean(name, builtIn)
	if !processName.MatchString(name) {
		return Slot{}, source.refuse(at, "the slot name %s is not accepted; it takes %s", value.String(name), processNameRule)
	}
	if lower := strings.ToLower(name); lower != name && slices.Contains(builtIn, lower) {
		return Slot{}, source.refuse(at, "the slot `%s` is in the wrong case%s", name, hint)
	}
	values, err := source.check(at, slotFields(), given)
	if err != nil {
		return Slot{}, err
	}
	slot := Slot{Name: name, Use: values.Get("use").Text(), Enabled: values.Get("enabled").Bool(), Options: values.Get("options"), source: source}
	slot.Timeout, slot.MemoryMB = time.Duration(values.Get("timeout_ms").Number()*float64(time.Millisecond)), values.Get("memory_mb").Int()
	const acceptedUse = "the name of a bulkhead-* binary, or a path from this file"
	switch {
	case slot.Options.Kind() != value.KindTable:
		return Slot{}, source.refuse(at.to("options"), "`options = %s` is not accepted; it takes a table, as in [plugins.%s.options]", slot.Options, name)
	case slot.Use != "":
	case values.Has("use"):
		return Slot{}, source.refuse(at.to("use"), "`use = \"\"` is not accepted; it takes %s", acceptedUse)
	case slices.Contains(builtIn, name):
		slot.Use = defaultBinary(name)
	default:
		return Slot{}, source.refuse(at, "the slot `%s` is not built in%s, so it needs `use`: %s; the built-in slots are %s", name, hint, acceptedUse, strings.Join(builtIn, ", "))
	}
	return slot, nil
}
