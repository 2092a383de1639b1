package scene

import (
	"bytes"
	"errors"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// reader builds a Scene in one pass over its file.
type reader struct {
	*tokens
	files   *project.Project
	catalog *component.Catalog
	prefab  bool
	// draft accepts components that nobody declares, and scripts that are not there.
	draft bool

	nodes int
	ids   map[string]bool
	// scripts holds the clean path for each spelling that has been found on disk.
	scripts map[string]string
	// styles holds whether each script that shares an entity is in object style.
	styles map[string]bool
}

func newReader(files *project.Project, catalog *component.Catalog, file string, text []byte, prefab bool) *reader {
	return &reader{
		tokens:  newTokens(file, text),
		files:   files,
		catalog: catalog,
		prefab:  prefab,
		ids:     map[string]bool{},
		scripts: map[string]string{},
	}
}

func (r *reader) read() (*Scene, error) {
	if len(bytes.Trim(r.text, whitespace)) == 0 {
		return nil, &project.Refusal{File: r.file, Message: `the file is empty; the least that a scene holds is {"entities": []}`}
	}
	scene := r.scene()
	end := int(r.decoder.InputOffset())
	if rest := bytes.TrimLeft(r.text[end:], whitespace); startsComment(rest) && r.fault == nil {
		r.step()
	} else if len(rest) > 0 {
		r.refuse(len(r.text)-len(rest), "not valid JSON: there is more text after the } that closes the scene")
	}
	if r.fault == nil {
		return scene, nil
	}
	r.blameNewerFormat()
	return nil, r.fault
}

// blameNewerFormat replaces the fault if the file is of a newer format,
// wherever in the file it says so.
func (r *reader) blameNewerFormat() {
	offset, found := r.find(0, []string{"format"})
	if !found {
		return
	}
	format := newTokens(r.file, r.text[offset:]).value("format")
	if err := project.CheckFormat(format, Format); err != nil {
		r.fault = nil
		r.refuse(offset, "%v", err)
	}
}

func (r *reader) scene() *Scene {
	scene := &Scene{Path: r.file, Name: Stem(r.file), Gravity: DefaultGravity()}
	start := r.here()
	if !r.open('{', "scene", `an object, as in {"entities": []}`) {
		return nil
	}
	hasEntities := false
	for key, at := range r.keys() {
		switch key {
		case "format":
			r.field(key, decl.Integer().Within(1, Format))
		case "name":
			scene.Name = r.field(key, decl.String()).Text()
		case "gravity":
			scene.Gravity = r.field(key, decl.Vector()).Vector()
		case "script":
			if typed := r.field(key, decl.Path()).Text(); typed != "" {
				scene.Script = r.findScript(typed, at)
			}
		case "defaultState":
			scene.DefaultState = r.field(key, decl.String()).Text()
		case "defaultMode":
			scene.DefaultMode = r.field(key, decl.String()).Text()
		case "entities":
			hasEntities = true
			scene.Entities = r.entities(key, 1)
			if r.prefab && len(scene.Entities) != 1 {
				r.refuse(at, "a prefab has exactly one root, but `entities` holds %d; put the rest in the root's `children`", len(scene.Entities))
			}
		default:
			r.refuseKey(key, at, "format", "name", "gravity", "script", "defaultState", "defaultMode", "entities")
		}
	}
	if !hasEntities {
		r.refuse(start, "`entities` is missing; it takes a list of entities")
	}
	scene.Nodes = r.nodes
	return scene
}

// field reads the next value, and refuses it unless it is of the type.
func (r *reader) field(name string, accepted decl.Type) value.Value {
	start := r.here()
	checked, err := accepted.Check(name, r.value(name))
	r.refuseValue(start, "", err)
	return checked
}

// refuseValue places a declaration's refusal, if there is one, within the value
// that starts at an offset.
func (r *reader) refuseValue(start int, prefix string, err error) {
	if refusal, refused := errors.AsType[*decl.Refusal](err); refused && r.fault == nil {
		offset, _ := r.find(start, refusal.Path)
		r.refuse(offset, "%s%s", prefix, refusal.Message)
	}
}

func (r *reader) refuseKey(key string, at int, accepted ...string) {
	// The value is only shown, so it is read aside: a fault in it must not hide this one.
	aside := newTokens(r.file, r.text[r.here():])
	shown := aside.data(key).String()
	if aside.fault != nil {
		shown = "…"
	}
	hint := decl.DidYouMean(key, accepted)
	if _, isComponent := r.catalog.Lookup(key); isComponent {
		hint = " (a component goes inside an entity's `components`)"
	}
	r.refuse(at, "`%.60s = %s` has an unknown key%s; the keys are %s", key, shown, hint, strings.Join(accepted, ", "))
}

// findScript returns the clean path of a script, and asks the disk once for each spelling.
func (r *reader) findScript(typed string, at int) string {
	clean, known := r.scripts[typed]
	if known || r.fault != nil {
		return clean
	}
	clean, err := r.files.Find(typed)
	if err != nil && r.draft {
		clean, err = project.CleanPath(typed)
	}
	if err != nil {
		r.refuse(at, "cannot use the script: %v", err)
	}
	r.scripts[typed] = clean
	return clean
}
