package app

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

const (
	// pacingFrames is how many frames [Pacing.PacedFrames] looks back over.
	pacingFrames = 60
	// waitingShare is the part of a frame from which a wait is what limits it, and gpuShare the same for the GPU's work.
	waitingShare = 0.4
	gpuShare     = 0.7
	// displayRefreshes is the longest frame, in refreshes, that the display alone explains.
	displayRefreshes = 1.25
)

// FrameTimes is where one shown frame's time went.
type FrameTimes struct {
	Whole time.Duration
	// Wait is the time spent handing the picture over, and CapSleep the time spent holding to the frame cap.
	Wait, CapSleep time.Duration
	// GPU is 0 if it was not timed.
	GPU time.Duration
}

// Pacing says what sets the pace of frames.
type Pacing struct {
	// PresentMode is "fifo", "immediate", or "none" with no window.
	PresentMode         string
	VSync               bool
	RefreshHz, FrameCap float64
	// These are of the last finished frame.
	FrameMs, WaitMs, CapSleepMs, GPUMs float64
	// LimitedBy is "frameCap", "gpu", "display", "compositor", or "" for the engine's own work.
	LimitedBy string
	// PacedFrames is how many of the last Frames had a LimitedBy.
	PacedFrames, Frames int
}

type pace struct {
	last      FrameTimes
	limitedBy string
	paced     [pacingFrames]bool
	frames    int
}

// CappedLength returns the least time that a frame may take.
func (a *App) CappedLength() time.Duration {
	if a.Window.FrameCap == 0 {
		return 0
	}
	return time.Duration(float64(time.Second) / a.Window.FrameCap)
}

// RecordFrame notes a frame that was shown.
func (a *App) RecordFrame(times FrameTimes) {
	a.pace.last, a.pace.limitedBy = times, a.limit(times)
	a.pace.paced[a.pace.frames%pacingFrames] = a.pace.limitedBy != ""
	a.pace.frames++
}

func (a *App) limit(times FrameTimes) string {
	share := func(part time.Duration) float64 { return float64(part) / float64(max(times.Whole, 1)) }
	switch {
	case share(times.CapSleep) >= waitingShare:
		return "frameCap"
	case share(times.Wait) < waitingShare:
		return ""
	case share(times.GPU) >= gpuShare, !a.Window.VSync && times.GPU == 0:
		return "gpu"
	case a.Window.VSync && times.Whole.Seconds()*a.RefreshHz <= displayRefreshes:
		return "display"
	default:
		return "compositor"
	}
}

// Pacing returns the present figures.
func (a *App) Pacing() Pacing {
	last := a.pace.last
	pacing := Pacing{
		PresentMode: "none", VSync: a.Shown && a.Window.VSync, RefreshHz: a.RefreshHz, FrameCap: a.Window.FrameCap,
		FrameMs: timing.Milliseconds(last.Whole), WaitMs: timing.Milliseconds(last.Wait),
		CapSleepMs: timing.Milliseconds(last.CapSleep), GPUMs: timing.Milliseconds(last.GPU),
		LimitedBy: a.pace.limitedBy, Frames: min(a.pace.frames, pacingFrames),
	}
	if pacing.VSync {
		pacing.PresentMode = "fifo"
	} else if a.Shown {
		pacing.PresentMode = "immediate"
	}
	for _, paced := range a.pace.paced {
		if paced {
			pacing.PacedFrames++
		}
	}
	return pacing
}
