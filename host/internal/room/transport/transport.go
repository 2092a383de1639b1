// Package transport carries a room's packets over QUIC: one stream each way for
// what must arrive, and datagrams for the rest. Sending never blocks.
package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
)

const (
	// application is the same for every version, so that a mismatch can be refused by name.
	application = "bulkhead-room"
	// idleTimeout is how long a peer may send nothing at all, not even QUIC's own packets.
	idleTimeout = 10 * time.Second
	// maxConnections and maxFromOneAddress count players and those who have yet to be seated.
	maxConnections    = 1024
	maxFromOneAddress = 384
	// afterglow is how long a connection that has ended still counts against its address, which bounds how often one can knock.
	afterglow = 20 * time.Second
	// playerWindow is how much a player may send ahead of what the server has read.
	playerWindow = 32 << 10
)

func settings() *quic.Config {
	return &quic.Config{EnableDatagrams: true, MaxIdleTimeout: idleTimeout, KeepAlivePeriod: idleTimeout / 5, MaxIncomingStreams: -1, MaxIncomingUniStreams: -1}
}

// Listener accepts players.
type Listener struct {
	socket      *net.UDPConn
	transport   *quic.Transport
	listener    *quic.Listener
	fingerprint string

	mutex sync.Mutex
	open  map[netip.Addr]int
	total int
}

// Listen opens a UDP address under a new certificate.
func Listen(address string) (*Listener, error) {
	local, err := net.ResolveUDPAddr("udp", withPort(address))
	if err != nil {
		return nil, err
	}
	certificate, err := newCertificate()
	if err != nil {
		return nil, err
	}
	made := &Listener{fingerprint: fingerprintOf(certificate.Certificate[0]), open: map[netip.Addr]int{}}
	if made.socket, err = net.ListenUDP("udp", local); err != nil {
		return nil, err
	}
	// Every address is verified first, so a forged one cannot use up another's share.
	made.transport = &quic.Transport{Conn: made.socket, ConnContext: made.count, VerifySourceAddress: func(net.Addr) bool { return true }}
	config := settings()
	config.MaxIncomingStreams = 1
	config.InitialStreamReceiveWindow, config.MaxStreamReceiveWindow = playerWindow, playerWindow
	made.listener, err = made.transport.Listen(&tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{application}}, config)
	if err != nil {
		return nil, errors.Join(err, made.socket.Close())
	}
	return made, nil
}

// OriginOf returns what stands for the machine at an address. One has a whole IPv6 network to itself.
func OriginOf(address netip.Addr) netip.Addr {
	if network, err := address.Unmap().Prefix(64); err == nil {
		return network.Addr()
	}
	return address.Unmap()
}

func originOf(address net.Addr) netip.Addr {
	remote, _ := address.(*net.UDPAddr)
	return OriginOf(remote.AddrPort().Addr())
}

// count refuses a connection that would pass a limit.
func (l *Listener) count(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	from := originOf(client.RemoteAddr)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.total == maxConnections || l.open[from] == maxFromOneAddress {
		return nil, errors.New("too many connections")
	}
	l.total++
	l.open[from]++
	context.AfterFunc(ctx, func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.total--
		time.AfterFunc(afterglow, func() { l.forget(from) })
	})
	return ctx, nil
}

func (l *Listener) forget(from netip.Addr) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.open[from]--; l.open[from] == 0 {
		delete(l.open, from)
	}
}

// Invitation returns the listener's own address and fingerprint.
func (l *Listener) Invitation() Invitation {
	return Invitation{Address: l.socket.LocalAddr().String(), Fingerprint: l.fingerprint}
}

// Accept waits for a connection. It fails only once ctx has ended or the listener is closed.
func (l *Listener) Accept(ctx context.Context) (*Peer, error) {
	connection, err := l.listener.Accept(ctx)
	if err != nil {
		return nil, err
	}
	return newPeer(connection, connection.AcceptStream), nil
}

// Close ends every connection without a word, and frees the address.
func (l *Listener) Close() {
	_ = l.transport.Close() // Nothing is left to flush.
	_ = l.socket.Close()
}

// Dial connects to a room, and makes sure that it is the one of the invitation.
func Dial(ctx context.Context, invitation Invitation) (*Peer, error) {
	remote, err := invitation.resolve()
	if err != nil {
		return nil, err
	}
	var impostor error
	config := &tls.Config{
		NextProtos: []string{application},
		// No authority signs a room's certificate: the fingerprint is checked in its place.
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if found := fingerprintOf(state.PeerCertificates[0].Raw); invitation.Fingerprint != "" && found != invitation.Fingerprint {
				impostor = fmt.Errorf("the room at %s has the fingerprint %s, which is not the invitation's; a server gets a new one each time it starts", invitation.Address, found)
			}
			return impostor
		},
	}
	connection, err := quic.DialAddr(ctx, remote.String(), config, settings())
	if refused, said := errors.AsType[*quic.TransportError](err); said && impostor != nil {
		return nil, impostor
	} else if said && refused.ErrorCode == quic.ConnectionRefused {
		return nil, fmt.Errorf("the room at %s has too many connections just now", invitation.Address)
	}
	if err != nil {
		return nil, fmt.Errorf("no room answers at %s: %w", invitation.Address, err)
	}
	return newPeer(connection, connection.OpenStreamSync), nil
}
