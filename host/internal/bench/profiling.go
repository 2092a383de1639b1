//go:build bench

package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

// The difference sought is smaller than that between two games, so one game takes each setting in turn, for a stretch of frames.
const (
	profilingStretch = 20
	profilingTurns   = 20
)

// The settings of the profiler.
const (
	profilerOff = iota
	profilerOn
	profilerSampling
	profilerSettings
)

func profiling(shop workshop) (contest, error) {
	scene, err := json.Marshal(map[string][]entity{"entities": moversScene()})
	// A game gives one figure for each setting, and is played again once a setting has used its figure.
	var unused [profilerSettings][]float64
	measure := func(setting int) func() (sample, error) {
		return func() (sample, error) {
			if len(unused[setting]) == 0 {
				err := shop.playHere(scene, func(playing *game.Game) error {
					for setting, frames := range timeSettings(playing) {
						unused[setting] = append(unused[setting], median(frames))
					}
					if !playing.Finish().OK {
						return errors.New("the game logged an error")
					}
					return nil
				})
				if err != nil {
					return sample{}, err
				}
			}
			figure := unused[setting][0]
			unused[setting] = unused[setting][1:]
			return sample{Milliseconds: figure}, nil
		}
	}
	return contest{
		about: fmt.Sprintf("A frame of the %d movers with the profiler's own work, the median of %d.", moverCount, profilingStretch*profilingTurns),
		peer:  contender{name: "Not collecting", measure: measure(profilerOff)},
		contenders: []contender{
			{name: "Collecting", target: 1.03, measure: measure(profilerOn)},
			{name: "Sampling lines", measure: measure(profilerSampling)},
		},
	}, err
}

// timeSettings returns the frames' lengths under each setting. It uses a clock of its own, since a frame is recorded after the engine's has stopped.
func timeSettings(playing *game.Game) (frames [profilerSettings][]float64) {
	profiler := playing.Perf()
	for turn := range profilingTurns * profilerSettings {
		setting := turn % profilerSettings
		profiler.Enable(setting != profilerOff)
		if setting == profilerSampling {
			profiler.SampleScripts(perf.DefaultSampleEvery)
		}
		for range profilingStretch {
			frames[setting] = append(frames[setting], milliseconds(func() { playing.Frame(1.0 / tickRate) }))
		}
	}
	return frames
}
