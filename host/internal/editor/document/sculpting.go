package document

import (
	"bytes"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"weak"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// A stroke gives its terrain a new file, named for what is in it. So a stroke is an
// edit of one field, copies of a terrain share nothing that changes, and no save overwrites ground.
const (
	terrainComponent = "Terrain"
	sculptingField   = "sculpting"
	// maxSculptingBytes is the most that the terrain plugin exports.
	maxSculptingBytes = 64 << 20
)

// ownSculpting matches the files that the editor has named, which it alone puts in the trash.
var ownSculpting = regexp.MustCompile(`^terrain/sculpt-[0-9a-f]{12}\.terrain$`)

func sculptingPath(ground string) string {
	return "terrain/sculpt-" + ground + ".terrain"
}

// sculpting is the bytes of one such file.
type sculpting struct {
	data []byte
}

// sculptings holds the files that are not on disk, or may not stay there, for as long as the scene or its history has them.
type sculptings struct {
	// mutex guards held, which plugins read from other goroutines.
	mutex sync.Mutex
	held  map[string]weak.Pointer[sculpting]
	// pinned keeps those that no content does: loaded and recovered ones, and those that a save has put in the trash.
	pinned map[string]*sculpting
	// saved is the paths that the scene's file names.
	saved map[string]bool
}

// add returns what has to be kept for the path to stay readable.
func (s *sculptings) add(path string, data []byte) *sculpting {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.held == nil {
		s.held = map[string]weak.Pointer[sculpting]{}
	}
	maps.DeleteFunc(s.held, func(_ string, held weak.Pointer[sculpting]) bool { return held.Value() == nil })
	added := s.held[path].Value()
	if added == nil {
		added = &sculpting{data}
		s.held[path] = weak.Make(added)
	}
	return added
}

func (s *sculptings) pin(path string, data []byte) {
	if s.pinned == nil {
		s.pinned = map[string]*sculpting{}
	}
	s.pinned[path] = s.add(path, data)
}

func (s *sculptings) read(path string) ([]byte, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if held := s.held[path].Value(); held != nil {
		return held.data, true
	}
	return nil, false
}

func (s *sculptings) follow(moves scene.Moves) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for path, held := range maps.Clone(s.held) {
		s.held[moves.Path(path)] = held
	}
}

func sculptingOf(entity *scene.Entity) string {
	fields, _ := fieldsOf(entity.Components, terrainComponent)
	return fields.Get(sculptingField).Text()
}

func sculptingsIn(entities []scene.Entity) map[string]bool {
	paths := map[string]bool{}
	eachEntity(entities, func(entity *scene.Entity) {
		if path := sculptingOf(entity); path != "" {
			paths[path] = true
		}
	})
	return paths
}

// unsavedSculptings returns the files that a scene names and the project lacks.
func (d *Document) unsavedSculptings(saved *scene.Scene) map[string][]byte {
	files := map[string][]byte{}
	for path := range sculptingsIn(saved.Entities) {
		if data, held := d.sculptings.read(path); held && !d.files.Exists(path) {
			files[path] = data
		}
	}
	return files
}

// holdSculptings follows a load. It keeps the editor's files that the scene names, since another editor or
// a checkout may take them away, and brings back those that a save has put in the trash.
func (d *Document) holdSculptings() {
	for path := range d.sculptings.saved {
		if !ownSculpting.MatchString(path) {
			continue
		}
		if !d.files.Exists(path) && d.files.Exists(inTrash(path)) {
			d.moveSculpting(inTrash(path), path)
		}
		d.holdSculpting(path)
	}
}

func (d *Document) holdSculpting(path string) bool {
	data, err := d.files.ReadFile(path, maxSculptingBytes)
	if err == nil {
		d.sculptings.pin(path, data)
	}
	return err == nil
}

func inTrash(path string) string {
	return library.TrashFolder + "/" + path
}

// moveSculpting takes the sidecar along. A file that stays does no harm, or is reported by the plugin that misses it.
func (d *Document) moveSculpting(from, to string) {
	if root := d.files.Root(); root.MkdirAll(filepath.Dir(to), 0o777) == nil && root.Rename(from, to) == nil {
		_ = root.Rename(from+project.SidecarExtension, to+project.SidecarExtension)
	}
}

// sweepSculptings follows a save. The editor's files that the scene named before, and that no scene
// does now, go to the trash, where an autosave can still find them. In any doubt a file stays.
func (d *Document) sweepSculptings(saved *scene.Scene) {
	unused := d.sculptings.saved
	d.sculptings.saved = sculptingsIn(saved.Entities)
	maps.DeleteFunc(unused, func(path string, _ bool) bool { return d.sculptings.saved[path] || !ownSculpting.MatchString(path) })
	if len(unused) == 0 {
		return
	}
	for file, err := range d.files.Walk(".") {
		var text []byte
		if err == nil && strings.HasSuffix(file, scene.Extension) {
			text, err = d.files.ReadFile(file, scene.MaxBytes)
		}
		if err != nil {
			return
		}
		maps.DeleteFunc(unused, func(path string, _ bool) bool { return bytes.Contains(text, []byte(path[len("terrain/"):])) })
	}
	for path := range unused {
		if d.holdSculpting(path) {
			d.moveSculpting(path, inTrash(path))
		}
	}
}
