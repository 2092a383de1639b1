package e2e_test

import (
	"maps"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const (
	crewProject = `
		name = "Test"
		entry_scene = "scenes/main.scene.json"
		[[script_group]]
		name = "crew"
		scripts = ["crew/**"]
		workers = 2`
	// crewMember makes a node in its setup, and says how often it has started and with which module.
	crewMember = `
		defaults = { starts = 0 }
		local word = require("word")
		params.starts += 1
		createNode("Made")
		every(0.05, function() find("Main"):send("report", { node = node, text = word .. params.starts }) end)`
	crewChief = `
		local texts = {}
		function start()
			perf.enable(true)
			for i = 1, 4 do spawn("member") end
			every(0.1, function()
				local all = {}
				for _, text in pairs(texts) do all[#all + 1] = text end
				table.sort(all)
				log(table.concat(all, " "), "made", #findAll("Made"), "at", time)
				for _, process in ipairs(perf.processes()) do
					if process.name == "crew.2" then log("second is", process.pid, "at", time) end
				end
			end)
		end
		function onMessage(node, name, report) texts[report.node] = report.text end`
)

func TestOneWorkerRestartsAloneAndASaveReloadsAll(t *testing.T) {
	folder := newProject(t, map[string]string{
		"project.toml":              crewProject,
		"prefabs/member.scene.json": `{"entities": [{"name": "Member", "scripts": [{"path": "crew/member.lua"}]}]}`,
		"crew/member.lua":           crewMember,
		"scripts/main.lua":          crewChief,
		"scripts/word.lua":          `return "old"`,
	})
	running := startHost(t, nil, "run", folder, "--realtime", "--seconds", "600", "--json", "--script-budget-ms", "5000")
	running.await("old1 old1 old1 old1 made 4")
	second, err := strconv.Atoi(running.await(`second is (\d+)`)[1])
	if err != nil {
		t.Fatal(err)
	}
	running.signal(second, syscall.SIGKILL)
	running.await("worker 2 of the script group crew was lost")
	running.await("old1 old1 old2 old2 made 4")

	replaceFile(t, folder, "scripts/word.lua", `return "new"`, 0o666)
	running.await("new2 new2 new3 new3 made 4")

	running.end(syscall.SIGTERM)
	restarts := map[string]int{}
	for _, process := range running.report().Processes {
		if strings.HasPrefix(process.Name, "crew") {
			restarts[process.Name] = process.Restarts
		}
	}
	if want := map[string]int{"crew.1": 0, "crew.2": 1}; !maps.Equal(restarts, want) {
		t.Errorf("the restarts are %v, want %v", restarts, want)
	}
}
