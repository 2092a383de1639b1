// Bulkhead-speaker plays a game's sounds. The host starts it.
package main

import (
	"log"
	"os"
	"os/signal"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/speaker"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("bulkhead starts this program when a game plays a sound")
	}
	// Ctrl+C reaches the host too, which then ends the cues.
	signal.Ignore(os.Interrupt)
	if err := speaker.Serve(os.Args[1], os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
