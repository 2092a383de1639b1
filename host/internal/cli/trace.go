package cli

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/trace"
)

// traced calls play, and meanwhile writes the game's trace to a path, unless that is empty.
func traced(path string, playing *game.Game, play func() error) error {
	if path == "" {
		return play()
	}
	writer, err := trace.Create(path)
	if err != nil {
		return fmt.Errorf("--trace: %w", err)
	}
	playing.Trace(writer)
	played := play()
	if err := writer.Close(); err != nil {
		return fmt.Errorf("--trace: the trace is cut short: %w", err)
	}
	return played
}
