package transport

import (
	"errors"
	"net"
	"net/netip"
	"testing"

	"github.com/quic-go/quic-go"
)

func TestOneNetworkCannotTakeEveryConnection(t *testing.T) {
	listener := &Listener{open: map[netip.Addr]int{}}
	admits := func(address string) bool {
		_, err := listener.count(t.Context(), &quic.ClientInfo{RemoteAddr: &net.UDPAddr{IP: net.ParseIP(address)}})
		return err == nil
	}
	for range maxFromOneAddress {
		if !admits("2001:db8::1") {
			t.Fatal("a connection under the limit was refused")
		}
	}
	if admits("2001:db8::2") || !admits("2001:db8:1::1") {
		t.Error("the limit is not for each network")
	}
}

func TestAPeersWordsInAnErrorOfQUICAreMarkedAsItsOwn(t *testing.T) {
	err := explain(&quic.TransportError{Remote: true, ErrorCode: quic.ProtocolViolation, ErrorMessage: "the operator says hello"})
	if farewell, said := errors.AsType[*Farewell](err); !said || !farewell.Remote {
		t.Errorf("it became %#v", err)
	}
}
