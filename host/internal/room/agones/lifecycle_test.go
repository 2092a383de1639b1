package agones_test

import (
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/agones"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/agones/agonestest"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
)

const pulse = 50 * time.Millisecond

// pod is a lifecycle and its sidecar, with the test as the room.
type pod struct {
	*agonestest.Sidecar
	t       *testing.T
	life    *agones.Lifecycle
	drained atomic.Bool
	players int
}

func startPod(t *testing.T, firstArrival time.Duration) *pod {
	made := &pod{Sidecar: agonestest.Start(t), t: t}
	sidecar, err := agones.At(made.Port())
	if err != nil {
		t.Fatal(err)
	}
	made.life = sidecar.Attend(agones.Room{
		Invitation: transport.Invitation{Address: "0.0.0.0:7777", Fingerprint: "f00d", Token: "word"},
		Drain:      func() { made.drained.Store(true) },
		Book:       logbook.New(io.Discard, zerolog.InfoLevel, false),
		Pulse:      pulse, Linger: 10 * pulse, FirstArrival: firstArrival,
	})
	t.Cleanup(made.life.Close)
	return made
}

func readyPod(t *testing.T, firstArrival time.Duration) *pod {
	made := startPod(t, firstArrival)
	made.Open(7010)
	made.playUntil("the watch", func() bool { return made.Calls("GET /watch/gameserver") > 0 })
	return made
}

func (p *pod) playUntil(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%s never came", what)
		}
		p.life.Frame(p.players)
	}
}

func (p *pod) playPings(count int) {
	p.t.Helper()
	count += p.Calls("POST /health")
	p.playUntil("a ping", func() bool { return p.Calls("POST /health") >= count })
}

func (p *pod) playUntilShutDown() {
	p.t.Helper()
	p.playUntil("the shutdown", func() bool { return p.State() == "Shutdown" && p.drained.Load() })
}

func TestNoPortIsGuessed(t *testing.T) {
	for _, port := range []string{"", "0", "65536", "-1", "80/x", "host:80", " 80"} {
		if _, err := agones.At(port); err == nil || !strings.Contains(err.Error(), agones.PortVariable) {
			t.Errorf("the port %q gave %v", port, err)
		}
	}
}

func TestARoomWaitsForItsSidecarAndPublishesBeforeItIsReady(t *testing.T) {
	room := startPod(t, 0)
	room.playUntil("a retry", func() bool { return room.Calls("refused") > 5 })
	room.Open(7010)
	room.playUntil("ready", func() bool { return room.State() == "Ready" })
	invitation, fingerprint := room.Published("agones.dev/sdk-invitation"), room.Published("agones.dev/sdk-fingerprint")
	if invitation != "127.0.0.1:7010/f00d/word" || fingerprint != "f00d" {
		t.Errorf("an allocator would find %q and %q", invitation, fingerprint)
	}
}

func TestARoomThatPlaysNoFramesIsNeitherReadyNorHealthy(t *testing.T) {
	room := startPod(t, 0)
	room.Open(7010)
	time.Sleep(5 * pulse)
	if room.State() != "Scheduled" || room.Calls("POST /health") > 0 {
		t.Fatalf("before a frame it is %s, with %d pings", room.State(), room.Calls("POST /health"))
	}
	room.playPings(3)
	before := room.Calls("POST /health")
	time.Sleep(10 * pulse)
	// One ping may have been on its way, and one more covers the last frames.
	if more := room.Calls("POST /health") - before; more > 2 {
		t.Errorf("a stuck room sent %d pings", more)
	}
	room.playPings(3)
}

func TestAnAllocatedRoomShutsDownOnceItHasEmptied(t *testing.T) {
	room := readyPod(t, time.Hour)
	room.SetState("Allocated")
	room.playPings(12)
	room.players = 2
	room.playPings(12)
	// A long frame does not make a room empty.
	time.Sleep(20 * pulse)
	if room.State() != "Allocated" || room.drained.Load() {
		t.Fatalf("a room in use is %s", room.State())
	}
	room.players = 0
	room.playUntilShutDown()
}

func TestOnlyAnAllocatedRoomGivesUpOnItsFirstPlayer(t *testing.T) {
	room := readyPod(t, pulse)
	room.playPings(4)
	if room.State() != "Ready" {
		t.Fatalf("a room that was never allocated is %s", room.State())
	}
	room.HangUp()
	room.SetState("Allocated")
	room.playUntilShutDown()
}

func TestARoomThatAgonesShutsDownSeatsNobodyMore(t *testing.T) {
	room := readyPod(t, 0)
	room.SetState("Shutdown")
	room.playUntilShutDown()
	room.life.Close()
	if room.Calls("POST /shutdown") != 0 {
		t.Error("the room asked for what had already happened")
	}
}

func TestARoomThatEndsByItselfSaysSo(t *testing.T) {
	room := readyPod(t, 0)
	room.life.Close()
	if room.State() != "Shutdown" {
		t.Errorf("it is %s", room.State())
	}
}
