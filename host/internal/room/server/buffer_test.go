package server

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const (
	tickRate = 60
	someKey  = protocol.Key(7)
)

// inputUpTo returns what a player who holds forward sends with a command.
func inputUpTo(last uint64) *packet.Input {
	var steer protocol.Steer
	steer.Bus.MoveY = 1
	input := &packet.Input{Last: last}
	for range min(last, packet.MaxCommands) {
		input.Commands = append(input.Commands, packet.CommandOf(steer))
	}
	return input
}

func TestCommandsAreTakenOnceAndInOrderHoweverTheyArrive(t *testing.T) {
	commands := newBuffer(tickRate)
	for _, last := range []uint64{1, 4, 2, 4, 3} {
		commands.add(inputUpTo(last))
	}
	for want := uint64(1); want <= 4; want++ {
		if turn := commands.take(); turn.number != want || turn.repeated {
			t.Fatalf("tick %d took command %d, repeated %v", want, turn.number, turn.repeated)
		}
	}
	if !commands.take().repeated {
		t.Error("a fifth command came from nowhere")
	}
}

func TestASilentPlayerHoldsItsKeysAWhileAndThenLetsGo(t *testing.T) {
	var steer protocol.Steer
	steer.Held.Set(someKey, true)
	steer.Pressed.Set(someKey, true)
	steer.Bus.MoveY, steer.Bus.LookDeltaX = 1, 30
	commands := newBuffer(tickRate)
	commands.add(&packet.Input{Last: 1, Commands: []packet.Command{packet.CommandOf(steer)}})
	commands.take()
	for range commands.mostRepeats {
		turn := commands.take()
		if got := turn.command.Steer(); !got.Held.Has(someKey) || got.Pressed.Has(someKey) || got.Bus.MoveY != 1 || got.Bus.LookDeltaX != 0 {
			t.Fatalf("a repeat reads %+v", got)
		}
	}
	turn := commands.take()
	if got := turn.command.Steer(); got.Held.Has(someKey) || !got.Released.Has(someKey) || got.Bus.MoveY != 0 {
		t.Errorf("after a long silence the input is %+v", got)
	}
}

func TestARushOfCommandsIsBoundedAndLosesNoPress(t *testing.T) {
	var tap protocol.Steer
	tap.Pressed.Set(someKey, true)
	commands := newBuffer(tickRate)
	commands.add(&packet.Input{Last: 1, Commands: []packet.Command{packet.CommandOf(tap)}})
	for last := uint64(13); last < 10_000; last += packet.MaxCommands {
		commands.add(inputUpTo(last))
	}
	if waiting := commands.stats().Buffered; waiting > commands.mostWaiting {
		t.Errorf("%d commands wait", waiting)
	}
	turn := commands.take()
	if got := turn.command.Steer(); !got.Pressed.Has(someKey) || got.Bus.MoveY != 1 {
		t.Errorf("the merged command reads %+v", got)
	}
}

// TestPacingKeepsCommandsJustInTime plays five minutes over a link with 100 ms of delay each way, 20 ms of jitter and 5% loss.
func TestPacingKeepsCommandsJustInTime(t *testing.T) {
	const ticks, delay, jitter, loss = 300 * tickRate, 6.0, 1.2, 0.05
	for _, drift := range []float64{0.99, 1, 1.01} {
		fate := rand.New(rand.NewPCG(1, 2))
		arrivals := map[int][]func(){}
		send := func(at float64, arrive func()) {
			if due := int(at+delay+jitter*(2*fate.Float64()-1)) + 1; fate.Float64() >= loss {
				arrivals[due] = append(arrivals[due], arrive)
			}
		}
		commands, speed, next, last, waiting := newBuffer(tickRate), 1.0, 0.0, uint64(0), 0
		for tick := range ticks {
			for ; next < float64(tick); next += 1 / (speed * drift) {
				last++
				input := inputUpTo(last)
				send(next, func() { commands.add(input) })
			}
			for _, arrive := range arrivals[tick] {
				arrive()
			}
			if turn := commands.take(); turn.reports {
				send(float64(tick), func() { speed = (&packet.Pace{Spare: int64(turn.spare)}).Speed() })
			}
			waiting += commands.stats().Buffered
		}
		missing, depth := float64(commands.stats().Missing)/ticks, float64(waiting)/ticks
		t.Logf("with a clock at %v: %.3f%% of ticks had no command, and %.2f commands waited", drift, 100*missing, depth)
		if missing > 0.005 || depth > 5 {
			t.Error("that is too many")
		}
	}
}

func TestSkippingNumbersDoesNotSpeedUpAPlayersTime(t *testing.T) {
	const ticks = 10 * tickRate
	commands, began := newBuffer(tickRate), time.Now()
	var last uint64
	for tick := range uint64(ticks) {
		commands.add(inputUpTo((tick + 1) * 1000))
		number := commands.take().number
		if number <= last {
			t.Fatalf("command %d followed %d", number, last)
		}
		last = number
	}
	if most := ticks*(1+clockDrift) + (firstLeeway+time.Since(began).Seconds())*tickRate; float64(last) > most {
		t.Errorf("after %d ticks the player's clock is at %d", ticks, last)
	}
}

func TestCommandsKeepTheirNumbersAfterAnOutageOrAStall(t *testing.T) {
	const outage, stall = 9 * tickRate, 60 * tickRate
	allowed, now := newLeeway(tickRate), time.Unix(0, 0)
	for range outage {
		allowed.count(now, false)
		now = now.Add(time.Second / tickRate)
	}
	allowed.count(now, true)
	if number := allowed.grant(0, outage+1); number != outage+1 {
		t.Errorf("after an outage, command %d is taken for %d", outage+1, number)
	}
	allowed.count(now.Add(stall*time.Second/tickRate), true)
	if number := allowed.grant(outage+1, outage+stall); number != outage+stall {
		t.Errorf("after the server has stalled, command %d is taken for %d", outage+stall, number)
	}
}
