//go:build bench

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/bot"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
)

const (
	roomBots = 32
	roomTime = 15 * time.Second
	// arenaProject is the shooter, from the top of the checkout.
	arenaProject = "configs/arena"
)

func room(shop workshop) (contest, error) {
	return contest{
		about:      fmt.Sprintf("A tick of `bulkhead serve` while bots fight in the arena over loopback, the mean of %v.", roomTime),
		peer:       contender{name: "8 bots", measure: func() (sample, error) { return shop.fight(8) }},
		contenders: []contender{{name: fmt.Sprint(roomBots, " bots"), limit: 4, measure: func() (sample, error) { return shop.fight(roomBots) }}},
		outcome:    outcome{name: "KB/s to the player who is sent the most =", tolerance: 30},
	}, nil
}

// roomReport is the part of `bulkhead serve --json` that the benchmark reads.
type roomReport struct {
	report
	Room server.Report
}

// fight runs a server in a process of its own, and bots with no game in this one.
func (w workshop) fight(bots int) (sample, error) {
	ctx, stop := context.WithCancel(w.ctx)
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop()
	command := exec.CommandContext(ctx, filepath.Join(w.binaries, "bulkhead"), "serve", arenaProject, "--listen", "127.0.0.1:0", "--seed", "1", "--json")
	var output bytes.Buffer
	command.Stdout = &output
	invitation, err := startRoom(command)
	if err != nil {
		return sample{}, err
	}
	for seed := 0; seed < bots && err == nil; seed++ {
		var link *client.Link
		if link, err = client.Dial(ctx, invitation); err == nil {
			defer link.Close()
			// The report shows whether a bot was dropped.
			playing.Go(func() { _ = bot.New(uint64(seed)).Play(ctx, link, tickRate) })
		}
	}
	if err == nil {
		select {
		case <-time.After(roomTime):
		case <-ctx.Done():
		}
	}
	var served roomReport
	if err := errors.Join(err, command.Process.Signal(os.Interrupt), command.Wait(), json.Unmarshal(output.Bytes(), &served)); err != nil {
		return sample{}, fmt.Errorf("%s: %w", command, err)
	}
	return served.sample(bots)
}

// startRoom starts a server, and returns the invitation that it prints.
func startRoom(command *exec.Cmd) (transport.Invitation, error) {
	notes, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return transport.Invitation{}, err
	}
	var said []string
	for lines := bufio.NewScanner(notes); lines.Scan(); said = append(said, lines.Text()) {
		if invitation, found := strings.CutPrefix(lines.Text(), "bulkhead join "); found {
			go func() { _, _ = io.Copy(io.Discard, notes) }()
			return transport.ParseInvitation(invitation)
		}
	}
	return transport.Invitation{}, errors.Join(fmt.Errorf("the room did not open:\n%.2000s", strings.Join(said, "\n")), command.Wait())
}

// sample counts all that QUIC sent, with the world that a player gets on joining. Its seconds are the
// game's, so that a server which falls behind does not seem to send less.
func (r *roomReport) sample(bots int) (sample, error) {
	if len(r.Room.Players) != bots {
		return sample{}, fmt.Errorf("%d of the %d bots were in the room at the end", len(r.Room.Players), bots)
	}
	if !slices.ContainsFunc(r.Log, func(line struct{ Message string }) bool { return strings.Contains(line.Message, " killed ") }) {
		return sample{}, errors.New("the bots made no kill")
	}
	var most float64
	for _, player := range r.Room.Players {
		most = max(most, float64(player.BytesSent)/float64(player.Commands+player.Missing)*tickRate)
	}
	return sample{r.Timing.Mean, most / 1000}, nil
}
