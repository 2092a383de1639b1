//go:build bench

package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
)

const (
	// islandProject is from the top of the checkout.
	islandProject = "configs/island"
	islandScene   = "scenes/main.scene.json"
	// These are as its files have them.
	islandSize, islandWoods, islandDensityRows = 240, 100, 64
	// islandCensus is added to the scene. Its outcome is the number of pines.
	islandCensus = `function lateUpdate() log("outcome " .. #scatter.near(1, vec3(0, 0, 0), 1000)) end`
	islandPines  = 307
)

func startup(shop workshop) (contest, error) {
	bare, bareErr := shop.newProject([]entity{{Name: "Only", Scripts: []script{heightReporter(1)}}}, 0)
	island, islandErr := islandWorkload(shop, 1)
	return contest{
		about:      "`bulkhead run --frames 1`, from its start to its exit.",
		peer:       contender{name: "One scripted node", measure: workload{run: bare.firstFrame}.measure},
		contenders: []contender{{name: "The island", limit: 300, measure: island.measure}},
		outcome:    outcome{"pines planted =", islandPines, 0},
	}, errors.Join(bareErr, islandErr)
}

func (p project) firstFrame() (cost, error) {
	var played report
	var err error
	lasted := milliseconds(func() { played, err = p.run(1) })
	if err != nil {
		return cost{}, err
	}
	return played.cost(lasted)
}

// islandWorkload copies the island with so many times its area, and with woods that are mapped as finely.
func islandWorkload(shop workshop, scale int) (workload, error) {
	folder, err := os.MkdirTemp(shop.scratch, "")
	if err != nil {
		return workload{}, err
	}
	widen := func(length int) int { return int(float64(length) * math.Sqrt(float64(scale))) }
	size := widen(islandSize)
	const woods = "rule.halfX, rule.halfZ, rule.settleOn = %[1]d, %[1]d,"
	return workload{size * size / 100, project{shop, folder}.firstFrame}, errors.Join(
		os.CopyFS(folder, os.DirFS(islandProject)),
		os.WriteFile(filepath.Join(folder, "census.lua"), []byte(islandCensus), 0o644),
		replaceIn(folder, islandScene, `"entities": [`, `"entities": [{"name": "Census", "scripts": [{"path": "census.lua"}]},`),
		replaceIn(folder, islandScene, fmt.Sprint(`"size": `, islandSize), fmt.Sprint(`"size": `, size)),
		replaceIn(folder, "scripts/woods.lua", fmt.Sprintf(woods, islandWoods),
			fmt.Sprintf("rule.densityRows = %d; ", widen(islandDensityRows))+fmt.Sprintf(woods, widen(islandWoods))),
	)
}

func replaceIn(folder, name, old, replacement string) error {
	path := filepath.Join(folder, name)
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !strings.Contains(string(text), old) {
		return fmt.Errorf("%s no longer holds %q", name, old)
	}
	return os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o644)
}
