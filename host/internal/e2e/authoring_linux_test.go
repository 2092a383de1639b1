package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// inFolder runs a program with no way to fetch a module, and returns what it printed.
func inFolder(t *testing.T, folder, program string, arguments ...string) string {
	t.Helper()
	command := exec.Command(program, arguments...)
	command.Dir, command.Env = folder, append(os.Environ(), "GOPROXY=off", "GOWORK=off", "CGO_ENABLED=0")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, arguments, err, output)
	}
	return string(output)
}

func mustMention(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("nothing matches %q in:\n%s", pattern, text)
		}
	}
}

func readText(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestANewPluginBuildsAndPassesItsTestsOfflineOutsideTheCheckout(t *testing.T) {
	t.Parallel()
	bulkhead, folder := filepath.Join(binaries, "bulkhead"), filepath.Join(t.TempDir(), "hot air", "bulkhead-hot-air")
	inFolder(t, os.TempDir(), bulkhead, "plugin", "new", folder)
	inFolder(t, folder, "go", "build")
	mustMention(t, inFolder(t, folder, "go", "test", "-v", "./..."), "PASS: TestPowerScalesTheLift", "PASS: TestConformance")
	mustMention(t, inFolder(t, folder, bulkhead, "plugin", "test", "bulkhead-hot_air"), "passed +checkpoint", " 0 failed")

	t.Run("and a build that lacks a function takes over and says so", func(t *testing.T) {
		game := newProject(t, map[string]string{"scripts/main.lua": `function update() log(pcall(hot_air.setPower, 1)) end`})
		running := startHost(t, nil, "run", game, "--realtime", "--seconds", "600", "--plugin", "hot_air="+filepath.Join(folder, "bulkhead-hot_air"))
		running.await(`main.lua:1: true`)
		source := strings.NewReplacer(`"hot_air.setPower"`, `"hot_air.other"`, `Name: "bulkhead-hot_air",`,
			`Name: "bulkhead-hot_air", Lacks: []decl.Lack{{Name: "hot_air.setPower", Reason: "it is stuck"}},`).Replace(readText(t, folder, "main.go"))
		if err := os.WriteFile(filepath.Join(folder, "main.go"), []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		inFolder(t, folder, "go", "build")
		running.await(`in the slot hot_air, lacks hot_air.setPower \(it is stuck\)`)
		running.await(`false.*hot_air.setPower: bulkhead-hot_air lacks`)
	})
}

func TestTheTutorialBuildsTheWindExampleAndPlaysIt(t *testing.T) {
	t.Parallel()
	blocks := map[string][]string{}
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(readText(t, "../../../docs/plugin-tutorial.md"), -1) {
		blocks[block[1]] = append(blocks[block[1]], block[2])
	}
	last := len(blocks["go"]) - 1
	code := map[string]string{"main.go": strings.Join(blocks["go"][:last], "\n"), "main_test.go": blocks["go"][last]}
	bulkhead, folder := filepath.Join(binaries, "bulkhead"), filepath.Join(t.TempDir(), "wind")
	inFolder(t, os.TempDir(), bulkhead, "plugin", "new", folder)
	inFolder(t, folder, bulkhead, "new", "../game")
	for name, text := range code {
		if !strings.HasSuffix(readText(t, "../../../sdk/examples/wind", name), text) {
			t.Errorf("the tutorial's %s is not the example's", name)
		}
	}
	code["../game/scenes/main.scene.json"], code["../game/scripts/kite.lua"] = blocks["json"][0], blocks["lua"][0]
	for name, text := range code {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	inFolder(t, folder, "go", "test")
	inFolder(t, folder, "go", "build")
	const flag = "--plugin=wind=./bulkhead-wind"
	mustMention(t, inFolder(t, folder, bulkhead, "run", "../game", flag, "--frames", "300", "--json"), "blown across", "did you mean `gusts`", `"name":"wind","kind":"plugin"`)
	inFolder(t, folder, bulkhead, "api", "../game", flag, "--pages", "pages")
	pages, _ := filepath.Glob(filepath.Join(folder, "pages", "*"))
	reference := ""
	for _, page := range pages {
		reference += readText(t, page)
	}
	mustMention(t, reference, `wind\.set`, "Sail", "The share by which it rises and falls")
}
