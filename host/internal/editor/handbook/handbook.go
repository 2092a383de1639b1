// Package handbook is the editor's Docs page without its window: the guide, the Lua reference and the shortcuts as
// pages, a search over them, and their layout.
package handbook

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/bulkhead-engine/bulkhead/docs"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/host/internal/reference"
)

// The groups that pages are listed under.
const (
	editorGroup    = "Editor"
	guideGroup     = "Guide"
	referenceGroup = "Lua reference"
)

// Page is one Markdown file.
type Page struct {
	// File is its path from the guide's folder.
	File, Title, Group string
	blocks             []block
}

// Spot is a place in a book: a page, by its index, and a block of it.
type Spot struct{ Page, Block int }

// Book is all the pages, by group. It never changes.
type Book struct {
	Pages    []Page
	sections []section
}

// New reads the guide, and adds the reference of what a project's engine and plugins declare.
func New(declared *reference.Reference) *Book {
	book := &Book{}
	book.add(editorGroup, "shortcuts.md", shortcutsPage())
	files, _ := fs.Glob(docs.Guide(), "*.md") // The pattern is well formed.
	slices.SortFunc(files, func(a, b string) int { return cmp.Compare(strings.TrimSuffix(a, ".md"), strings.TrimSuffix(b, ".md")) })
	for _, group := range []string{editorGroup, guideGroup} {
		for _, file := range files {
			if strings.HasPrefix(file, "editor") == (group == editorGroup) {
				text, _ := fs.ReadFile(docs.Guide(), file) // It is embedded.
				book.add(group, file, string(text))
			}
		}
	}
	pages := declared.Pages()
	for _, file := range slices.Sorted(maps.Keys(pages)) {
		book.add(referenceGroup, "reference/"+file, pages[file])
	}
	return book
}

func shortcutsPage() string {
	page := "# Code shortcuts\n\n| For | Keys | Does |\n|---|---|---|\n"
	for _, shortcut := range assist.Shortcuts() {
		page += "| " + shortcut.Group + " | `" + shortcut.Keys + "` | " + shortcut.Does + " |\n"
	}
	return page
}

func (b *Book) add(group, file, markdown string) {
	page := Page{File: file, Title: file, Group: group, blocks: parse([]byte(markdown))}
	if len(page.blocks) > 0 && page.blocks[0].kind == heading {
		page.Title = page.blocks[0].text()
	}
	b.Pages = append(b.Pages, page)
	b.index(len(b.Pages) - 1)
}

// Follow returns where a link on a page leads, or false if that is outside the book.
func (b *Book) Follow(from int, link string) (Spot, bool) {
	file, wanted, _ := strings.Cut(link, "#")
	if file != "" {
		file = path.Join(path.Dir(b.Pages[from].File), file)
		from = slices.IndexFunc(b.Pages, func(page Page) bool { return page.File == file || page.File == file+"/README.md" })
	}
	if from < 0 {
		return Spot{}, false
	}
	found := slices.IndexFunc(b.Pages[from].blocks, func(known block) bool { return known.kind == heading && anchor(known.text()) == wanted })
	return Spot{from, max(found, 0)}, true
}

// anchor is the name by which links reach a heading.
func anchor(title string) string {
	return strings.Map(func(character rune) rune {
		switch {
		case character == ' ':
			return '-'
		case unicode.IsLetter(character), unicode.IsDigit(character), character == '-', character == '_':
			return unicode.ToLower(character)
		}
		return -1
	}, title)
}
