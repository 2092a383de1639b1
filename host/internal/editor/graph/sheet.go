package graph

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// Sheet is a draft with its place in a project.
type Sheet struct {
	*Draft
	// Path is "" until the graph is first saved.
	Path  string
	files *project.Project
	// saved is the graph as it was last read or written.
	saved []byte
	// script and dirty are those of the graph judged.
	judged *Graph
	script Script
	dirty  bool
	// keeper is nil unless a binder autosaves the sheet, and kept is what it holds.
	keeper *autosave.Keeper
	kept   snapshot
}

// NewSheet starts a graph that has only an On Update.
func NewSheet(files *project.Project) *Sheet {
	blank := &Graph{Nodes: []Node{{ID: 1, Kind: kindNamed("onUpdate")}}}
	return &Sheet{Draft: NewDraft(blank), files: files, saved: blank.Bytes()}
}

// OpenSheet reads a graph of the project.
func OpenSheet(files *project.Project, path string) (*Sheet, error) {
	read, err := load(files, path)
	if err != nil {
		return nil, err
	}
	return &Sheet{Draft: NewDraft(read), Path: path, files: files, saved: read.Bytes()}, nil
}

// Work returns what an autosave is to keep.
func (s *Sheet) Work() autosave.Work {
	return autosave.Work{Text: string(s.graph.Bytes()), Base: autosave.BaseOf(s.saved)}
}

// RecoverSheet opens autosaved work as unsaved changes to the graph at a path, which may be "" or gone.
// It is stale if that file has changed since.
func RecoverSheet(files *project.Project, path string, work autosave.Work) (*Sheet, error) {
	read, err := Parse([]byte(work.Text))
	if err != nil {
		return nil, err
	}
	sheet := &Sheet{Draft: NewDraft(read), Path: path, files: files}
	if onDisk, err := load(files, path); err == nil && autosave.BaseOf(onDisk.Bytes()) == work.Base {
		sheet.saved = onDisk.Bytes()
	}
	return sheet, nil
}

// Reload takes the graph on disk, as a step that can be undone.
func (s *Sheet) Reload() error {
	read, err := load(s.files, s.Path)
	if err != nil {
		return err
	}
	s.saved, s.judged = read.Bytes(), nil
	return s.edit("", func(g *Graph) error {
		*g = *read
		return nil
	})
}

// ScriptPath returns where the script of the graph at a path goes.
func ScriptPath(path string) string {
	return strings.TrimSuffix(path, Extension) + ".lua"
}

func (s *Sheet) judge() {
	if s.judged != s.graph {
		s.judged, s.script, s.dirty = s.graph, Compile(s.graph), !bytes.Equal(s.graph.Bytes(), s.saved)
	}
}

// Script returns what the graph comes to now.
func (s *Sheet) Script() Script {
	s.judge()
	return s.script
}

// Dirty reports whether there are changes to lose.
func (s *Sheet) Dirty() bool {
	s.judge()
	return s.dirty
}

// Stale reports whether something else has changed the graph's file. One that is gone has nothing to lose.
func (s *Sheet) Stale() bool {
	if s.Path == "" || !s.files.Exists(s.Path) {
		return false
	}
	onDisk, err := load(s.files, s.Path)
	return err != nil || !bytes.Equal(onDisk.Bytes(), s.saved)
}

// SaveAs writes the graph, whatever its problems, and makes that its path. [Sheet.WriteScript] writes its script.
func (s *Sheet) SaveAs(typed string) error {
	path, err := project.CleanPath(typed)
	if err != nil {
		return err
	}
	if !IsNamed(path) {
		return fmt.Errorf("%s: a graph's name ends in %s", path, Extension)
	}
	text := s.graph.Bytes()
	if err := s.files.Replace(path, text); err != nil {
		return err
	}
	s.Path, s.saved, s.judged = path, text, nil
	s.EndMerge()
	return nil
}

// WriteScript writes the Lua beside a saved graph. It leaves the old script if the graph has problems, and always one that a person wrote or changed.
func (s *Sheet) WriteScript() error {
	script, path := s.Script(), ScriptPath(s.Path)
	if len(script.Problems) > 0 {
		return fmt.Errorf("%s was not written: %w", path, script.Problems[0])
	}
	old, err := s.files.ReadText(path, maxBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !isGenerated(string(old)):
		return fmt.Errorf("%s was written or changed by hand, so it is left as it is. Rename or delete it, or save the graph under another name", path)
	case string(old) == script.Lua:
		return nil
	}
	return s.files.Replace(path, []byte(script.Lua))
}

// Outdated reports whether the script beside the graph's file was generated from another version of it.
func (s *Sheet) Outdated() bool {
	return s.Path != "" && s.Script().outdates(s.files, s.Path)
}

func (s Script) outdates(files *project.Project, path string) bool {
	old, err := files.ReadText(ScriptPath(path), maxBytes)
	text := strings.ReplaceAll(string(old), "\r\n", "\n")
	return len(s.Problems) == 0 && err == nil && isGenerated(text) && text != s.Lua
}

// CheckFile reports all that is wrong with a graph of a project, and a generated script that has fallen behind it.
func CheckFile(files *project.Project, path string) error {
	read, err := load(files, path)
	if err != nil {
		return err
	}
	script := Compile(read)
	var faults []error
	for _, problem := range script.Problems {
		faults = append(faults, fmt.Errorf("%s: %w", path, problem))
	}
	if script.outdates(files, path) {
		return fmt.Errorf("%s: %s is out of date. Save the graph in the editor", path, ScriptPath(path))
	}
	return errors.Join(faults...)
}
