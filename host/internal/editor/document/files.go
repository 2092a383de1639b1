package document

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// untitled stands for the path of a scene that has no file.
const untitled = "Untitled"

// Path returns the scene's file, or "" if it has none yet.
func (d *Document) Path() string {
	return d.path
}

func (d *Document) read(path string) (loaded *scene.Scene, text []byte, err error) {
	if text, err = d.files.ReadText(path, scene.MaxBytes); err == nil {
		loaded, err = scene.ParseDraft(d.files, path, text, d.Catalog())
	}
	return loaded, text, err
}

func (d *Document) open(path string) error {
	loaded, text, err := d.read(path)
	if err != nil {
		return err
	}
	return d.replace(loaded, text)
}

// NewScene replaces the scene with one that has a camera and a light. It asks no question.
func (d *Document) NewScene() *action.Record {
	camera, light := emptyEntity("Camera"), emptyEntity("Light")
	camera.ID, camera.Position, camera.Components = newID(""), geom.V(0, 2, 8), []scene.Component{part(component.CameraName)}
	light.ID, light.Components = newID(""), []scene.Component{part(component.LightName)}
	return d.attempt("newScene", func() error {
		return d.replace(&scene.Scene{Gravity: scene.DefaultGravity(), Entities: []scene.Entity{camera, light}}, nil)
	})
}

// OpenScene replaces the scene with another, by name or path. It asks no question.
func (d *Document) OpenScene(name string) *action.Record {
	return d.attempt("openScene", func() error {
		path, err := scene.Path(name)
		if err != nil {
			return err
		}
		return d.open(path)
	})
}

// replace is given the text of the file that the scene comes of, or nil. It leaves the scene as it was after an error.
func (d *Document) replace(loaded *scene.Scene, text []byte) error {
	if obstacle := d.obstacle(); obstacle != "" {
		return errors.New(obstacle)
	}
	d.abandonGestures("another scene was opened")
	root := d.tree.root
	settings := Settings{loaded.Name, loaded.Gravity, loaded.Script, loaded.DefaultState, loaded.DefaultMode}
	changes := []change{{root, root.place(), place{content: &content{settings: &settings}}}}
	for _, n := range root.children() {
		changes = append(changes, change{n, n.place(), place{content: n.content}})
	}
	identify := identifier(loaded)
	for index := range loaded.Entities {
		n := grow(&loaded.Entities[index], identify)
		changes = append(changes, change{n, n.place(), place{content: n.content, parent: root}})
	}
	if err := d.replay(changes); err != nil {
		return fmt.Errorf("%s: %w", loaded.Path, err)
	}
	d.path, d.sculptings.saved = loaded.Path, sculptingsIn(loaded.Entities)
	d.original = originalOf(text)
	d.holdSculptings()
	d.history.forget()
	d.dropAutosave()
	d.entities().Remove(d.entities().Get()...)
	d.World().BeginScene()
	d.showEdits()
	d.warnOfStrangers()
	return nil
}

// identifier gives ids to a file's nodes that have none: the same ones each time, and none that it has already.
func identifier(loaded *scene.Scene) func(string) string {
	taken := map[string]bool{"": true}
	eachEntity(loaded.Entities, func(entity *scene.Entity) { taken[entity.ID] = true })
	count := 0
	return func(id string) string {
		for given := id != ""; !given; given = !taken[id] {
			count++
			id = digest(fmt.Appendf(nil, "%s %d", loaded.Path, count))
		}
		return id
	}
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:idBytes])
}

func eachEntity(entities []scene.Entity, visit func(*scene.Entity)) {
	for index := range entities {
		visit(&entities[index])
		eachEntity(entities[index].Children, visit)
	}
}

func (d *Document) warnOfStrangers() {
	strangers := map[string]bool{}
	for n := range d.tree.root.subtree() {
		for _, held := range n.Components {
			if d.Catalog().Owner(held.Name) == "" {
				strangers[held.Name] = true
			}
		}
	}
	if len(strangers) > 0 {
		d.logf(zerolog.WarnLevel, "%s has components that no loaded plugin declares: %.300s. They are kept, but do nothing here, and a game refuses the scene",
			d.path, strings.Join(slices.Sorted(maps.Keys(strangers)), ", "))
	}
}

// export returns the scene as plain data, which any goroutine may read. Adjust may be nil.
func (d *Document) export(path string, adjust func(*scene.Entity)) *scene.Scene {
	settings := d.Settings()
	return &scene.Scene{
		Path: path, Name: settings.Name, Gravity: settings.Gravity, Script: settings.Script, DefaultState: settings.DefaultState,
		DefaultMode: settings.DefaultMode, Entities: d.tree.root.export(adjust).Children, Nodes: len(d.tree.byID),
	}
}

// Bytes returns what Save would write.
func (d *Document) Bytes() ([]byte, error) {
	return d.export(d.path, nil).Encode()
}

// write saves a scene or a prefab. The sculpting that it names goes first, under new names, so a failure
// at any point leaves the old file whole.
func (d *Document) write(saved *scene.Scene) (text []byte, err error) {
	if !strings.HasSuffix(saved.Path, scene.Extension) {
		return nil, fmt.Errorf("%s is not accepted; the name of a scene's file ends in %s", saved.Path, scene.Extension)
	}
	if text, err = saved.Encode(); err != nil {
		return nil, err
	}
	for path, data := range d.unsavedSculptings(saved) {
		if err := d.files.Replace(path, data); err != nil {
			return nil, err
		}
	}
	return text, d.files.Replace(saved.Path, text)
}

// Save writes the scene to its file, in any mode. It is refused if there is none yet, or if that has [Document.ChangedOnDisk].
func (d *Document) Save() *action.Record {
	return d.attempt("save", func() error {
		if d.path == "" {
			return errors.New("the scene has no file yet; use Save As")
		}
		if d.ChangedOnDisk() {
			return fmt.Errorf("%s has changed on disk since it was opened; use Save As, under its own name to replace it", d.path)
		}
		return d.saveTo(d.path)
	})
}

// SaveAs writes the scene under a name or a path, which becomes its own. It replaces any file that is there.
func (d *Document) SaveAs(name string) *action.Record {
	return d.attempt("saveAs", func() error {
		path, err := scene.Path(name)
		if err != nil {
			return err
		}
		return d.saveTo(path)
	})
}

func (d *Document) saveTo(path string) error {
	d.finishGestures()
	d.closeStep()
	saved := d.export(path, nil)
	text, err := d.write(saved)
	if err != nil {
		return err
	}
	d.path, d.original, d.history.saved = path, originalOf(text), d.history.state()
	d.revision++
	d.dropAutosave()
	d.sweepSculptings(saved)
	return nil
}
