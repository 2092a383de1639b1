package transport

import "testing"

// Nothing here resolves or dials an address.
func FuzzAnInvitationSurvivesBeingWrittenOut(f *testing.F) {
	f.Add("127.0.0.1")
	f.Add(Invitation{Address: "[::1]:7777", Token: "secret", Fingerprint: fingerprintOf(nil)}.String())
	f.Fuzz(func(t *testing.T, text string) {
		read, err := ParseInvitation(text)
		if err != nil {
			return
		}
		if again, err := ParseInvitation(read.String()); err != nil || again != read {
			t.Fatalf("%+v became %+v, %v", read, again, err)
		}
	})
}
