package content

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
)

// folderKind is the kind of a folder's ref, whose id is its path.
const folderKind = "folder"

// The table's columns.
const (
	pathColumn = iota
	typeColumn
	sizeColumn
	idColumn
	flagsColumn
	columns
)

// query decides the table's rows, which are worked out again only when it changes.
type query struct {
	index         *library.Index
	folder, words string
	kind          library.Kind
	column        int
	descending    bool
}

// row is a file, or a folder if it has no ID.
type row struct {
	library.Asset
}

func (r *row) isFolder() bool {
	return r.ID == 0
}

func (r *row) ref() selection.Ref {
	if r.isFolder() {
		return selection.Ref{Kind: folderKind, ID: r.Path}
	}
	return selection.Ref{Kind: selection.Asset, ID: r.ID.String()}
}

func (p *Panel) list() {
	index := p.assets.Index()
	if index != p.wanted.index {
		p.wanted.index, p.tree = index, nil
		p.forgetMissing()
	}
	if p.wanted != p.listed {
		p.listed, p.rows, p.anchor = p.wanted, p.wanted.rows(), 0
	}
	if p.tree == nil {
		p.tree = branches(index.Folders, p.unfolded)
	}
}

// forgetMissing leaves a folder that has gone, and drops what has gone from the selection.
func (p *Panel) forgetMissing() {
	index := p.wanted.index
	for p.wanted.folder != "." && !hasFolder(index, p.wanted.folder) {
		p.wanted.folder = path.Dir(p.wanted.folder)
	}
	p.scope.Remove(slices.DeleteFunc(p.scope.Get(), func(ref selection.Ref) bool {
		_, exists := index.ByID(ref.ID)
		return exists || ref.Kind == folderKind && hasFolder(index, ref.ID)
	})...)
}

func hasFolder(index *library.Index, folder string) bool {
	_, found := slices.BinarySearch(index.Folders, folder)
	return found
}

// rows lists a folder's own content, or with a search or a filter what matches at any depth.
func (q query) rows() (rows []row) {
	var kinds []library.Kind
	if q.kind != "" {
		kinds = append(kinds, q.kind)
	}
	deep := kinds != nil || strings.TrimSpace(q.words) != ""
	for _, folder := range q.index.Folders {
		if !deep && path.Dir(folder) == q.folder {
			rows = append(rows, row{library.Asset{Path: folder}})
		}
	}
	folders := len(rows)
	for _, asset := range q.index.Search(q.folder, q.words, kinds...) {
		if deep || path.Dir(asset.Path) == q.folder {
			rows = append(rows, row{asset})
		}
	}
	slices.SortFunc(rows[folders:], q.compare)
	return rows
}

func (q query) compare(a, b row) (order int) {
	switch q.column {
	case typeColumn:
		order = cmp.Compare(a.Kind, b.Kind)
	case sizeColumn:
		order = cmp.Compare(a.Size, b.Size)
	case idColumn:
		order = cmp.Compare(a.ID, b.ID)
	case flagsColumn:
		order = cmp.Compare(a.Flags, b.Flags)
	}
	if order = cmp.Or(order, strings.Compare(a.Path, b.Path)); q.descending {
		return -order
	}
	return order
}

// branch is one row of the tree of folders.
type branch struct {
	folder string
	depth  int
	forks  bool
}

func branches(folders []string, unfolded map[string]bool) (tree []branch) {
	children := map[string][]string{}
	for _, folder := range folders {
		children[path.Dir(folder)] = append(children[path.Dir(folder)], folder)
	}
	var add func(folder string, depth int)
	add = func(folder string, depth int) {
		tree = append(tree, branch{folder, depth, depth > 0 && len(children[folder]) > 0})
		if depth == 0 || unfolded[folder] {
			for _, child := range children[folder] {
				add(child, depth+1)
			}
		}
	}
	add(".", 0)
	return tree
}
