//go:build bench

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
)

const (
	recoveryBodies = 1000
	recoveryKills  = 5
	// recoveryGap is the frames between kills, which is too many for the plugin to be switched off.
	recoveryGap = 30
)

func recovery(shop workshop) (contest, error) {
	scene, err := json.Marshal(map[string][]entity{"entities": recoveryScene()})
	frameAfter := func(victim string) func() (sample, error) {
		return func() (found sample, err error) {
			err = shop.playHere(scene, func(playing *game.Game) error {
				found, err = timeKills(playing, victim)
				return err
			})
			return found, err
		}
	}
	return contest{
		about:      fmt.Sprintf("From a SIGKILL to the end of the next tick, with %d bodies awake in stacks of ten: the median of %d.", recoveryBodies, recoveryKills),
		peer:       contender{name: "No kill", measure: frameAfter("")},
		contenders: []contender{{name: "Physics killed", limit: 50, measure: frameAfter("physics")}},
		outcome:    outcome{"highest box at y =", 9.5, 0.1},
	}, err
}

func recoveryScene() []entity {
	const side, spacing = 10, 2
	scene, box := []entity{floor(0.6)}, &rigidBody{Friction: 0.6}
	for index := range recoveryBodies {
		position := [3]float64{float64(index%side) * spacing, 0.5 + float64(index/side/side), float64(index/side%side) * spacing}
		scene = append(scene, entity{Name: "Box", Position: position, Components: components{box}})
	}
	return scene
}

// timeKills kills the plugin in a slot, unless that is "", and times the frame that follows.
func timeKills(playing *game.Game, victim string) (sample, error) {
	var times []float64
	play := func(frames int) {
		for range frames {
			playing.Frame(1.0 / tickRate)
		}
	}
	for kills := range recoveryKills {
		play(recoveryGap)
		var err error
		status := statusOf(playing, victim)
		times = append(times, milliseconds(func() {
			if victim != "" {
				err = kill(status.PID)
			}
			play(1)
		}))
		if victim != "" && (err != nil || statusOf(playing, victim).Restarts != kills+1) {
			return sample{}, errors.Join(errors.New("the frame that was timed did not restart the plugin"), err)
		}
	}
	play(recoveryGap)
	highest := 0.0
	for _, node := range playing.Snapshot().World.Nodes {
		highest = max(highest, node.Local.Position.Y)
	}
	return sample{median(times), highest}, nil
}

func statusOf(playing *game.Game, slot string) slots.Status {
	statuses := playing.Plugins().Statuses()
	return statuses[max(slices.IndexFunc(statuses, func(status slots.Status) bool { return status.Slot == slot }), 0)]
}

func kill(pid int) error {
	if pid == 0 {
		return errors.New("the plugin is switched off")
	}
	process, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	return process.Kill()
}
