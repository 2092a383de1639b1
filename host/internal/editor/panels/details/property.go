package details

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// change turns one node's value into its next. So one axis can be set on several nodes that differ in the others.
type change func(old value.Value) value.Value

// property is one row: a declared value on each of the selected nodes.
type property struct {
	document.Param
	// key is the row's path, as in "Mesh/color". Root is the key of the row that shows its refusals.
	key, root string
	// given holds each node's value, the primary's first, and nil where the default applies.
	given []value.Value
	// update hands its change the given value, and takes nil for the default.
	update func(change)
	// remove is set for an item of a list.
	remove func()
}

func newProperty(section string, field decl.Field, given []value.Value) property {
	key := section + "/" + field.Name
	return property{Param: document.Param{Field: field}, key: key, root: key, given: given}
}

func (r *property) effective(given value.Value) value.Value {
	if given.IsNil() {
		return r.Default
	}
	// A script's params are stored as they were typed, in which a colour is a list.
	if r.Type.Kind == decl.KindColor || r.Type.Kind == decl.KindVector {
		if checked, err := r.Type.Check(r.Name, given); err == nil {
			return checked
		}
	}
	return given
}

// shown is the primary node's value.
func (r *property) shown() value.Value {
	return r.effective(r.given[0])
}

func (r *property) mixed() bool {
	return slices.ContainsFunc(r.given[1:], func(other value.Value) bool { return !r.effective(other).Equal(r.shown()) })
}

func (r *property) overridden() bool {
	return !r.Required() && slices.ContainsFunc(r.given, func(given value.Value) bool { return !given.IsNil() })
}

func (r *property) set(to value.Value) {
	r.update(func(value.Value) value.Value { return to })
}

// alter is update for a change that builds on the value in force, or on a blank one if there is none.
func (r *property) alter(next change) {
	r.update(func(old value.Value) value.Value {
		if old = r.effective(old); old.IsNil() {
			old = document.PlainValue(r.Type)
		}
		return next(old)
	})
}

// part returns the row of something inside the value.
func (r *property) part(field decl.Field, read change, write func(whole, part value.Value) value.Value) property {
	inner := newProperty(r.key, field, nil)
	inner.root = r.root
	for _, given := range r.given {
		inner.given = append(inner.given, read(r.effective(given)))
	}
	inner.update = func(next change) {
		r.alter(func(whole value.Value) value.Value { return write(whole, next(read(whole))) })
	}
	return inner
}

// storable returns the choices of a type that a scene file can hold.
func storable(kind decl.Type) []decl.Type {
	return slices.DeleteFunc(slices.Clone(kind.Choices), func(choice decl.Type) bool {
		return choice.Kind == decl.KindNode || choice.Kind == decl.KindCallback
	})
}

// caption spells "halfExtents" and "half_extents" as "Half Extents".
func caption(name string) string {
	var words []rune
	previous := ' '
	for _, letter := range strings.ReplaceAll(name, "_", " ") {
		switch {
		case previous == ' ':
			words = append(words, unicode.ToUpper(letter))
		case unicode.IsUpper(letter) && unicode.IsLower(previous):
			words = append(words, ' ', letter)
		default:
			words = append(words, letter)
		}
		previous = letter
	}
	return string(words)
}

// explanation is a row's tooltip.
func (r *property) explanation() string {
	text := r.Name + ": " + r.Type.Accepts()
	if !r.Default.IsNil() {
		text += "; by default " + r.Default.String()
	}
	return strings.TrimSpace(r.Doc + "\n" + text)
}

// fileKinds guesses which files a path field is for, since a declaration says so only in words. Nil is any.
func fileKinds(field *decl.Field) (kinds []library.Kind) {
	clues := map[library.Kind][]string{
		library.Model: {".glb", ".gltf", "gltf", "model"}, library.Texture: {"png", ".png", "texture", "image"}, library.Material: {".toml", "material"},
		library.Shader: {".glsl", "shader"}, library.Sound: {".wav", ".ogg", "sound", "clip"}, library.Font: {".ttf", "font"},
		library.Terrain: {".terrain"}, library.Script: {".lua", "script"}, library.Prefab: {"prefab"}, library.Scene: {".scene.json"},
	}
	for _, text := range []string{caption(field.Name), field.Doc} {
		text = " " + strings.ToLower(text)
		for kind, words := range clues {
			if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, " "+word) || strings.Contains(text, "`"+word) }) {
				kinds = append(kinds, kind)
			}
		}
		if kinds != nil {
			break
		}
	}
	return kinds
}

var quotedWord = regexp.MustCompile(`"(\w+)"`)

// keywords returns what a path field takes beside files, as its description quotes them.
func keywords(field *decl.Field) (words []string) {
	for _, match := range quotedWord.FindAllStringSubmatch(field.Doc, -1) {
		words = append(words, match[1])
	}
	return words
}

// speed is how far a number moves for each pixel of a drag.
func (r *property) speed() float64 {
	speed := max(0.01, math.Abs(r.shown().Number())/200)
	switch {
	case r.Type.Kind == decl.KindColor:
		return 0.005
	case r.Type.Units == degrees:
		return 0.5
	case r.step() > 0:
		return max(speed, r.step()/5)
	case r.Type.Range != nil:
		return min(speed, (r.Type.Range.Max-r.Type.Range.Min)/200)
	}
	return speed
}

func (r *property) step() float64 {
	if r.Type.Kind == decl.KindInteger {
		return cmp.Or(r.Step, 1)
	}
	return r.Step
}

// tidy rounds a dragged number, and keeps it in range.
func (r *property) tidy(number float64) float64 {
	if step := r.step(); step > 0 {
		number = math.Round(math.Round(number/step)*step*1e9) / 1e9
	} else if r.speed() >= 0.001 {
		number = math.Round(number*1000) / 1000
	}
	bounds := r.Type.Range
	if r.Type.Kind == decl.KindColor {
		bounds = &decl.Range{Max: 1}
	}
	if bounds != nil {
		return min(max(number, bounds.Min), bounds.Max)
	}
	return number
}
