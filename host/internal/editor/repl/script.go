package repl

import (
	"context"
	"time"
)

// scriptFrame is the game time of a frame with no window, in seconds.
const scriptFrame = 1.0 / 60

// RunScript runs one script to its end in a session of its own, and plays the frames that it waits for.
// When ctx ends, the script is interrupted. It sets the options' Wake itself.
func RunScript(ctx context.Context, options Options, name, source string) {
	woken := make(chan struct{}, 1)
	options.Wake = func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}
	session := New(options)
	defer session.Close()
	session.runFile(name, source)
	for ended := ctx.Done(); session.Running(); {
		select {
		case <-ended:
			ended = nil
			session.Interrupt()
		case <-woken:
			session.Work(checkEvery)
		}
		for began := time.Now(); session.wantsFrames() && time.Since(began) < checkEvery; session.Framed() {
			options.Document.Frame(scriptFrame)
		}
	}
}
