package project

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/tomledit"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Declarations is what the tables of project.toml take.
type Declarations struct {
	// Top is the file's own keys. Slot is those of a [plugins.NAME], and Action those of one action of [input].
	Top, Slot, Action []decl.Field
}

// Declare returns what the loader checks project.toml against.
func Declare() Declarations {
	return Declarations{Top: configFields(), Slot: slotFields(), Action: actionFields()}
}

// Draft is project.toml with edits that are not saved yet. Saving does not change the open project's Config.
//
// A value is found by keys, among which a number from 0 stands for an item of a list.
type Draft struct {
	// Options, if set, gives the options that a slot's plugin declares, and false if they are not known.
	Options func(slot Slot) ([]decl.Field, bool)

	files *Project
	// text is the file as it was last read, and saved its values.
	text          string
	saved, values value.Value
	edits         []edit
}

// edit is one change. Its keys stop at a list, whose items someone else may move.
type edit struct {
	// target is all the keys of the value that was set, or nil if one was removed.
	keys, target  []string
	before, after value.Value
}

// Draft returns a draft of the file as it was when the project was opened.
func (p *Project) Draft() *Draft {
	opened := p.Opened()
	return &Draft{files: p, text: p.configText, saved: opened, values: opened}
}

// Opened returns the values that the project's Config was read from.
func (p *Project) Opened() value.Value {
	values, _ := p.source(p.configText).parse() // It has been parsed before.
	return values
}

func (p *Project) source(text string) *document {
	return &document{file: filepath.Base(p.ConfigPath), text: strings.TrimPrefix(text, "\uFEFF")}
}

// Get returns a value, or nil if the file leaves it out.
func (d *Draft) Get(keys ...string) value.Value {
	return valueAt(d.values, keys)
}

// Saved returns the whole file without the edits.
func (d *Draft) Saved() value.Value {
	return d.saved
}

// Dirty reports whether there is anything to save.
func (d *Draft) Dirty() bool {
	return len(d.edits) > 0
}

// Set changes a value, or with nil removes it, and any table that is then empty.
// The index after a list's last item adds one.
func (d *Draft) Set(to value.Value, keys ...string) {
	before, change := d.values, edit{keys: slices.Clone(keys)}
	if !to.IsNil() {
		change.target = change.keys
	}
	d.values = withValue(before, keys, to)
	for length := range keys {
		if valueAt(before, keys[:length]).Kind() == value.KindList {
			change.keys = change.keys[:length]
			break
		}
	}
	change.before, change.after = valueAt(before, change.keys), valueAt(d.values, change.keys)
	// Only edits of one value merge, so that each item of a list is known to be the same one, and keeps its comments.
	if last := len(d.edits) - 1; last >= 0 && change.target != nil && slices.Equal(d.edits[last].target, change.target) {
		change.keys, change.before, d.edits = d.edits[last].keys, d.edits[last].before, d.edits[:last]
		change.after = valueAt(d.values, change.keys)
	}
	if d.edits = append(d.edits, change); tomledit.Same(d.values, d.saved) {
		d.edits = nil
	}
}

// Check returns what the loader would say against the draft.
func (d *Draft) Check() error {
	text, _, err := d.applyTo(d.text)
	if err != nil {
		return err
	}
	return d.load(text)
}

// Refresh reads the file again and keeps the edits. It fails, and changes nothing,
// if the file is not TOML or someone has changed a value that is edited here.
func (d *Draft) Refresh() error {
	return d.read(d.edits)
}

// Revert drops the edits and reads the file again.
func (d *Draft) Revert() error {
	d.values, d.edits = d.saved, nil
	return d.read(nil)
}

func (d *Draft) read(edits []edit) error {
	data, err := d.files.ReadFile(filepath.Base(d.files.ConfigPath), MaxConfigBytes)
	if err != nil || string(data) == d.text {
		return err
	}
	fresh := Draft{Options: d.Options, files: d.files, text: string(data), edits: edits}
	if fresh.saved, err = d.files.source(fresh.text).parse(); err != nil {
		return err
	}
	if _, fresh.values, err = fresh.applyTo(fresh.text); err != nil {
		return err
	}
	if *d = fresh; tomledit.Same(d.values, d.saved) {
		d.edits = nil
	}
	return nil
}

// Save makes the edits in the file as it is on disk now, if the loader accepts the result. The write is atomic.
func (d *Draft) Save() error {
	if err := d.Refresh(); err != nil || !d.Dirty() {
		return err
	}
	text, values, err := d.applyTo(d.text)
	if err == nil {
		err = d.load(text)
	}
	if err == nil {
		err = d.files.Replace(d.files.configTarget(), []byte(text))
	}
	if err == nil {
		d.text, d.saved, d.values, d.edits = text, values, values, nil
	}
	return err
}

// Clone returns a draft that later edits and saves of this one leave alone.
func (d *Draft) Clone() *Draft {
	copied := *d
	copied.edits = slices.Clone(d.edits)
	return &copied
}

// Reinstate writes the file as another draft last read it, unless it has changed since this one did.
func (d *Draft) Reinstate(other *Draft) error {
	name := filepath.Base(d.files.ConfigPath)
	data, err := d.files.ReadFile(name, MaxConfigBytes)
	if err != nil {
		return err
	}
	if string(data) != d.text {
		return fmt.Errorf("%s has changed since", name)
	}
	return d.files.Replace(d.files.configTarget(), []byte(other.text))
}

// configTarget is the file that project.toml is a link to, or else itself.
func (p *Project) configTarget() string {
	name := filepath.Base(p.ConfigPath)
	folder, folderErr := filepath.EvalSymlinks(p.Dir)
	target, targetErr := filepath.EvalSymlinks(filepath.Join(p.Dir, name))
	if relative, err := filepath.Rel(folder, target); cmp.Or(folderErr, targetErr, err) == nil {
		return relative
	}
	return name
}

// applyTo makes the edits in the text of the saved values.
func (d *Draft) applyTo(text string) (string, value.Value, error) {
	values, name := d.saved, filepath.Base(d.files.ConfigPath)
	for _, change := range d.edits {
		found := valueAt(values, change.keys)
		if tomledit.Same(found, change.after) {
			continue
		}
		if !tomledit.Same(found, change.before) {
			return "", values, fmt.Errorf("`%s` was also changed in %s since it was read; revert to take the file's value", strings.Join(change.keys, "."), name)
		}
		var err error
		changed := withValue(values, change.keys, change.after)
		if text, err = tomledit.Rewrite(text, values, changed); err != nil {
			return "", values, fmt.Errorf("%s cannot be edited: %w", name, err)
		}
		values = changed
	}
	written, err := d.files.source(text).parse()
	if err == nil && !tomledit.Same(written, values) {
		err = fmt.Errorf("%s cannot hold these values as it is laid out; change it in a text editor", name)
	}
	return text, values, err
}

func (d *Draft) load(text string) error {
	source := d.files.source(text)
	if len(text) > MaxConfigBytes {
		return fmt.Errorf("%s would hold %d bytes, over the limit of %s", source.file, len(text), spellSize(MaxConfigBytes))
	}
	config, err := readConfig(source)
	if err != nil || d.Options == nil {
		return err
	}
	for _, slot := range config.Slots {
		if declared, known := d.Options(slot); known && slot.Enabled {
			if _, err := slot.CheckOptions(declared); err != nil {
				return err
			}
		}
	}
	return nil
}

func valueAt(held value.Value, keys []string) value.Value {
	for _, key := range keys {
		if index, err := strconv.Atoi(key); err == nil && index >= 0 && index < len(held.Items()) {
			held = held.Items()[index]
		} else {
			held = held.Get(key)
		}
	}
	return held
}

func withValue(held value.Value, keys []string, to value.Value) value.Value {
	if len(keys) == 0 {
		return to
	}
	inner := withValue(valueAt(held, keys[:1]), keys[1:], to)
	if index, err := strconv.Atoi(keys[0]); err == nil && held.Kind() == value.KindList {
		items := slices.Clone(held.Items())
		index = min(max(index, 0), len(items))
		items = slices.Replace(items, index, min(index+1, len(items)), inner)
		return value.List(slices.DeleteFunc(items, value.Value.IsNil)...)
	}
	if held.Kind() != value.KindTable {
		held = value.Table()
	}
	emptied := len(keys) > 1 && to.IsNil() && inner.Len() == 0
	if !inner.IsNil() && !emptied {
		return held.With(keys[0], inner)
	}
	var others []value.Entry
	for key, other := range held.Entries() {
		if key.Text() != keys[0] {
			others = append(others, value.Entry{Key: key, Value: other})
		}
	}
	return value.Table(others...)
}
