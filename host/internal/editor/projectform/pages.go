package projectform

import (
	"slices"
	"strconv"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The keys whose values are sections that come and go.
const (
	inputKey   = "input"
	pluginsKey = "plugins"
	groupsKey  = "script_group"
)

// Page is one topic.
type Page struct {
	Title, Note string
	Sections    []Section
	Adds        []Addition

	key string
}

// Section is the fields of one table.
type Section struct {
	// Title is "" on a page of one section.
	Title string
	// Keys leads to the table, and is nil if it cannot be removed.
	Keys   []string
	Fields []Field
}

// Field is one key, which Keys leads to.
type Field struct {
	decl.Field
	Keys []string
}

// Addition is a kind of section that the user can add.
type Addition struct {
	Label string

	under   string
	starter value.Value
}

// fieldsOf gives the fields of a table within a table as its own, by dotted names.
func fieldsOf(declared []decl.Field, prefix string, keys ...string) (fields []Field) {
	for _, field := range declared {
		at := append(slices.Clip(keys), field.Name)
		if field.Name = prefix + field.Name; field.Type.Kind == decl.KindTable && field.Type.Shorthand == "" {
			fields = append(fields, fieldsOf(field.Type.Fields, field.Name+".", at...)...)
		} else {
			fields = append(fields, Field{field, at})
		}
	}
	return fields
}

func (f *Form) pages() []Page {
	declared := project.Declare()
	pages := []Page{{Title: "General", Sections: []Section{{}}}}
	for _, field := range declared.Top {
		switch {
		case field.Name == inputKey:
			pages = append(pages, f.inputPage(declared.Action))
		case field.Name == pluginsKey:
			pages = append(pages, f.pluginsPage(declared.Slot))
		case field.Name == groupsKey:
			pages = append(pages, f.groupsPage(field.Type.Item.Fields))
		case field.Type.Kind == decl.KindTable:
			pages = append(pages, Page{Title: titled(field.Name), Sections: []Section{{Fields: fieldsOf(field.Type.Fields, "", field.Name)}}})
		default:
			general := &pages[0].Sections[0]
			general.Fields = append(general.Fields, Field{field, []string{field.Name}})
		}
	}
	return pages
}

func (f *Form) pluginsPage(declared []decl.Field) Page {
	page := Page{Title: "Plugins", Adds: []Addition{{Label: "slot", under: pluginsKey}}, key: pluginsKey}
	page.Note = "A plugin is native code that runs with your rights."
	for _, name := range merged(project.ShippedSlots(), keysOf(f.draft.Get(pluginsKey))) {
		section := Section{Title: name, Fields: fieldsOf(declared, "", pluginsKey, name)}
		shipped := slices.Contains(project.ShippedSlots(), name)
		if !shipped {
			section.Keys = []string{pluginsKey, name}
		}
		for index := range section.Fields {
			if field := &section.Fields[index]; field.Name == "use" && shipped {
				field.Default = value.String(project.DefaultSlot(name).Use)
			}
		}
		if options, known := f.optionsOf(name); known {
			section.Fields = slices.DeleteFunc(section.Fields, func(field Field) bool { return field.Name == "options" })
			section.Fields = append(section.Fields, fieldsOf(withStrays(options, f.draft.Get(pluginsKey, name, "options")), "options.", pluginsKey, name, "options")...)
		}
		page.Sections = append(page.Sections, section)
	}
	return page
}

// withStrays adds a field for each key that is not declared, so that it can be removed.
func withStrays(declared []decl.Field, given value.Value) []decl.Field {
	for _, key := range keysOf(given) {
		if !slices.ContainsFunc(declared, func(field decl.Field) bool { return field.Name == key }) {
			declared = append(slices.Clip(declared), decl.Field{Name: key, Type: decl.Data(), Optional: true})
		}
	}
	return declared
}

func (f *Form) groupsPage(declared []decl.Field) Page {
	page := Page{Title: "Script groups", Adds: []Addition{{Label: "group", under: groupsKey}}, key: groupsKey}
	page.Note = "Each group has a process and limits of its own. A script runs in the first that claims it, or else in main."
	for index, group := range f.draft.Get(groupsKey).Items() {
		keys := []string{groupsKey, strconv.Itoa(index)}
		page.Sections = append(page.Sections, Section{Title: group.Get("name").Text(), Keys: keys, Fields: fieldsOf(declared, "", keys...)})
	}
	return page
}

func (f *Form) inputPage(declared []decl.Field) Page {
	page := Page{Title: "Input", Note: "An action with the name of a built-in one takes its place.", key: inputKey}
	var kinds []project.Bindings
	for index, kind := range []protocol.ActionKind{protocol.ActionButton, protocol.ActionAxis1, protocol.ActionAxis2} {
		lists, starter := project.BindingsOf(&protocol.Action{Kind: kind}), value.Table()
		for _, field := range declared {
			if _, has := lists[field.Name]; has && field.Name != "analog" {
				starter = starter.With(field.Name, value.List())
			}
		}
		kinds = append(kinds, lists)
		page.Adds = append(page.Adds, Addition{Label: []string{"button", "axis", "pair of axes"}[index], under: inputKey, starter: starter})
	}
	for name, action := range f.draft.Get(inputKey).Entries() {
		keys := []string{inputKey, name.Text()}
		section := Section{Title: name.Text(), Keys: keys, Fields: []Field{{declared[0], keys}}}
		if action.Kind() == value.KindTable {
			section.Fields = fieldsOf(withStrays(fittingFields(declared, kinds, keysOf(action)), action), "", keys...)
		}
		page.Sections = append(page.Sections, section)
	}
	return page
}

// fittingFields leaves out the lists of those kinds of action that the keys given rule out.
func fittingFields(declared []decl.Field, kinds []project.Bindings, given []string) []decl.Field {
	has := func(name string) func(project.Bindings) bool {
		return func(kind project.Bindings) bool { _, found := kind[name]; return found }
	}
	possible := slices.Clone(kinds)
	for _, name := range given {
		if slices.ContainsFunc(kinds, has(name)) {
			possible = slices.DeleteFunc(possible, func(kind project.Bindings) bool { return !has(name)(kind) })
		}
	}
	return slices.DeleteFunc(slices.Clone(declared), func(field decl.Field) bool {
		return slices.ContainsFunc(kinds, has(field.Name)) && !slices.ContainsFunc(possible, has(field.Name))
	})
}
