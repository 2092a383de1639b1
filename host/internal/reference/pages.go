package reference

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

type page struct {
	strings.Builder
}

// Pages returns the Markdown files, by name: an index, the components and one for each area.
func (r *Reference) Pages() map[string]string {
	components := newPage("scene components", "What a node can carry, as a scene writes it under `components`.")
	for _, component := range r.Components {
		components.block("## `%s`\n\n%s", component.Name, prose(component.Doc))
		if component.Storage != "" {
			components.block("Its storage tier is %s.", prose(string(component.Storage)))
		}
		components.fields("Field", component.Fields)
	}
	pages := map[string]string{"scene-components.md": components.String()}
	index := newPage("Lua reference", "Every hook, function, field and component, beside Lua's standard library.")
	index.block("| Page | Covers |\n|---|---|")
	for _, area := range r.Areas {
		file := notInFileName.ReplaceAllString(strings.ToLower(area.Name), "-")
		for pages[file+".md"] != "" {
			file += "_"
		}
		pages[file+".md"] = areaPage(&area)
		index.row("["+prose(area.Name)+"]("+file+".md)", prose(area.Doc))
	}
	index.row("[scene components](scene-components.md)", "What a node can carry.")
	pages["README.md"] = index.String()
	return pages
}

func newPage(title, doc string) *page {
	begun := &page{}
	begun.WriteString("<!-- " + notice + " -->\n")
	begun.block("# %s\n\n%s", prose(title), prose(doc))
	return begun
}

func (p *page) block(format string, arguments ...any) {
	p.WriteString("\n" + fmt.Sprintf(format, arguments...) + "\n")
}

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		p.WriteString("| " + strings.ReplaceAll(strings.ReplaceAll(cell, `\|`, "|"), "|", `\|`) + " ")
	}
	p.WriteString("|\n")
}

func areaPage(area *api.Area) string {
	written := newPage(area.Name, area.Doc)
	written.members("", area.Globals, "function ", area.Hooks)
	written.members("", nil, "", area.Functions)
	for _, table := range area.Tables {
		written.section(table.Name, table.Doc)
		written.members("", nil, table.Name+".", table.Functions)
	}
	for _, class := range area.Classes {
		written.section(class.Name, class.Doc)
		written.members(class.Name+".", class.Fields, class.Name+methodMark(area), class.Methods)
	}
	return written.String()
}

// methodMark is what stands between a value and its method.
func methodMark(area *api.Area) string {
	if area.ObjectStyle {
		return "."
	}
	return ":"
}

func (p *page) section(name, doc string) {
	p.block("## `%s`", name)
	if doc != "" {
		p.block("%s", prose(doc))
	}
}

func (p *page) members(fieldPrefix string, fields []api.Field, functionPrefix string, functions []api.Function) {
	for _, field := range fields {
		access := "read-only"
		if field.Writable {
			access = "writable"
		}
		p.block("### `%s%s`\n\n`%s`, %s. %s", fieldPrefix, field.Name, field.Type, access, prose(field.Doc))
		p.example(field.Example)
	}
	for _, function := range functions {
		p.function(functionPrefix, &function)
	}
}

func (p *page) function(prefix string, function *api.Function) {
	var names, types []string
	for _, param := range function.Params {
		names = append(names, param.Name+mark(param.Optional))
		types = append(types, fmt.Sprintf("- `%s`: `%s`", param.Name, param.Type))
	}
	for _, result := range function.Results {
		types = append(types, fmt.Sprintf("- returns `%s`", result))
	}
	p.block("### `%s%s(%s)`\n\n%s", prefix, function.Name, strings.Join(names, ", "), prose(function.Doc))
	if len(types) > 0 {
		p.block("%s", strings.Join(types, "\n"))
	}
	for _, param := range function.Params {
		p.fields("Key of `"+param.Name+"`", param.Options)
	}
	p.example(function.Example)
}

func (p *page) example(code string) {
	if code != "" {
		p.block("%s", strings.Join(fenced(code), "\n"))
	}
}

func (p *page) fields(heading string, fields []decl.Field) {
	if len(fields) > 0 {
		p.block("| %s | Takes | Default | Meaning |\n|---|---|---|---|", heading)
	}
	for _, field := range fields {
		fallback := field.Default.String()
		if field.Required() {
			fallback = "required"
		}
		p.row("`"+field.Name+"`", prose(field.Type.Accepts()), prose(fallback), prose(field.Doc))
	}
}

// Write puts generated files in a folder below root, and removes those of an
// earlier run that are no longer among them. It replaces nothing that it did not write.
func Write(root *project.Project, folder string, files map[string]string) error {
	entries, err := fs.ReadDir(root.Tree(), folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var failures []error
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		text, _ := root.ReadFile(name, project.MaxScriptBytes) // What cannot be read is not ours.
		ours := strings.Contains(string(text[:min(len(text), 2*len(notice))]), notice)
		_, wanted := files[entry.Name()]
		switch {
		case wanted && !ours:
			return fmt.Errorf("%q in %s was not written by `bulkhead api`, so it is not replaced; name another folder", name, root.Dir)
		case ours && !wanted && path.Ext(name) == ".md" && files["README.md"] != "":
			failures = append(failures, root.Remove(name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		failures = append(failures, root.Replace(path.Join(folder, name), []byte(files[name])))
	}
	return errors.Join(failures...)
}
