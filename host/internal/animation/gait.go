package animation

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

const (
	// standingShare is the share of walkSpeed below which a node stands.
	standingShare = 0.1
	// stickiness is how far past a threshold a speed must go to change the clip, as a share of the threshold.
	stickiness = 0.1
	// leapSpeed is the speed up or down, in m/s, at which a body that is off the ground has left it for more than a bump.
	leapSpeed = 1.5
	// smoothing is the time in seconds over which a measured velocity is averaged, since moves come by the tick.
	smoothing = 0.08
	// Walking and running clips are played between these speeds, to match the ground.
	slowestPace, fastestPace = 0.5, 2
)

// stride is a way of moving.
type stride uint8

const (
	idle stride = iota
	walk
	run
	jump
	fall
)

var strideNames = [...]string{"idle", "walk", "run", "jump", "fall"}

// movement is how a node moves in one frame.
type movement struct {
	velocity, up geom.Vec3
	grounded     bool
}

// gait picks an animator's clips from how its node moves.
type gait struct {
	options                   decl.Values
	walkSpeed, runSpeed, fade float64
	clips                     [len(strideNames)]*model.Clip
	stride                    stride
	measured                  movement
	// told says that a script has given this frame's movement.
	told bool
	// simulated says that the last movement was a body's own, which needs no smoothing.
	simulated bool
	// place is where the node last was, from the centre of the frame that carried it. It counts once placed is set.
	place   geom.Vec3
	carrier table.FrameID
	placed  bool
}

func newGait(of *animator, options decl.Values) (*gait, error) {
	made := &gait{
		options: options, measured: movement{up: geom.Vec3{Y: 1}, grounded: true},
		walkSpeed: options.Get("walkSpeed").Number(), runSpeed: options.Get("runSpeed").Number(), fade: options.Get("fade").Number(),
	}
	return made, made.choose(of)
}

// choose finds the clip of each stride.
func (g *gait) choose(of *animator) (err error) {
	for index, name := range strideNames {
		var missing error
		if g.options.Has(name) {
			g.clips[index], missing = of.clip(g.options.Get(name).Text())
		} else {
			g.clips[index] = closest(of.model.Rig.Clips, name)
		}
		err = cmp.Or(err, missing)
	}
	if err == nil && g.clips == [len(strideNames)]*model.Clip{} {
		err = fmt.Errorf("%w; say which to use with the options idle, walk, run, jump and fall", of.lacks("clip", "walk", clipNames(of.model)))
	}
	return err
}

// closest returns the clip with the shortest name that holds a word, in any case.
func closest(clips []model.Clip, word string) (found *model.Clip) {
	for index := range clips {
		if clip := &clips[index]; strings.Contains(strings.ToLower(clip.Name), word) && (found == nil || len(clip.Name) < len(found.Name)) {
			found = clip
		}
	}
	return found
}

// measure takes the motion of the nearest body at or above a row. If there is none, or it has no velocity, it goes by the change of place.
func (g *gait) measure(shared *table.Table, row uint32, seconds float64) {
	body := row
	for body != 0 && shared.Identity[body].Flags&table.FlagBody == 0 {
		body = shared.Identity[body].Parent
	}
	carrier, shown := shared.Carrier(row), shared.ShownWorld(cmp.Or(body, row))
	place := shown.Position.Sub(shared.Frames.List[carrier].Center).Add(shared.Lag(carrier))
	moved := place.Sub(g.place)
	if !g.placed || carrier != g.carrier {
		moved = geom.Vec3{}
	}
	g.place, g.carrier, g.placed = place, carrier, true

	up := shown.Rotation.Rotate(geom.Vec3{Y: 1})
	if motion := &shared.Motion[body]; body != 0 && motion.Velocity != (geom.Vec3{}) {
		g.measured = movement{motion.Velocity, cmp.Or(motion.Up, up), motion.Flags&wire.BodyGrounded != 0}
		g.simulated = true
		return
	}
	if g.simulated {
		g.measured.velocity, g.simulated, moved = geom.Vec3{}, false, geom.Vec3{}
	}
	// Nothing that walks covers this much in a frame: it has been put somewhere else.
	if moved.Length() > 1+2*g.runSpeed*seconds {
		return
	}
	g.measured = movement{g.measured.velocity.Lerp(moved.Scale(1/seconds), seconds/(seconds+smoothing)), up, true}
}

func (g *gait) strideFor(moving movement) (next stride, speed float64) {
	rising := moving.velocity.Dot(moving.up)
	speed = moving.velocity.Sub(moving.up.Scale(rising)).Length()
	past := func(threshold float64, faster stride) bool {
		if g.stride >= faster {
			return speed > threshold*(1-stickiness)
		}
		return speed > threshold*(1+stickiness)
	}
	airborne := !moving.grounded && (g.stride >= jump || math.Abs(rising) > leapSpeed) && cmp.Or(g.clips[jump], g.clips[fall]) != nil
	switch {
	case airborne && rising > 0:
		return jump, speed
	case airborne:
		return fall, speed
	case past((g.walkSpeed+g.runSpeed)/2, run):
		return run, speed
	case past(standingShare*g.walkSpeed, walk):
		return walk, speed
	default:
		return idle, speed
	}
}

// shownBy returns the stride whose clip shows another.
func (g *gait) shownBy(wanted stride) stride {
	if g.clips[wanted] != nil {
		return wanted
	}
	return [...]stride{idle: idle, walk: run, run: walk, jump: fall, fall: jump}[wanted]
}

// pick plays the clip for a movement, unless one that a script chose is playing.
func (g *gait) pick(of *animator, moving movement) {
	var speed float64
	g.stride, speed = g.strideFor(moving)
	shown := g.shownBy(g.stride)
	next := layer{clip: g.clips[shown], speed: 1, loop: shown != jump, picked: true, fade: g.fade}
	if shown == walk || shown == run {
		natural := [...]float64{walk: g.walkSpeed, run: g.runSpeed}[shown]
		next.speed = min(max(speed/natural, slowestPace), fastestPace)
	}
	switch present := of.present(); {
	case present.clip != nil && !present.picked && !present.finished:
	case present.clip == next.clip && (present.picked || next.clip == nil):
		present.speed = next.speed
	default:
		if next.clip != nil && g.steps(next.clip) && g.steps(present.clip) {
			next.seek(present.seconds / present.clip.Seconds * next.clip.Seconds) // The same foot stays ahead.
		}
		of.start(next)
	}
}

// steps reports whether a clip is a cycle of steps.
func (g *gait) steps(clip *model.Clip) bool {
	return clip != nil && clip.Seconds > 0 && (clip == g.clips[walk] || clip == g.clips[run])
}
