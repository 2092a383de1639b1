package animation

import (
	"sort"

	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// nearlyParallel is the cosine of half a turn so small that a straight blend keeps an even pace to within 1e-6 rad.
const nearlyParallel = 0.9995

// span is a time between two keys of a channel. Outside its keys, and with steps, the share is 0.
type span struct {
	*model.Channel
	key   int
	share float64
}

func spanAt(channel *model.Channel, seconds float64) span {
	times := channel.Times
	// Times are compared as they are stored, so that a step at 0.1 s has been taken at 0.1 s.
	next := sort.Search(len(times), func(key int) bool { return times[key] > float32(seconds) })
	found := span{Channel: channel, key: max(next-1, 0)}
	if next > 0 && next < len(times) && channel.Interpolation != model.Step {
		found.share = (seconds - float64(times[next-1])) / (float64(times[next]) - float64(times[next-1]))
	}
	return found
}

func (s span) stored(element, component int) float64 {
	return float64(s.Values[element*s.Width+component])
}

func (s span) number(component int) float64 {
	switch {
	case s.Interpolation == model.Cubic:
		return s.hermite(component)
	case s.share == 0:
		return s.stored(s.key, component)
	default:
		from := s.stored(s.key, component)
		return from + (s.stored(s.key+1, component)-from)*s.share
	}
}

func (s span) hermite(component int) float64 {
	from := s.stored(3*s.key+1, component)
	if s.share == 0 {
		return from
	}
	leaving, arriving, to := s.stored(3*s.key+2, component), s.stored(3*s.key+3, component), s.stored(3*s.key+4, component)
	length := float64(s.Times[s.key+1]) - float64(s.Times[s.key])
	done, left := s.share, 1-s.share
	return from + (to-from)*done*done*(3-2*done) + length*done*left*(leaving*left-arriving*done)
}

func (s span) vector() geom.Vec3 {
	return geom.V(s.number(0), s.number(1), s.number(2))
}

func (s span) rotation() geom.Quat {
	if s.Interpolation == model.Linear && s.share != 0 {
		return slerp(span{s.Channel, s.key, 0}.rotation(), span{s.Channel, s.key + 1, 0}.rotation(), s.share)
	}
	return geom.Quat{X: s.number(0), Y: s.number(1), Z: s.number(2), W: s.number(3)}.Normalized()
}

// slerp turns the short way round, at an even pace.
func slerp(from, to geom.Quat, share float64) geom.Quat {
	cosine := from.Dot(to)
	if cosine = max(cosine, -cosine); cosine < nearlyParallel {
		angle := geom.Acos(cosine)
		ahead := geom.Sin(share * angle)
		share = ahead / (ahead + geom.Sin((1-share)*angle))
	}
	return from.Lerp(to, share)
}
