package combat

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func kill() Shot {
	return Shot{
		Serial: 9000, Weapon: 1, Shooter: world.Node{Index: 5000, Generation: 3}, Player: "p12", From: geom.V(-20.5, 1.625, 8), To: geom.V(14, 1.25, -30),
		Carrier: 3, Fired: true, Landed: true, Normal: geom.V(0, 0, 1), Target: world.Node{Index: 5001, Generation: 1}, Victim: "p7", Damage: 12.5, Killed: true,
	}
}

func TestAShotSurvivesPackingInFewBytes(t *testing.T) {
	sent := kill()
	packed := sent.Pack()
	if got, err := Unpack(packed, 2); err != nil || got != sent || len(packed.Text()) > 48 {
		t.Errorf("%d bytes gave %+v, %v", len(packed.Text()), got, err)
	}
}

func FuzzAnUnpackedShotIsSound(f *testing.F) {
	sent := kill()
	f.Add(sent.Pack().Text())
	f.Add("")
	f.Fuzz(func(t *testing.T, packed string) {
		if shot, err := Unpack(value.String(packed), 1); err == nil && (shot.Weapon != 0 || shot.Carrier > wire.MaxFrames || !shot.To.Sane() || !geom.Sane(shot.Damage)) {
			t.Errorf("%+v was accepted", shot)
		}
	})
}
