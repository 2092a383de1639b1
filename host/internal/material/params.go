package material

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// CheckParams refuses what is neither nil nor a table of names.
func CheckParams(params value.Value) error {
	named := params.IsNil() || params.Kind() == value.KindTable || params.Kind() == value.KindList && params.Len() == 0
	for name := range params.Entries() {
		named = named && name.Kind() == value.KindString
	}
	if !named {
		return &decl.Refusal{Path: []string{"params"}, Message: fmt.Sprintf("`params = %s` is not accepted; it takes a table of the shader's uniforms, by name", params)}
	}
	return nil
}

// ParamImages returns the files that a table of parameters names.
func ParamImages(params value.Value) (paths []string) {
	for _, given := range params.Entries() {
		if path := given.Text(); IsImage(path) && !strings.HasPrefix(path, FeedPrefix) {
			paths = append(paths, path)
		}
	}
	return paths
}

// ReadParam returns a value as a shader's uniform takes it, and that uniform's place. A texture has only its path.
func ReadParam(shader *view.Shader, name string, given value.Value) (view.Param, int, error) {
	place := slices.IndexFunc(shader.Uniforms, func(uniform view.Uniform) bool { return uniform.Name == name })
	if place < 0 {
		var names []string
		for _, uniform := range shader.Uniforms {
			names = append(names, uniform.Name)
		}
		return view.Param{}, 0, fmt.Errorf("%s has no uniform called `%s`%s; it has [%s]", shader.Path, name, decl.DidYouMean(name, names), strings.Join(names, ", "))
	}
	param, wanted := view.Param{Given: true}, shader.Uniforms[place].Type
	if path := given.Text(); wanted == view.UniformTexture && (IsImage(path) || strings.HasPrefix(path, FeedPrefix)) {
		param.Texture.Path = path
		return param, place, nil
	}
	numbers := numbersOf(given)
	if wanted == view.UniformTexture || len(numbers) != max(int(wanted), 1) {
		accepted := [...]string{"a number or a boolean", "a number", "two numbers", "three numbers", "four numbers", `a PNG or JPEG file, or "rt:" and a camera's target`}
		return view.Param{}, 0, fmt.Errorf("`%s` of %s takes %s", name, shader.Path, accepted[wanted])
	}
	copy(param.Value[:], numbers)
	return param, place, nil
}

func numbersOf(given value.Value) (numbers []float32) {
	switch given.Kind() {
	case value.KindBool:
		if given.Bool() {
			return []float32{1}
		}
		return []float32{0}
	case value.KindVector:
		vector := given.Vector()
		return []float32{float32(vector.X), float32(vector.Y), float32(vector.Z)}
	}
	checked, _ := decl.ListOf(decl.Number()).Check("", given) // What is refused has no numbers.
	for _, item := range checked.Items() {
		numbers = append(numbers, float32(item.Number()))
	}
	return numbers
}
