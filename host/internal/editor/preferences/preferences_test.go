package preferences

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, text string) (path string) {
	t.Helper()
	home := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", home)
	path = filepath.Join(home, "bulkhead", "editor.json")
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// change opens the file, sets one number, and returns what that was.
func change(t *testing.T, key string, to int) (was int, opening error) {
	t.Helper()
	file, opening := Open()
	number := -1
	file.Keep(key, &number)
	was, number = number, to
	if err := file.Save(); err != nil {
		t.Fatal(err)
	}
	return was, opening
}

func TestSettingsOutlastARunThatDoesNotAskForThem(t *testing.T) {
	write(t, "\ufeff"+`{"format": 1, "settings": {"zoom": 2, "grid": "wrong"}}`)
	for _, step := range []struct {
		key      string
		to, want int
	}{{"grid", 5, -1}, {"zoom", 3, 2}, {"grid", 6, 5}, {"zoom", 0, 3}} {
		if was, err := change(t, step.key, step.to); was != step.want || err != nil {
			t.Errorf("%s was %d (%v), want %d", step.key, was, err, step.want)
		}
	}
}

func TestDamagedFileIsReportedAndReplaced(t *testing.T) {
	write(t, "{")
	if was, err := change(t, "zoom", 2); was != -1 || err == nil {
		t.Errorf("got %d, %v", was, err)
	}
	if was, err := change(t, "zoom", 2); was != 2 || err != nil {
		t.Errorf("got %d, %v", was, err)
	}
}

func TestNewerFileIsRefusedAndLeftAlone(t *testing.T) {
	const text = `{"format": 2, "settings": {"zoom": 2}}`
	path := write(t, text)
	if was, err := change(t, "zoom", 3); was != -1 || err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("got %d, %v", was, err)
	}
	if after, _ := os.ReadFile(path); string(after) != text {
		t.Errorf("the file is now %s", after)
	}
}
