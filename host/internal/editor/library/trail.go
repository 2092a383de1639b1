package library

// Trail follows one open file as it is moved or renamed. The zero value is ready.
type Trail struct {
	path, id string
}

// Follow is told where its file is thought to be, and returns where an index has it.
func (t *Trail) Follow(index *Index, path string) string {
	if path != t.path {
		*t = Trail{path: path}
	}
	if asset, found := index.ByID(t.id); found {
		t.path = asset.Path
	} else if asset, found := index.ByPath(path); found {
		t.id = asset.ID.String()
	}
	return t.path
}
