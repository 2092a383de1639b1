// Package lossy is a bad network on loopback: a UDP relay that delays, reorders and loses what passes through it.
package lossy

import (
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Conditions apply to each direction.
type Conditions struct {
	// Each packet takes Delay, and up to Jitter more or less.
	Delay, Jitter time.Duration
	// Loss is the share of packets that never arrive.
	Loss float64
	// Seed decides the fate of the nth packet of each direction.
	Seed uint64
}

// Link carries one player's packets to a server, and back.
type Link struct {
	// Carried and Lost count packets, in both directions.
	Carried, Lost atomic.Uint64

	near, far *net.UDPConn
	player    atomic.Pointer[netip.AddrPort]
	relays    sync.WaitGroup
}

// Open starts a link to a server's address.
func Open(server string, conditions Conditions) (*Link, error) {
	remote, err := net.ResolveUDPAddr("udp", server)
	if err != nil {
		return nil, err
	}
	link := &Link{}
	if link.far, err = net.DialUDP("udp", nil, remote); err != nil {
		return nil, err
	}
	if link.near, err = net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}); err != nil {
		return nil, errors.Join(err, link.far.Close())
	}
	// A write that fails is one more lost packet.
	link.relays.Go(func() {
		link.relay(link.near, conditions, 0, func(data []byte) { _, _ = link.far.Write(data) })
	})
	link.relays.Go(func() {
		link.relay(link.far, conditions, 1, func(data []byte) { _, _ = link.near.WriteToUDPAddrPort(data, *link.player.Load()) })
	})
	return link, nil
}

func (l *Link) relay(from *net.UDPConn, conditions Conditions, direction uint64, deliver func([]byte)) {
	fate := rand.New(rand.NewPCG(conditions.Seed, direction))
	buffer := make([]byte, 1<<16)
	for {
		size, sender, err := from.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue
		}
		if from == l.near {
			l.player.Store(&sender)
		}
		lost, swing := fate.Float64() < conditions.Loss, 2*fate.Float64()-1
		if lost || l.player.Load() == nil {
			l.Lost.Add(1)
			continue
		}
		l.Carried.Add(1)
		data := slices.Clone(buffer[:size])
		time.AfterFunc(conditions.Delay+time.Duration(swing*float64(conditions.Jitter)), func() { deliver(data) })
	}
}

// Address is what the player connects to, in place of the server's.
func (l *Link) Address() string {
	return l.near.LocalAddr().String()
}

// Close loses whatever is still on its way.
func (l *Link) Close() {
	_ = l.near.Close()
	_ = l.far.Close()
	l.relays.Wait()
}
