package project

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestAWeaponIsReadAndAnEmptyListDeclaresNothing(t *testing.T) {
	got := mustOpen(t, folderWith(t, required+`[multiplayer]
actions = []
[[multiplayer.weapon]]
id = "bow"
kind = "projectile"
cooldown_ms = 1500
offset = [0, 1, -0.5]
`)).Config.Multiplayer
	want := Weapon{ID: "bow", Projectile: true, Damage: 10, Cooldown: 1.5, Range: 100, Offset: geom.V(0, 1, -0.5), Speed: 30, Radius: 0.1}
	if got.Actions == nil || got.Events != nil || len(got.Weapons) != 1 || got.Weapons[0] != want {
		t.Errorf("got %+v", got)
	}
}

func TestFaultyRoomSettingsAreRefusedAtTheirLine(t *testing.T) {
	for text, want := range map[string][]string{
		"[multiplayer]\nmax_player = 4":                                      {":4:", "did you mean `max_players`?"},
		"[multiplayer]\nmax_players = 0":                                     {":4:", "256"},
		"[multiplayer]\nevents = ['a', 'a']":                                 {":4:", "twice"},
		"[multiplayer]\nactions = ['']":                                      {":4:", "1 to 64 bytes"},
		"[[multiplayer.weapon]]\nid = 'a'\ndamage = nan":                     {":5:", "damage"},
		"[[multiplayer.weapon]]\nid = 'a'\n[[multiplayer.weapon]]\nid = 'a'": {":5:", "twice"},
		"[[multiplayer.preset]]\nkey = 'a'":                                  {"text"},
	} {
		_, err := Open(folderWith(t, required+text))
		wantError(t, err, want...)
	}
}
