package library

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
)

// maxModelBytes bounds a model that is read for its links.
const maxModelBytes = 1 << 30

var (
	// tomlText finds the comments and strings of TOML.
	tomlText = regexp.MustCompile(`#.*|"""(?s:\\.|[^\\])*?"{3,5}|'''(?s:.)*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'`)
	// luaText finds the strings of Lua that have no escapes, and some text that only looks like one.
	luaText = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'`)
)

// rewriteScene changes every string but the names and captions, so that it needs no plugin's declarations.
func rewriteScene(text []byte, change func(string) string) ([]byte, error) {
	return model.ReplaceStrings(text, func(old string, at func() jsontext.Pointer) string {
		changed := change(old)
		if changed == old {
			return old
		}
		place := at()
		isCaption := slices.Contains([]string{"name", "id", "layer", "text"}, place.LastToken()) || place.Parent().LastToken() == "tags"
		if isCaption && place.Parent().LastToken() != "params" {
			return old
		}
		return changed
	})
}

// BeforeMoves returns the text of a scene as it was before it followed some files, given from old path to new.
func BeforeMoves(text []byte, files map[string]string) ([]byte, error) {
	back := &Moves{Files: map[string]string{}}
	for from, to := range files {
		back.Files[to] = from
	}
	return rewriteScene(text, back.Rewrite)
}

// rewriteTOML keeps comments and layout.
func rewriteTOML(text []byte, change func(string) string) []byte {
	return tomlText.ReplaceAllFunc(text, func(literal []byte) []byte {
		var line struct{ Text string }
		if literal[0] == '#' || toml.Unmarshal(append([]byte("Text = "), literal...), &line) != nil {
			return literal
		}
		changed := change(line.Text)
		if changed == line.Text {
			return literal
		}
		if literal[0] == '\'' && !strings.ContainsFunc(changed, func(letter rune) bool { return letter == '\'' || unicode.IsControl(letter) }) {
			return []byte("'" + changed + "'")
		}
		quoted, _ := jsontext.AppendQuote(nil, changed) // Paths are valid UTF-8, and JSON's escapes are TOML's too.
		return quoted
	})
}

// linkTargets returns what a URI may name from a folder. Some exporters escape names and some do not.
func linkTargets(folder, uri string) []string {
	uri = strings.ReplaceAll(uri, `\`, "/")
	if path.IsAbs(uri) || strings.Contains(uri, ":/") {
		return nil
	}
	if plain, err := url.PathUnescape(uri); err == nil && plain != uri {
		return []string{path.Join(folder, uri), path.Join(folder, plain)}
	}
	return []string{path.Join(folder, uri)}
}

// linkTo returns the URI of a file from a folder.
func linkTo(folder, file string) string {
	relative, _ := filepath.Rel(folder, file) // Two clean paths of the project always have one.
	return (&url.URL{Path: filepath.ToSlash(relative)}).EscapedPath()
}

// linksOf returns the outside URIs of a model, and none for one that is damaged.
func (d *database) linksOf(name string) []string {
	hash := d.records[name].Hash
	if _, known := d.links[hash]; !known {
		d.links[hash] = nil
		if data, err := d.files.ReadFile(name, maxModelBytes); err == nil {
			_, _ = model.Relink(data, func(uri string) string {
				d.links[hash] = append(d.links[hash], uri)
				return uri
			})
		}
	}
	return d.links[hash]
}

// relinker returns what must become of each URI of a model that was at origin and is at name.
func (d *database) relinker(origin, name string, moves *Moves) func(string) string {
	return func(uri string) string {
		now := linkTargets(path.Dir(name), uri)
		for _, target := range linkTargets(path.Dir(origin), uri) {
			if to, moved := moves.Files[target]; moved {
				target = to
			}
			if d.records[target] != nil && !slices.Contains(now, target) {
				return linkTo(path.Dir(name), target)
			}
		}
		return uri
	}
}

// rewriteUsers changes the paths in project.toml and in every scene, prefab, material and model.
func (d *database) rewriteUsers(moves *Moves) {
	origins := map[string]string{}
	for from, to := range moves.Files {
		origins[to] = from
	}
	d.edit(d.configName(), project.MaxConfigBytes, func(text []byte) ([]byte, error) { return rewriteTOML(text, moves.rewriteGlob), nil })
	for _, name := range slices.Sorted(maps.Keys(d.records)) {
		switch KindOf(name) {
		case Scene, Prefab:
			d.edit(name, scene.MaxBytes, func(text []byte) ([]byte, error) { return rewriteScene(text, moves.Rewrite) })
		case Material:
			d.edit(name, scene.MaxBytes, func(text []byte) ([]byte, error) { return rewriteTOML(text, moves.Rewrite), nil })
		case Model:
			origin, moved := origins[name]
			if !moved {
				origin = name
			}
			relink := d.relinker(origin, name, moves)
			if slices.ContainsFunc(d.linksOf(name), func(uri string) bool { return relink(uri) != uri }) {
				d.edit(name, maxModelBytes, func(data []byte) ([]byte, error) { return model.Relink(data, relink) })
			}
		}
	}
}

// edit replaces a file if change alters it. That alone does not make it Dirty.
func (d *database) edit(name string, limit int64, change func([]byte) ([]byte, error)) {
	if d.records[name] != nil && d.isLink(name) {
		return // Its target is edited in its own turn.
	}
	changed, err := d.replace(name, limit, change)
	if err != nil {
		d.faults = append(d.faults, fmt.Errorf("%s may still name a moved file by its old path: %w", name, err))
	}
	if each := d.records[name]; each != nil && changed != nil {
		hash := hashOfBytes(changed)
		if each.Imported == each.Hash {
			each.Imported = hash
		}
		each.Hash, each.Stamp = hash, stamp{Size: int64(len(changed))}
	}
}

// replace returns the new content if it wrote any. It starts again if the file is saved meanwhile, so that the save is not lost.
func (d *database) replace(name string, limit int64, change func([]byte) ([]byte, error)) ([]byte, error) {
	const attempts = 5
	old, err := d.files.ReadFile(name, limit)
	for attempt := 0; err == nil; attempt++ {
		if attempt == attempts {
			return nil, errors.New("it keeps changing")
		}
		var changed []byte
		if changed, err = change(old); err != nil || bytes.Equal(changed, old) {
			return nil, err
		}
		read := old
		if old, err = d.files.ReadFile(name, limit); err == nil && bytes.Equal(old, read) {
			if err = d.files.Replace(name, changed); err == nil {
				return changed, nil
			}
		}
	}
	return nil, err
}

// mend can be repeated, since it leaves the paths that lead to a file.
func (d *database) mend(name string, moves *Moves) {
	if !d.files.Exists(name) {
		return
	}
	d.edit(name, scene.MaxBytes, func(text []byte) ([]byte, error) {
		return rewriteScene(text, func(typed string) string {
			if d.records[cleanReference(typed)] != nil {
				return typed
			}
			return moves.Rewrite(typed)
		})
	})
}

// visitPaths calls visit with everything in a file that may be the path of another.
func (d *database) visitPaths(name string, visit func(file string)) {
	kind := KindOf(name)
	if kind == Model {
		for _, uri := range d.linksOf(name) {
			for _, target := range linkTargets(path.Dir(name), uri) {
				visit(target)
			}
		}
	}
	if !slices.Contains([]Kind{Scene, Prefab, Material, Script}, kind) {
		return
	}
	text, _ := d.files.ReadFile(name, scene.MaxBytes) // What cannot be read uses nothing.
	note := func(typed string) string {
		visit(cleanReference(typed))
		return typed
	}
	switch kind {
	case Material:
		rewriteTOML(text, note)
	case Script:
		for _, literal := range luaText.FindAll(text, -1) {
			word := string(literal[1 : len(literal)-1])
			note(word)
			// These are the short names of `spawn`, `scene.load` and `require`.
			visit("prefabs/" + word + scene.Extension)
			visit("scenes/" + word + scene.Extension)
			visit(strings.ReplaceAll(word, ".", "/") + ".lua")
			visit("scripts/" + strings.ReplaceAll(word, ".", "/") + ".lua")
		}
	default:
		_, _ = rewriteScene(text, note) // A damaged scene counts as far as it can be read.
	}
}

// SceneUses reports whether the text of a scene names any of some files, or anything in some folders.
func SceneUses(text []byte, targets []string) (uses bool) {
	wanted := map[string]bool{}
	for _, target := range targets {
		wanted[target] = true
	}
	_, _ = rewriteScene(text, func(typed string) string {
		for file := cleanReference(typed); file != "" && file != "."; file = path.Dir(file) {
			uses = uses || wanted[file]
		}
		return typed
	})
	return uses
}

// users returns the files outside some files and folders that name anything in them.
func (d *database) users(targets []string) []string {
	wanted := map[string]bool{}
	for _, target := range targets {
		wanted[target] = true
		for _, asset := range d.index.Below(target) {
			wanted[asset.Path] = true
		}
	}
	var users []string
	for _, name := range append(slices.Sorted(maps.Keys(d.records)), d.configName()) {
		uses := false
		if !wanted[name] {
			d.visitPaths(name, func(file string) { uses = uses || wanted[file] })
		}
		if uses {
			users = append(users, name)
		}
	}
	return users
}

// warnOfScripts names the scripts that still mention a moved file.
func (d *database) warnOfScripts(moves *Moves) {
	for _, name := range slices.Sorted(maps.Keys(d.records)) {
		if KindOf(name) != Script {
			continue
		}
		warned := map[string]bool{}
		d.visitPaths(name, func(file string) {
			if to, moved := moves.Files[file]; moved && !warned[file] {
				warned[file] = true
				d.faults = append(d.faults, fmt.Errorf("%s seems to name %s, which is now %s; the script was not rewritten", name, file, to))
			}
		})
	}
}
