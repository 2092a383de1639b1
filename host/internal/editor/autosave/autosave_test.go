package autosave_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
)

func TestWorkThatCannotBeReadIsOfferedAndSaysWhy(t *testing.T) {
	for text, want := range map[string]string{`{"format": 2}` + "\n[]": "newer than this build", `{"format": 1}` + "\n{\"te": "unexpected EOF"} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "a.autosave"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		offers := autosave.Offers(folder)
		if len(offers) != 1 {
			t.Fatalf("the offers are %v", offers)
		}
		if _, err := offers[0].Open(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("opening %q gives %v", text, err)
		}
	}
}
