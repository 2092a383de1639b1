package project

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func FuzzAnyTextIsAConfigOrARefusalWithinTheFile(f *testing.F) {
	examples, _ := filepath.Glob("../../../configs/*/project.toml")
	for _, path := range examples {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Add("name = 'a'\nentry_scene = 'a.scene.json'\nlayers = ['A']\n[plugins.x.options]\nb = [{c = 1979-05-27}, [nan]]\n[window]\nwidth = 640\n[[action]]\nname = 'jump'")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := readConfig(&document{file: ConfigName, text: text})
		if err == nil {
			return
		}
		refusal, isRefusal := errors.AsType[*Refusal](err)
		if !isRefusal || refusal.Line > 1+strings.Count(text, "\n") || strings.Contains(err.Error(), "\x1b") {
			t.Fatalf("got %q", err)
		}
	})
}
