package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/bulkhead-engine/bulkhead/host/internal/flame"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

// profiled calls play, and then writes the samples of its Lua to a path, unless that is empty.
func profiled(path string, playing *game.Game, play func() error) error {
	if path == "" {
		return play()
	}
	file, err := os.Create(path)
	if err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	samples := flame.New(perf.DefaultSampleEvery)
	defer playing.Perf().Watch(perf.Watch{SampleEvery: perf.DefaultSampleEvery, OnSample: samples.Add})()
	played := play()
	if err := errors.Join(samples.Write(file), file.Close()); err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	return played
}
