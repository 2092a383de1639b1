package document

import (
	"bytes"
	"maps"
	"regexp"
	"strings"
	"sync"
	"weak"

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

// ownSculpting matches the files that the editor has named, which it alone deletes.
var ownSculpting = regexp.MustCompile(`^terrain/sculpt-[0-9a-f]{12}\.terrain$`)

func sculptingPath(ground string) string {
	return "terrain/sculpt-" + ground + ".terrain"
}

// sculpting is the bytes of one such file.
type sculpting struct {
	data []byte
}

// sculptings holds the files that are not on disk, for as long as the scene or its history has them.
type sculptings struct {
	// mutex guards held, which plugins read from other goroutines.
	mutex sync.Mutex
	held  map[string]weak.Pointer[sculpting]
	// pinned keeps those that no content does: recovered ones, and those that a save has deleted.
	pinned []*sculpting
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
	s.pinned = append(s.pinned, s.add(path, data))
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

// sweepSculptings follows a save. It deletes the editor's files that the scene named before, and
// nothing in the project does now. In any doubt a file stays.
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
		if data, err := d.files.ReadFile(path, maxSculptingBytes); err == nil {
			d.sculptings.pin(path, data)
			_ = d.files.Remove(path) // One that stays does no harm.
		}
	}
}
