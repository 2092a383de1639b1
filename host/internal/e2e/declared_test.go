package e2e_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const examplesProject = "testdata/examples"

// member is one declared hook, function, method or field.
type member struct {
	api.Function
	// owner is "", "input.", "node:" or "node.".
	owner             string
	callable, setable bool
	// objectStyle and sceneScript are its area's.
	objectStyle, sceneScript bool
}

// declaredMembers returns all that the engine and the built-in plugins declare, by area.
func declaredMembers(t *testing.T) map[string][]member {
	t.Setenv("PATH", binaries+string(filepath.ListSeparator)+os.Getenv("PATH"))
	files, err := project.Open(examplesProject)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = files.Close() }()
	opened, err := game.Open(t.Context(), files, logbook.New(io.Discard, zerolog.InfoLevel, false), game.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	areas := map[string][]member{}
	for _, area := range opened.Reference().Areas {
		areas[area.Name] = append(areas[area.Name], membersOf(&area)...)
	}
	return areas
}

func membersOf(area *api.Area) []member {
	var members []member
	addFunctions := func(owner string, callable bool, functions []api.Function) {
		for _, function := range functions {
			members = append(members, member{Function: function, owner: owner, callable: callable})
		}
	}
	addFields := func(owner string, fields []api.Field) {
		for _, field := range fields {
			members = append(members, member{Function: api.Function{Name: field.Name, Doc: field.Doc, Example: field.Example}, owner: owner, setable: field.Writable})
		}
	}
	addFunctions("", false, area.Hooks)
	addFunctions("", true, area.Functions)
	addFields("", area.Globals)
	for _, table := range area.Tables {
		addFunctions(table.Name+".", true, table.Functions)
	}
	for _, class := range area.Classes {
		addFields(class.Name+".", class.Fields)
		owner := class.Name + ":"
		if area.ObjectStyle {
			owner = "gameObject."
		}
		addFunctions(owner, true, class.Methods)
	}
	for index := range members {
		members[index].objectStyle, members[index].sceneScript = area.ObjectStyle, area.SceneScript
	}
	return members
}

// trial is a script to run on a node of its own.
type trial struct {
	name, source string
	// judge returns what is wrong with the lines that the script logged, or "".
	judge func(lines []logLine) string
}

type logLine struct {
	Level, Message, Script string
}

// runTrials plays an area's trials in one game. As they may get in each other's
// way, one that fails is judged again alone; so is one that can change the scene.
func runTrials(t *testing.T, trials []trial) {
	var together, alone []trial
	for _, each := range trials {
		if strings.Contains(each.source, "scene.load") {
			alone = append(alone, each)
		} else {
			together = append(together, each)
		}
	}
	for index, fault := range playTrials(t, together) {
		if fault != "" {
			alone = append(alone, together[index])
		}
	}
	for _, each := range alone {
		if fault := playTrials(t, []trial{each})[0]; fault != "" {
			t.Errorf("%s: %s", each.name, fault)
		}
	}
}

// playTrials returns each trial's fault, or "".
func playTrials(t *testing.T, trials []trial) []string {
	if len(trials) == 0 {
		return nil
	}
	command := exec.Command(filepath.Join(binaries, "bulkhead"), "run", writeTrials(t, trials), "--json", "--fps", "10", "--frames", "40")
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+t.TempDir())
	var complaints strings.Builder
	command.Stderr = &complaints
	output, _ := command.Output() // The report says what failed.
	var report struct {
		Log       []logLine
		Processes []struct{ Restarts int }
	}
	if err := json.Unmarshal(output, &report); err != nil {
		t.Fatalf("%s: no report: %v\n%s", trials[0].name, err, &complaints)
	}
	restarted := slices.ContainsFunc(report.Processes, func(process struct{ Restarts int }) bool { return process.Restarts > 0 })
	faults := make([]string, len(trials))
	for index, each := range trials {
		faults[index] = each.judge(slices.DeleteFunc(slices.Clone(report.Log), func(line logLine) bool {
			return strings.HasPrefix(line.Script, "scripts/trial") && line.Script != trialPath(index)
		}))
		if restarted {
			faults[index] += " a child restarted"
		}
	}
	return faults
}

func trialPath(index int) string {
	return fmt.Sprintf("scripts/trial%d.lua", index)
}

func writeTrials(t *testing.T, trials []trial) string {
	entities := `{"name": "Player", "position": [0, 1, -9], "tags": ["hero", "watched"], "scripts": [{"path": "scripts/health.lua"}]},
		{"name": "Eye", "position": [0, 3, 9], "tags": ["watched"], "components": {"Camera": {}}},
		{"name": "Floor", "position": [0, -0.5, 0], "components": {"RigidBody": {"mode": "static", "halfExtents": [500, 0.5, 500]}}},
		{"name": "Ship", "position": [0, 1, 30], "tags": ["watched"], "components": {"RigidBody": {"assembly": true}}, "children": [
			{"name": "Hull", "components": {"RigidBody": {}}}, {"name": "Booster", "position": [1, 0, 0], "components": {"RigidBody": {}}}]},
		{"name": "Station", "position": [0, 1, 40], "components": {"RigidBody": {"assembly": true}}, "children": [{"name": "Dock", "components": {"RigidBody": {}}}]},
		{"name": "Ground", "position": [0, -20, 0], "components": {"Terrain": {"size": 32}}},
		{"name": "Watcher", "scripts": [{"path": "scripts/watcher.lua"}]}`
	figure, err := os.ReadFile("../../../configs/lanterns/models/keeper.glb")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"models/figure.glb": string(figure)}
	for index, each := range trials {
		files[trialPath(index)] = each.source
		tags := `"watched"`
		if strings.Contains(each.source, asSceneScript) {
			tags += `, "` + protocol.SceneScriptTag + `"`
		}
		entities += fmt.Sprintf(`, {"name": "Subject", "position": [%d, 1, 0], "tags": [%s],
			"components": {"Mesh": {"primitive": "box"}, "RigidBody": {}}, "scripts": [{"path": %q}]}`, 3*index, tags, trialPath(index))
	}
	files["scenes/main.scene.json"] = `{"entities": [` + entities + `]}`
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(examplesProject)); err != nil {
		t.Fatal(err)
	}
	if err := writeMissing(folder, files); err != nil {
		t.Fatal(err)
	}
	return folder
}

// asSceneScript, in a trial's source, has its node marked as the scene script's.
const asSceneScript = "-- The scene script.\n"

// inStyleOf has a trial run in the style of its member.
func inStyleOf(declared *member, planned trial) trial {
	if declared.sceneScript {
		planned.source = asSceneScript + planned.source
	}
	if declared.objectStyle {
		planned.source = "--@style object\n" + planned.source
	}
	return planned
}

// eachArea runs the trials that plan makes of each area's members.
func eachArea(t *testing.T, plan func(t *testing.T, declared *member) []trial) {
	planned := 0
	for area, members := range declaredMembers(t) {
		var trials []trial
		for index := range members {
			for _, each := range plan(t, &members[index]) {
				trials = append(trials, inStyleOf(&members[index], each))
			}
		}
		planned += len(trials)
		t.Run(area, func(t *testing.T) {
			t.Parallel()
			runTrials(t, trials)
		})
	}
	if planned == 0 {
		t.Error("nothing was tried")
	}
}

func TestEveryExampleInTheReferenceRuns(t *testing.T) {
	eachArea(t, func(t *testing.T, declared *member) []trial {
		if declared.Example == "" || declared.Doc == "" {
			t.Errorf("%s%s needs both a Doc and an Example", declared.owner, declared.Name)
		}
		return []trial{{declared.owner + declared.Name, "log('RAN'); " + declared.Example, func(lines []logLine) string {
			if index := slices.IndexFunc(lines, func(line logLine) bool { return line.Level == "error" }); index >= 0 {
				return lines[index].Message
			}
			return unlessLogged(lines, "RAN", "it did not run")
		}}}
	})
}

func unlessLogged(lines []logLine, message, fault string) string {
	if slices.ContainsFunc(lines, func(line logLine) bool { return line.Message == message }) {
		return ""
	}
	return fault
}

func TestTheCommittedReferenceIsUpToDate(t *testing.T) {
	const committed = "../../../docs/reference"
	fresh := t.TempDir()
	if output, err := exec.Command(filepath.Join(binaries, "bulkhead"), "api", "--pages", fresh).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if output, err := exec.Command("diff", "--recursive", "--brief", committed, fresh).CombinedOutput(); err != nil {
		t.Errorf("docs/reference is stale; refresh it with `make build && bin/bulkhead api --pages docs/reference`\n%v\n%s", err, output)
	}
}
