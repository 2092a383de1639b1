package transport

import (
	"strings"
	"testing"
)

func TestInvitationsAreReadAsTheyArePrinted(t *testing.T) {
	fingerprint := strings.Repeat("ab", 32)
	for text, want := range map[string]Invitation{
		":9000":                                {Address: "127.0.0.1:9000"},
		"localhost":                            {Address: "localhost:7777"},
		"[::1]//key":                           {Address: "[::1]:7777", Token: "key"},
		" [::1]:1/" + fingerprint + "/k.1\r\n": {"[::1]:1", fingerprint, "k.1"},
		"[::1]:1/" + strings.ToUpper(fingerprint): {"[::1]:1", fingerprint, ""},
	} {
		got, err := ParseInvitation(text)
		again, _ := ParseInvitation(got.String())
		if err != nil || got != want || again != want {
			t.Errorf("%q reads as %+v and then %+v, %v", text, got, again, err)
		}
	}
	for _, text := range []string{"", "/" + fingerprint, "localhost/abc", "localhost//two words"} {
		if _, err := ParseInvitation(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestOnlyALoopbackAddressNeedsNoFingerprint(t *testing.T) {
	for address, loopback := range map[string]bool{"127.0.0.1:1": true, "[::1]:1": true, "192.0.2.1:1": false, "0.0.0.0:1": false} {
		if _, err := (Invitation{Address: address}).resolve(); (err == nil) != loopback {
			t.Errorf("%s: %v", address, err)
		}
	}
}
