package combat

import (
	"math"
	"math/bits"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// stepsPerUnit is how finely players are told of points and normals: to the millimetre.
const stepsPerUnit = 1000

// Shot is news of a shot: that it has been fired, that it has landed, or for hitscan both.
type Shot struct {
	Serial        uint64
	Weapon        int
	Shooter       world.Node
	Player        string
	From, To      geom.Vec3
	Fired, Landed bool
	// Carrier is the celestial body's frame that the shooter rode, if any, and centre where From and To take that to be.
	Carrier table.FrameID
	centre  geom.Vec3

	// The rest is for one that has landed. Target is zero for ground, and Victim empty unless a player controls it.
	Normal geom.Vec3
	Target world.Node
	Victim string
	Damage float64
	Killed bool
}

// Follow moves the shot along with its carrier, whose centre is now at a point. It returns how far.
func (s *Shot) Follow(centre geom.Vec3) (shift geom.Vec3) {
	shift = centre.Sub(s.centre)
	s.From, s.To, s.centre = s.From.Add(shift), s.To.Add(shift), centre
	return shift
}

// land takes what a cast returned, which may be nil.
func (s *Shot) land(hit value.Value, weapon *project.Weapon) {
	point := geom.V(hit.Get("x").Number(), hit.Get("y").Number(), hit.Get("z").Number())
	normal := geom.V(hit.Get("nx").Number(), hit.Get("ny").Number(), hit.Get("nz").Number())
	if !hit.IsNil() && point.Sane() && normal.Sane() {
		s.Landed, s.To, s.Normal, s.Target, s.Damage = true, point, normal, hit.Get("node").Node(), weapon.Damage
	}
}

// Pack returns the shot as few bytes, since every player hears of every one.
func (s *Shot) Pack() value.Value {
	var encoder wire.Encoder
	encoder.Begin(1).Uint(s.Serial)
	encoder.Uint(uint64(s.Weapon))
	writeParty(&encoder, s.Shooter, s.Player)
	writeVector(&encoder, s.From.Sub(s.centre))
	writeVector(&encoder, s.To.Sub(s.From))
	flags := uint64(s.Carrier) << 1
	if s.Fired {
		flags |= 1
	}
	encoder.Uint(flags)
	if encoder.Bool(s.Landed); s.Landed {
		writeVector(&encoder, s.Normal)
		writeParty(&encoder, s.Target, s.Victim)
		encoder.Uint(bits.ReverseBytes64(math.Float64bits(s.Damage))) // A round number then takes two or three bytes.
		encoder.Bool(s.Killed)
	}
	return value.String(string(encoder.Bytes()))
}

// Unpack undoes Pack, for a project with so many weapons. The points are from the carrier's centre until [Shot.Follow].
func Unpack(packed value.Value, weapons int) (Shot, error) {
	_, decoder := wire.Open([]byte(packed.Text()))
	shot := Shot{Serial: decoder.Uint(), Weapon: int(decoder.Uint32())}
	shot.Shooter, shot.Player = readParty(&decoder)
	shot.From = readVector(&decoder)
	shot.To = shot.From.Add(readVector(&decoder))
	flags := decoder.Uint32()
	shot.Carrier, shot.Fired = table.FrameID(flags>>1), flags&1 != 0
	if shot.Landed = decoder.Bool(); shot.Landed {
		shot.Normal = readVector(&decoder)
		shot.Target, shot.Victim = readParty(&decoder)
		shot.Damage, shot.Killed = math.Float64frombits(bits.ReverseBytes64(decoder.Uint())), decoder.Bool()
	}
	if shot.Weapon >= weapons || shot.Carrier > wire.MaxFrames || !shot.From.Sane() || !shot.To.Sane() || !shot.Normal.Sane() || !geom.Sane(shot.Damage) {
		decoder.Fail()
	}
	return shot, decoder.Finish()
}

func writeParty(encoder *wire.Encoder, node world.Node, player string) {
	encoder.Uint(uint64(node.Index))
	encoder.Uint(uint64(node.Generation))
	encoder.String(player)
}

func readParty(decoder *wire.Decoder) (world.Node, string) {
	return world.Node{Index: decoder.Uint32(), Generation: decoder.Uint32()}, decoder.String()
}

func writeVector(encoder *wire.Encoder, vector geom.Vec3) {
	for _, part := range [...]float64{vector.X, vector.Y, vector.Z} {
		steps := int64(math.Round(part * stepsPerUnit))
		encoder.Uint(uint64(steps<<1) ^ uint64(steps>>63))
	}
}

func readVector(decoder *wire.Decoder) geom.Vec3 {
	part := func() float64 {
		folded := decoder.Uint()
		return float64(int64(folded>>1)^-int64(folded&1)) / stepsPerUnit
	}
	return geom.V(part(), part(), part())
}
