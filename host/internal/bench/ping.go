//go:build bench

package main

import (
	"os"
	"path/filepath"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// measurePing samples the mean of go-plugin's own round trip over gRPC, which
// is what every call to a child would cost without shared memory.
func measurePing(shop workshop) (sample, error) {
	const warmUp, pings = 200, 3000
	// A plugin that is never configured never looks at the world.
	world, err := shm.NewSegment("world", 0)
	if err != nil {
		return sample{}, err
	}
	defer func() { _ = world.Close() }()
	children := supervisor.New(shop.ctx, world, logbook.New(os.Stderr, zerolog.WarnLevel, false))
	defer children.Close()
	child, err := children.Start(supervisor.Spec{
		Name: "physics", Kind: supervisor.KindPlugin, Binary: filepath.Join(shop.binaries, "bulkhead-physics"),
	})
	if err != nil {
		return sample{}, err
	}
	var began time.Time
	for ping := range warmUp + pings {
		if ping == warmUp {
			began = time.Now()
		}
		if err := child.Ping(); err != nil {
			return sample{}, err
		}
	}
	return sample{Milliseconds: timing.Milliseconds(time.Since(began)) / pings}, nil
}
