package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	savedScene  = "scènes/l'île 1.scene.json"
	savedScript = "mes scripts/été.lua"
)

// runSaved plays, through a link to its folder, a project as an editor on
// Windows saves it. It returns the exit status and all that was printed.
func runSaved(t *testing.T, change func(folder string) error) (int, string) {
	files := map[string]string{
		"project.toml":  "name = \"Île\"\nentry_scene = \"" + savedScene + "\"\n",
		savedScene:      "{\"entities\": [\n{\"name\": \"Café\",\n\"scripts\": [{\"path\": \"" + savedScript + "\"}]}]}\n",
		savedScript:     "--[[ two\nlines ]]\nlocal text = [[a\nb]]\nassert(text == assets.readText('é è.txt'))\nerror(node.name)\n",
		"é è.txt":       "a\nb",
		"../secret.lua": "log('escaped')",
	}
	for name, text := range files {
		files[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	folder := filepath.Join(t.TempDir(), "Mes jeux vidéo")
	link := filepath.Join(t.TempDir(), "link")
	for _, err := range []error{writeMissing(folder, files), os.Symlink(folder, link), change(folder)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	command := exec.Command(filepath.Join(binaries, "bulkhead"), "run", link, "--frames", "1", "--json")
	output, _ := command.CombinedOutput() // The status is returned.
	return command.ProcessState.ExitCode(), string(output)
}

func TestFilesAsPeopleSaveThemRunOrNameTheCause(t *testing.T) {
	write := func(name, text string) func(string) error {
		return func(folder string) error { return os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666) }
	}
	linkOut := func(folder string) error {
		_ = os.Remove(filepath.Join(folder, savedScript)) // If it stays, making the link fails.
		return os.Symlink("../../secret.lua", filepath.Join(folder, savedScript))
	}
	const utf16 = "\xff\xfe{\x00}\x00"
	for name, test := range map[string]struct {
		change func(string) error
		want   []string
	}{
		"error line":    {func(string) error { return nil }, []string{`Café","script":"` + savedScript + `","line":6`}},
		"scene line":    {write(savedScene, "\uFEFF{\r\n\"entities\": [],\r\n\"gravty\": 1}"), []string{savedScene + ":3:", "gravity"}},
		"config line":   {write("project.toml", "\uFEFFname = \"a\"\r\nentry_scene = \"a\"\r\ntickrate = 1\r\n"), []string{"project.toml:3:", "tick_rate"}},
		"UTF-16 script": {write(savedScript, utf16), []string{savedScript, "UTF-16"}},
		"UTF-16 scene":  {write(savedScene, utf16), []string{savedScene, "UTF-16"}},
		"UTF-16 config": {write("project.toml", utf16), []string{"project.toml", "UTF-16"}},
		"link out":      {linkOut, []string{savedScript, "outside the project"}},
	} {
		status, output := runSaved(t, test.change)
		for _, want := range test.want {
			if status == 0 || !strings.Contains(output, want) || strings.Contains(output, "escaped") {
				t.Errorf("%s: got status %d, want a failure with %q in:\n%s", name, status, want, output)
			}
		}
	}
}
