package material

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func FuzzAnyMaterialAndShaderLoadOrAreRefusedByName(f *testing.F) {
	f.Add("color = [1, 0.5, 0]\ntexture = 'a.png'", "")
	for _, pair := range [][2]string{{"beam", "beam"}, {"tower", "bands"}} {
		text, textErr := os.ReadFile("../../../configs/island/materials/" + pair[0] + ".toml")
		source, sourceErr := os.ReadFile("../../../configs/island/shaders/" + pair[1] + ".glsl")
		if err := errors.Join(textErr, sourceErr); err != nil {
			f.Fatal(err)
		}
		f.Add(strings.ReplaceAll(string(text), "shaders/"+pair[1], "a"), string(source))
	}
	f.Fuzz(func(t *testing.T, text, source string) {
		files := open(t, map[string]string{"a.toml": text, "a.glsl": source})
		_, materialErr := Load(files, "a.toml")
		_, shaderErr := LoadShader(files, "a.glsl")
		for _, err := range []error{materialErr, shaderErr} {
			if err != nil && (!strings.Contains(err.Error(), "a.") || strings.Contains(err.Error(), "\x1b")) {
				t.Fatalf("got %q", err)
			}
		}
	})
}
