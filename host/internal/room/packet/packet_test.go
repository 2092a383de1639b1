package packet_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func walking(forward float64) packet.Command {
	steer := protocol.Steer{AimYaw: 1}
	steer.Bus.MoveY = forward
	steer.Held.Set(5, true)
	return packet.CommandOf(steer)
}

func payload() value.Value {
	return value.Table(value.Named("at", value.Vector(geom.V(1, 2, 3))), value.Named("items", value.List(value.String("axe"), value.Number(2))))
}

func fromPlayers() []packet.Packet {
	return []packet.Packet{
		&packet.Hello{Version: packet.Version, Token: "secret"},
		&packet.Ready{},
		&packet.Input{Heard: 9, Earlier: 5, View: 40, Last: 7, Commands: []packet.Command{walking(1), walking(-0.5)}},
		&packet.Message{Topic: packet.TopicAction, Name: "buy", Number: 3, Data: payload()},
	}
}

func fromServers() []packet.Packet {
	node, plain := value.Node{Index: 5000, Generation: 1}, geom.Identity()
	record := &table.Record{Name: "Crate", Tags: []string{"loot"}, Components: []table.Component{{Name: "Mesh", Fields: payload()}}}
	return []packet.Packet{
		&packet.Offer{Project: "Arena", Seed: 7, Files: []packet.File{{Path: "a.lua", Digest: [16]byte{1}}}},
		&packet.Welcome{ID: "p1", Slot: 1},
		&packet.Pace{Tick: 12, Spare: -2},
		&packet.Message{Topic: packet.TopicEvent, Name: "goal", Node: node, Data: payload()},
		&packet.Update{
			Tick: 3, Gone: []value.Node{node}, Nodes: []packet.Node{{Node: node, Place: &packet.Place{Order: 1, Local: plain}, Record: record}},
			Variables: []packet.Variable{{Value: payload()}}, Deeds: []packet.Deed{{Slot: "terrain", Call: wire.Call{Function: "dig", Arguments: []value.Value{payload()}}}},
		},
		&packet.Snapshot{
			Serial: 1, Tick: 2, Command: 3, Own: []packet.Own{{Node: node, State: packet.State{Rotation: plain.Rotation}}},
			Moves: []packet.Move{{Row: node.Index, Parts: packet.PartPosition}},
		},
	}
}

func TestPacketsSurviveTheWireAndOnlyWhole(t *testing.T) {
	for _, side := range []struct {
		packets []packet.Packet
		decode  func([]byte) (packet.Packet, error)
	}{{fromPlayers(), packet.FromPlayer}, {fromServers(), packet.FromServer}} {
		for _, sent := range side.packets {
			data := packet.Encode(sent)
			if got, err := side.decode(data); err != nil || !bytes.Equal(packet.Encode(got), data) {
				t.Errorf("%T came back as %+v, %v", sent, got, err)
			}
			for length := range data {
				if _, err := side.decode(data[:length]); err == nil {
					t.Errorf("%T was accepted with %d of its %d bytes", sent, length, len(data))
				}
			}
			if _, err := side.decode(append(data, 0)); err == nil {
				t.Errorf("%T was accepted with a byte too many", sent)
			}
		}
	}
}

func TestAPlayerCannotSendWhatAServerDoes(t *testing.T) {
	for _, sent := range fromServers() {
		_, isMessage := sent.(*packet.Message)
		if _, err := packet.FromPlayer(packet.Encode(sent)); err == nil && !isMessage {
			t.Errorf("%T was accepted from a player", sent)
		}
	}
}

func TestACommandIsHeldToWhatADeviceCanGive(t *testing.T) {
	cheat := protocol.Steer{AimPitch: 9, AimYaw: math.NaN()}
	cheat.Bus.MoveX, cheat.Bus.MoveY = 1000, math.Inf(1)
	command := packet.CommandOf(cheat)
	checkSteer(t, command.Steer())
}

func checkSteer(t *testing.T, steer protocol.Steer) {
	t.Helper()
	if !(math.Hypot(steer.Bus.MoveX, steer.Bus.MoveY) < 1.000001 && math.Abs(steer.AimPitch) <= math.Pi/2 && math.Abs(steer.AimYaw) <= math.Pi) {
		t.Errorf("a command reads as %+v", steer)
	}
}

func TestPayloadsOverALimitAreRefusedByName(t *testing.T) {
	deep := value.Number(1)
	for range packet.MaxPayloadDepth + 1 {
		deep = value.List(deep)
	}
	for want, data := range map[string]value.Value{
		"deeper": deep, "bytes": value.String(strings.Repeat("x", packet.MaxPayloadBytes)),
		"finite": value.List(value.Number(math.NaN())), "node": value.List(value.NodeRef(value.Node{Index: 1, Generation: 1})),
	} {
		if err := packet.CheckPayload("name", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that says %q", err, want)
		}
	}
}

// fuzz checks that a decoder never panics, and that what it accepts can be sent again.
func fuzz(f *testing.F, seeds []packet.Packet, decode func([]byte) (packet.Packet, error), check func(*testing.T, packet.Packet)) {
	for _, seed := range seeds {
		f.Add(packet.Encode(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := decode(data)
		if hello, is := got.(*packet.Hello); err != nil || is && hello.Version != packet.Version {
			return
		}
		check(t, got)
		if _, err := decode(packet.Encode(got)); err != nil {
			t.Errorf("%+v was accepted, and then was not: %v", got, err)
		}
	})
}

func FuzzFromPlayer(f *testing.F) {
	fuzz(f, fromPlayers(), packet.FromPlayer, func(t *testing.T, got packet.Packet) {
		switch got := got.(type) {
		case *packet.Input:
			for _, command := range got.Commands {
				checkSteer(t, command.Steer())
				merged := got.Commands[0].Merge(&command)
				checkSteer(t, merged.Steer())
			}
		case *packet.Message:
			_ = packet.CheckPayload(got.Name, got.Data)
		}
	})
}

func FuzzFromServer(f *testing.F) {
	fuzz(f, fromServers(), packet.FromServer, func(t *testing.T, got packet.Packet) {
		switch got := got.(type) {
		case *packet.Pace:
			if speed := got.Speed(); speed < 0.9 || speed > 1.1 {
				t.Errorf("a server set a player's speed to %v", speed)
			}
		case *packet.Snapshot:
			for _, own := range got.Own {
				if own.Node.Index >= table.Slots || !own.Position.Sane() {
					t.Errorf("accepted %+v", own)
				}
			}
		}
	})
}
