package transport

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"fmt"
	"math/big"
	"net"
	"regexp"
	"strings"
	"unicode"
)

// DefaultAddress is where a room listens unless it is told otherwise, and defaultPort is the port of an address without one.
const (
	DefaultAddress = "127.0.0.1:" + defaultPort
	defaultPort    = "7777"
)

var (
	fingerprintForm = regexp.MustCompile(`^[0-9a-f]{64}$`)
	tokenForm       = regexp.MustCompile(`^[A-Za-z0-9._-]{0,128}$`)
)

// Invitation is all that a player needs to reach a room, and to know that it is the right one.
type Invitation struct {
	Address string
	// Fingerprint is the SHA-256 of the server's certificate, in hex. A loopback address needs none.
	Fingerprint string
	Token       string
}

// String returns ADDRESS/FINGERPRINT/TOKEN, without the parts that are empty at its end.
func (i Invitation) String() string {
	return strings.TrimRight(i.Address+"/"+i.Fingerprint+"/"+i.Token, "/")
}

// ParseInvitation reads what String wrote, or a bare address.
func ParseInvitation(text string) (Invitation, error) {
	address, rest, _ := strings.Cut(strings.TrimSpace(text), "/")
	fingerprint, token, _ := strings.Cut(rest, "/")
	fingerprint = strings.ToLower(fingerprint)
	_, _, malformed := net.SplitHostPort(withPort(address))
	if address == "" || malformed != nil || strings.ContainsFunc(address, unicode.IsSpace) || fingerprint != "" && !fingerprintForm.MatchString(fingerprint) {
		return Invitation{}, fmt.Errorf("%q is not an invitation; it takes HOST:PORT, or the HOST:PORT/FINGERPRINT that `bulkhead serve` prints", address+"/"+fingerprint)
	}
	return Invitation{withPort(address), fingerprint, token}, CheckToken(token)
}

// CheckToken returns an error unless a token can be part of an invitation.
func CheckToken(token string) error {
	if !tokenForm.MatchString(token) {
		return fmt.Errorf("a token of %d bytes is not accepted; it takes up to 128 letters, digits, dots, dashes and underscores", len(token))
	}
	return nil
}

// withPort completes an address. One with no host is on loopback, so that a room is never public by omission.
func withPort(address string) string {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = strings.Trim(address, "[]"), defaultPort
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port)
}

func fingerprintOf(certificate []byte) string {
	digest := sha256.Sum256(certificate)
	return hex.EncodeToString(digest[:])
}

// newCertificate makes one that only its fingerprint vouches for, so it needs no name and no dates.
func newCertificate() (tls.Certificate, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: private}, err
}

// resolve returns the address to connect to, unless nothing would vouch for the server there.
func (i Invitation) resolve() (*net.UDPAddr, error) {
	remote, err := net.ResolveUDPAddr("udp", i.Address)
	if err != nil {
		return nil, err
	}
	if i.Fingerprint == "" && !remote.IP.IsLoopback() {
		return nil, fmt.Errorf("%s is not a loopback address, so it takes the whole invitation that `bulkhead serve` printed, with the fingerprint", i.Address)
	}
	return remote, nil
}
