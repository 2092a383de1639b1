package animation

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// maxLayers is how many clips can be fading at once. Past it the oldest is cut off.
	maxLayers = 8
	// slack keeps the rounding of summed frame lengths from putting a clip's end off by a frame, in seconds.
	slack = 1e-6
	// mostListed is how many names a refusal lists.
	mostListed = 40
)

// animator is what one node's model is playing.
type animator struct {
	node  world.Node
	path  string
	entry *model.Entry
	model *model.Model
	// layers has the oldest first. Each is blended over all before it, and the last is the present clip.
	layers []layer
	paused bool
	// morphs holds the weights that a script has set.
	morphs map[string]float64
	// gait is nil unless clips are picked from movement.
	gait *gait
	// asked is the Animator component that was last acted on.
	asked value.Value
	// revision rises whenever the pose may have changed.
	revision uint64
	stance   view.Stance
}

// layer is one playing of a clip, or with none the rest pose.
type layer struct {
	clip           *model.Clip
	seconds, speed float64
	loop, finished bool
	// picked says that movement chose it, and so may replace it.
	picked bool
	// share rises from 0 to 1 over fade seconds.
	share, fade float64
}

// present returns the last layer, or a stand-in if there is none.
func (a *animator) present() *layer {
	if len(a.layers) == 0 {
		return &layer{}
	}
	return &a.layers[len(a.layers)-1]
}

func (a *animator) atRest() bool {
	return len(a.morphs) == 0 && len(a.layers) <= 1 && a.present().clip == nil
}

// start fades to a layer. The first that a node plays has nothing to fade from.
func (a *animator) start(next layer) {
	if next.fade == 0 || len(a.layers) == 0 {
		a.layers, next.share = a.layers[:0], 1
	}
	if len(a.layers) == maxLayers {
		a.layers = slices.Delete(a.layers, 0, 1)
	}
	a.layers = append(a.layers, next)
	a.revision++
}

// play starts a clip, unless it is the one playing. from is nil, or where it starts.
func (a *animator) play(next layer, from value.Value) {
	a.paused = false
	if present := a.present(); present.clip == next.clip && !present.finished && from.IsNil() {
		present.loop, present.speed, present.picked = next.loop, next.speed, false
		return
	}
	if next.speed < 0 {
		next.seconds = next.clip.Seconds
	}
	if !from.IsNil() {
		next.seek(from.Number())
	}
	a.start(next)
}

func (l *layer) seek(seconds float64) {
	length := l.clip.Seconds
	if l.loop && length > 0 {
		l.seconds = seconds - length*math.Floor(seconds/length)
	} else {
		l.seconds = min(max(seconds, 0), length)
	}
}

// advance reports whether the clip has just reached its end.
func (l *layer) advance(seconds float64) bool {
	if l.share < 1 {
		l.share = min(l.share+seconds/l.fade, 1)
	}
	if l.clip == nil || l.finished {
		return false
	}
	l.seek(l.seconds + seconds*l.speed)
	switch {
	case l.loop:
	case l.speed > 0 && l.seconds >= l.clip.Seconds-slack:
		l.seconds, l.finished = l.clip.Seconds, true
	case l.speed < 0 && l.seconds <= slack:
		l.seconds, l.finished = 0, true
	}
	return l.finished
}

// advance reports whether the present clip has just reached its end. One that is fading out ends unheard.
func (a *animator) advance(seconds float64) (finished bool) {
	covered := 0
	for index := range a.layers {
		if finished = a.layers[index].advance(seconds); a.layers[index].share == 1 {
			covered = index
		}
	}
	a.layers = slices.Delete(a.layers, 0, covered)
	a.revision++
	return finished
}

// adopt takes a new version of the model, in which clips go on by name.
func (a *animator) adopt(saved *model.Model) {
	a.model, a.stance.Rest, a.stance.Reach = saved, &saved.Rest, saved.Rig.Reach
	for index := range a.layers {
		if each := &a.layers[index]; each.clip != nil {
			each.clip = a.findClip(each.clip.Name)
		}
	}
	if a.gait != nil {
		_ = a.gait.choose(a) // A clip that has gone is no longer picked.
	}
	a.revision++
}

func (a *animator) findClip(name string) *model.Clip {
	for index := range a.model.Rig.Clips {
		if clip := &a.model.Rig.Clips[index]; clip.Name == name {
			return clip
		}
	}
	return nil
}

func (a *animator) clip(name string) (*model.Clip, error) {
	if found := a.findClip(name); found != nil {
		return found, nil
	}
	return nil, a.lacks("clip", name, clipNames(a.model))
}

func (a *animator) findBone(name string) (int, error) {
	for index := range a.model.Nodes {
		if a.model.Nodes[index].Name == name && name != "" {
			return index, nil
		}
	}
	return 0, a.lacks("bone", name, boneNames(a.model))
}

func (a *animator) lacks(kind, name string, names []string) error {
	listed := strings.Join(names[:min(len(names), mostListed)], ", ")
	if len(names) == 0 {
		listed = "none"
	} else if len(names) > mostListed {
		listed += fmt.Sprintf(" and %d more", len(names)-mostListed)
	}
	return fmt.Errorf("%s has no %s %s%s; it has %s", a.path, kind, value.String(name), decl.DidYouMean(name, names), listed)
}

func clipNames(of *model.Model) []string {
	return namesOf(of.Rig.Clips, func(clip *model.Clip) string { return clip.Name })
}

func boneNames(of *model.Model) []string {
	return namesOf(of.Nodes, func(node *model.Node) string { return node.Name })
}

func morphNames(of *model.Model) []string {
	return namesOf(of.Rig.Morphs, func(morph *model.Morph) string { return morph.Name })
}

// namesOf lists each name once, and leaves out the empty one.
func namesOf[Thing any](things []Thing, nameOf func(*Thing) string) (names []string) {
	listed := map[string]bool{"": true}
	for index := range things {
		if name := nameOf(&things[index]); !listed[name] {
			listed[name] = true
			names = append(names, name)
		}
	}
	return names
}
