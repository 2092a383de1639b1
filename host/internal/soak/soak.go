package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"
)

const (
	framesASecond = 60
	// calmFrames end the run with no blows, so that whatever was hit last is back.
	calmFrames = 5 * framesASecond
	// samples is how often the processes are measured in a run of any length.
	samples = 120
)

type settings struct {
	island string
	// length and gap are in game time.
	length, gap time.Duration
	seed        uint64
	progress    io.Writer
	// meddle, unless it is nil, is called before each frame.
	meddle func(played *island, frame int)
}

func framesIn(length time.Duration) int {
	return int(length * framesASecond / time.Second)
}

// soak plays a copy of the island, and returns the table. An error means that there is no verdict.
func soak(ctx context.Context, chosen settings) ([]check, error) {
	frames := framesIn(chosen.length)
	if frames < dayFrames || framesIn(chosen.gap) < 1 {
		return nil, fmt.Errorf("it takes a time of %d s or more, and a gap of a frame or more", dayFrames/framesASecond)
	}
	folder, err := os.MkdirTemp("", "soak-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if err := prepare(folder, chosen.island); err != nil {
		return nil, err
	}
	played, err := openIsland(ctx, folder, chosen.seed, true)
	if err != nil {
		return nil, err
	}
	done := openLedger(played)
	checks := play(ctx, played, done, chosen)
	ground := played.ground()
	played.close()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	checks = append(checks, done.checkLog(), done.checkTasks(frames/dayFrames), done.checkSaves(folder))
	twin, err := openIsland(ctx, folder, chosen.seed, false)
	if err != nil {
		return nil, err
	}
	defer twin.close()
	return append(checks, done.checkGround(twin, ground), checkSavedWorld(twin, folder, ground)), nil
}

// play returns the checks that need the game still running.
func play(ctx context.Context, played *island, done *ledger, chosen settings) []check {
	frames, began := framesIn(chosen.length), time.Now()
	blows := newAbuser(played, chosen.seed, framesIn(chosen.gap))
	var used history
	for frame := 0; frame < frames && ctx.Err() == nil; frame++ {
		if chosen.meddle != nil {
			chosen.meddle(played, frame)
		}
		if frame%(frames/samples) == 0 {
			used = append(used, measure())
		}
		blows.beforeFrame(frame)
		played.frame(keysAt(frame)...)
		done.noteNodes()
		if minutes := (frame + 1) / framesIn(time.Minute); (frame+1)%framesIn(5*time.Minute) == 0 {
			_, _ = fmt.Fprintf(chosen.progress, "%d minutes played in %v\n", minutes, time.Since(began).Round(time.Second))
		}
	}
	blows.end()
	for range calmFrames {
		played.frame()
	}
	played.frame("f5")
	return slices.Concat([]check{blows.check(), done.checkNodes(), done.checkTrees(), done.checkClock()}, used.checks())
}
