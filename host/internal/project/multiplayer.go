package project

import (
	"slices"
	"strconv"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// MostPlayers is the most that [Multiplayer.MaxPlayers] can be.
const MostPlayers = 256

// The limits on what a project declares for its rooms.
const (
	mostDeclared = 1024
	longestName  = 64
)

// Multiplayer is the settings of a game's rooms.
type Multiplayer struct {
	// SoloOnly says that the game is not to be played in a room.
	SoloOnly   bool
	MaxPlayers int
	// Actions and Events are the names that may be sent. Nil allows any.
	Actions, Events []string
	// ActionsPerSecond is how many of one player's actions are heard.
	ActionsPerSecond float64
	// MaxRewind is how many seconds into the past a shot may be aimed.
	MaxRewind float64
	Weapons   []Weapon
	Presets   []Preset
}

// Weapon is what `multiplayer.fire` fires. Lengths are in metres, and times in seconds.
type Weapon struct {
	ID                      string
	Projectile              bool
	Damage, Cooldown, Range float64
	// Offset is the muzzle from the shooter's origin. It turns with the aim's yaw.
	Offset geom.Vec3
	// The rest is for a projectile. Gravity is its share of the pull where it is, and Prefab, unless it is empty, what it looks like.
	Speed, Radius, Gravity float64
	Prefab                 string
}

// Preset is a message that players may send each other.
type Preset struct {
	Key, Text string
}

func multiplayerType() decl.Type {
	weapon := decl.TableOf(
		decl.Field{Name: "id", Type: decl.String()},
		decl.Field{Name: "kind", Type: decl.Enum("hitscan", "projectile"), Default: value.String("hitscan")},
		decl.Field{Name: "damage", Type: decl.Number().Within(0, 1e9), Default: value.Number(10)},
		decl.Field{Name: "cooldown_ms", Type: decl.Number().Within(0, 3_600_000).In("ms"), Default: value.Number(250)},
		decl.Field{Name: "range", Type: decl.Number().Within(0.01, 100_000).In("m"), Default: value.Number(100)},
		decl.Field{Name: "offset", Type: decl.Vector().Within(-1000, 1000).In("m"), Default: value.Vector(geom.V(0, 0.6, 0))},
		decl.Field{Name: "speed", Type: decl.Number().Within(0.1, 100_000).In("m/s"), Default: value.Number(30)},
		decl.Field{Name: "radius", Type: decl.Number().Within(0.001, 100).In("m"), Default: value.Number(0.1)},
		decl.Field{Name: "gravity", Type: decl.Number().Within(-100, 100), Default: value.Number(0)},
		decl.Field{Name: "prefab", Type: decl.String(), Optional: true})
	preset := decl.TableOf(decl.Field{Name: "key", Type: decl.String()}, decl.Field{Name: "text", Type: decl.String()})
	return decl.TableOf(
		decl.Field{Name: "enabled", Type: decl.Bool(), Default: value.Bool(true)},
		decl.Field{Name: "max_players", Type: decl.Integer().Within(1, MostPlayers), Default: value.Number(32)},
		decl.Field{Name: "actions", Type: decl.ListOf(decl.String()), Optional: true},
		decl.Field{Name: "events", Type: decl.ListOf(decl.String()), Optional: true},
		decl.Field{Name: "actions_per_second", Type: decl.Number().Within(1, 60), Default: value.Number(20)},
		decl.Field{Name: "max_rewind_ms", Type: decl.Number().Within(0, 1000).In("ms"), Default: value.Number(500)},
		decl.Field{Name: "weapon", Type: decl.ListOf(weapon), Optional: true},
		decl.Field{Name: "preset", Type: decl.ListOf(preset), Optional: true})
}

func readMultiplayer(source *document, section decl.Values) (Multiplayer, error) {
	settings := Multiplayer{
		SoloOnly:         !section.Get("enabled").Bool(),
		MaxPlayers:       section.Get("max_players").Int(),
		ActionsPerSecond: section.Get("actions_per_second").Number(),
		MaxRewind:        section.Get("max_rewind_ms").Number() / 1000,
		Actions:          declaredNames(section, "actions"),
		Events:           declaredNames(section, "events"),
	}
	names := map[string][]string{"actions": settings.Actions, "events": settings.Events}
	for _, weapon := range section.Tables("weapon") {
		settings.Weapons = append(settings.Weapons, readWeapon(weapon))
		names["weapon"] = append(names["weapon"], weapon.Get("id").Text())
	}
	for _, preset := range section.Tables("preset") {
		settings.Presets = append(settings.Presets, Preset{Key: preset.Get("key").Text(), Text: preset.Get("text").Text()})
		names["preset"] = append(names["preset"], preset.Get("key").Text())
	}
	for _, list := range []string{"actions", "events", "weapon", "preset"} {
		if err := checkDeclared(source, list, names[list]); err != nil {
			return Multiplayer{}, err
		}
	}
	return settings, nil
}

func declaredNames(section decl.Values, key string) []string {
	if !section.Has(key) {
		return nil
	}
	names := []string{}
	for _, name := range section.Get(key).Items() {
		names = append(names, name.Text())
	}
	return names
}

func readWeapon(weapon decl.Values) Weapon {
	return Weapon{
		ID: weapon.Get("id").Text(), Projectile: weapon.Get("kind").Text() == "projectile",
		Damage: weapon.Get("damage").Number(), Cooldown: weapon.Get("cooldown_ms").Number() / 1000, Range: weapon.Get("range").Number(),
		Offset: weapon.Get("offset").Vector(), Speed: weapon.Get("speed").Number(), Radius: weapon.Get("radius").Number(),
		Gravity: weapon.Get("gravity").Number(), Prefab: weapon.Get("prefab").Text(),
	}
}

func checkDeclared(source *document, list string, names []string) error {
	at := keyPath{"multiplayer", list}
	if len(names) > mostDeclared {
		return source.refuse(at, "`multiplayer.%s` has %d items, over the limit of %d", list, len(names), mostDeclared)
	}
	for place, name := range names {
		switch {
		case name == "" || len(name) > longestName:
			return source.refuse(at.to(strconv.Itoa(place)), "in `multiplayer.%s`, the name %s is not accepted; it takes 1 to %d bytes", list, value.String(name), longestName)
		case slices.Contains(names[:place], name):
			return source.refuse(at.to(strconv.Itoa(place)), "in `multiplayer.%s`, the name %s is given twice", list, value.String(name))
		}
	}
	return nil
}
