// Package projectform is the Project Settings panel without its window: project.toml laid out
// as pages of fields, from the declarations that its loader and its plugins check it against.
package projectform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/tomledit"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Form is one project's settings. It belongs to one goroutine.
type Form struct {
	// Pages is laid out again at each change, and the slices from before stay as they were.
	Pages []Page
	// Problem is why the settings cannot be saved, or nil.
	Problem error
	// Reopen names the saved changes that take effect only when the project is opened again.
	Reopen []string
	// Record, unless it is nil, is given each change for the editor's history. Those in a row with the same key belong together, unless it is "".
	Record func(label, key string, deed action.Deed)

	files   *project.Project
	draft   *project.Draft
	opened  value.Value
	options func(slot string) ([]decl.Field, bool)
	// stale is why the file could not be read again.
	stale error
}

// New returns a form. Options gives what the plugin in a slot declares, and false if none is running there.
func New(files *project.Project, options func(slot string) ([]decl.Field, bool)) *Form {
	f := &Form{files: files, draft: files.Draft(), opened: files.Opened(), options: options}
	f.draft.Options = func(slot project.Slot) ([]decl.Field, bool) { return f.optionsOf(slot.Name) }
	f.layOut()
	return f
}

// optionsOf knows nothing of a slot that is to have another program than the project was opened with.
func (f *Form) optionsOf(slot string) ([]decl.Field, bool) {
	if !f.draft.Get("plugins", slot, "use").Equal(f.opened.Get("plugins").Get(slot).Get("use")) {
		return nil, false
	}
	return f.options(slot)
}

// Get returns what the file is to say, or nil if it is to leave the key out.
func (f *Form) Get(keys []string) value.Value {
	return f.draft.Get(keys...)
}

// Set changes a value. Nil removes it, so that it has its default.
func (f *Form) Set(keys []string, to value.Value) {
	before, name := f.draft.Clone(), strings.Join(keys, ".")
	if tomledit.Same(before.Get(keys...), to) {
		return
	}
	f.draft.Set(to, keys...)
	if f.layOut(); to.IsNil() {
		f.record("Remove the setting "+name, "", before, f.adopt)
	} else {
		f.record("Set "+name, name, before, f.adopt)
	}
}

// Dirty reports whether there is anything to save.
func (f *Form) Dirty() bool {
	return f.draft.Dirty()
}

// Refresh takes in what others have changed in the file, and keeps the edits.
func (f *Form) Refresh() {
	f.stale = f.draft.Refresh()
	f.layOut()
}

// Revert drops the edits.
func (f *Form) Revert() {
	before := f.draft.Clone()
	f.stale = f.draft.Revert()
	if f.layOut(); before.Dirty() {
		f.record("Revert the project's settings", "", before, f.adopt)
	}
}

// Save writes the edits, unless there is a problem with them.
func (f *Form) Save() error {
	if f.Refresh(); f.stale != nil || !f.Dirty() {
		return f.stale
	}
	before := f.draft.Clone()
	err := f.draft.Save()
	if err == nil {
		f.record("Save the project's settings", "", before, f.reinstate)
	}
	f.Refresh()
	return err
}

// record enters the way from an earlier draft to the present one, which travel takes in either direction.
func (f *Form) record(label, key string, before *project.Draft, travel func(from, to *project.Draft) error) {
	if after := f.draft.Clone(); f.Record != nil {
		f.Record(label, key, action.Deed{Undo: func() error { return travel(after, before) }, Redo: func() error { return travel(before, after) }})
	}
}

// adopt takes the edits of another draft, over the file as it is now.
func (f *Form) adopt(_, to *project.Draft) error {
	adopted := to.Clone()
	if err := adopted.Refresh(); err != nil {
		return err
	}
	f.draft, f.stale = adopted, nil
	f.layOut()
	return nil
}

// reinstate is adopt for a draft that had another text in the file.
func (f *Form) reinstate(from, to *project.Draft) error {
	if err := from.Reinstate(to); err != nil {
		return err
	}
	return f.adopt(from, to)
}

func (f *Form) layOut() {
	if f.Problem = f.stale; f.Problem == nil {
		f.Problem = f.draft.Check()
	}
	f.Pages = f.pages()
	f.Reopen = slices.DeleteFunc(differences("", f.opened, f.draft.Saved()), func(key string) bool { return !needsReopening(key) })
}

// needsReopening reports whether the editor goes on with the old value of a dotted key.
// It is false of those that only a game played outside the editor uses.
func needsReopening(key string) bool {
	top, _, _ := strings.Cut(key, ".")
	return top != "window" && top != "entry_scene" && top != "format"
}

func differences(prefix string, before, after value.Value) (keys []string) {
	if tomledit.Same(before, after) {
		return nil
	}
	if before.Kind() != value.KindTable && after.Kind() != value.KindTable {
		return []string{strings.TrimSuffix(prefix, ".")}
	}
	for _, key := range merged(keysOf(before), keysOf(after)) {
		keys = append(keys, differences(prefix+key+".", before.Get(key), after.Get(key))...)
	}
	return keys
}

func keysOf(table value.Value) (keys []string) {
	for key := range table.Entries() {
		keys = append(keys, key.Text())
	}
	return keys
}

func merged(first, second []string) []string {
	return append(slices.Clip(first), slices.DeleteFunc(second, func(key string) bool { return slices.Contains(first, key) })...)
}

// Add makes a new section of a name, as one of a page's [Page.Adds] describes it.
func (f *Form) Add(kind Addition, name string) error {
	name = strings.TrimSpace(name)
	if name == "" {
		return fmt.Errorf("a new %s needs a name", kind.Label)
	}
	for _, page := range f.Pages {
		taken := slices.ContainsFunc(page.Sections, func(section Section) bool { return strings.EqualFold(section.Title, name) })
		if taken && page.key == kind.under {
			return fmt.Errorf("the name %q is taken", name)
		}
	}
	switch kind.under {
	case groupsKey:
		groups := append(slices.Clone(f.draft.Get(groupsKey).Items()), value.Table(value.Named("name", value.String(name)), value.Named("scripts", value.List())))
		f.Set([]string{groupsKey}, value.List(groups...))
	case pluginsKey:
		f.Set([]string{pluginsKey, name, "use"}, value.String(project.DefaultSlot(name).Use))
	default:
		f.Set([]string{kind.under, name}, kind.starter)
	}
	return nil
}
