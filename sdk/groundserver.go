package sdk

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// groundBuffers is kept between requests for ground, so that they allocate nothing.
type groundBuffers struct {
	rays      []Ray
	hits      []Hit
	bricks    []Brick
	fillings  []Filling
	distances []float32
	regions   []Region
	census    Census
	staticBuffers
}

var errNoFields = errors.New("its plugin is not a source of fields")

// answerGround returns the KindData that answers a client's request, or a refusal.
func (s *server) answerGround(kind wire.Kind, body *wire.Decoder) []byte {
	var err error
	switch kind {
	case wire.KindCastRays:
		err = s.castRays(body)
	case wire.KindSurvey:
		err = s.survey(body)
	case wire.KindSample:
		err = s.sample(body)
	case wire.KindCensus:
		err = s.takeCensus(body)
	case wire.KindStatics:
		err = s.listStatics(body)
	case wire.KindFootprints:
		err = s.listFootprints(body)
	default:
		err = fmt.Errorf("its plugin's SDK does not know message %d", kind)
	}
	if err != nil {
		return wire.NewReply(nil, err).Encode(&s.encoder)
	}
	return s.encoder.Bytes()
}

func (s *server) castRays(body *wire.Decoder) error {
	target, answers := s.plugin.(RayTarget)
	if !answers {
		return errors.New("its plugin is not a target for rays")
	}
	buffers := &s.ground
	buffers.rays = wire.GetSlice(body, buffers.rays)
	if body.Finish() != nil || len(buffers.rays) > wire.MaxRays {
		return wire.ErrMalformed
	}
	for index := range buffers.rays {
		if !buffers.rays[index].Sane() {
			return fmt.Errorf("ray %d needs a finite origin, a direction of length 1 and a reach that is not negative", index)
		}
	}
	s.catchUp()
	buffers.hits = zeroed(buffers.hits, len(buffers.rays))
	target.CastRays(buffers.rays, buffers.hits)
	wire.PutSlice(s.encoder.Begin(wire.KindData), buffers.hits)
	return nil
}

func (s *server) survey(body *wire.Decoder) error {
	source, answers := s.plugin.(FieldSource)
	if !answers {
		return errNoFields
	}
	buffers := &s.ground
	buffers.bricks = wire.GetSlice(body, buffers.bricks)
	if body.Finish() != nil || len(buffers.bricks) > wire.MaxBricks {
		return fmt.Errorf("a survey takes at most %d bricks", wire.MaxBricks)
	}
	s.catchUp()
	buffers.fillings = buffers.fillings[:0]
	for _, brick := range buffers.bricks {
		if !brick.Sane() {
			return fmt.Errorf("the brick of %v from %v is empty or off the lattice", brick.Size, brick.Low)
		}
		buffers.fillings = append(buffers.fillings, source.Survey(brick))
	}
	wire.PutSlice(s.encoder.Begin(wire.KindData), buffers.fillings)
	return nil
}

func (s *server) sample(body *wire.Decoder) error {
	source, answers := s.plugin.(FieldSource)
	if !answers {
		return errNoFields
	}
	var brick Brick
	wire.GetPlain(body, &brick)
	if body.Finish() != nil || !brick.Sane() || brick.Points() > wire.MaxSamples {
		return fmt.Errorf("the brick of %v from %v is empty, off the lattice or has over %d points", brick.Size, brick.Low, wire.MaxSamples)
	}
	s.catchUp()
	s.ground.distances = zeroed(s.ground.distances, brick.Points())
	source.Sample(brick, s.ground.distances)
	wire.PutSlice(s.encoder.Begin(wire.KindData), s.ground.distances)
	return nil
}

func zeroed[T any](reuse []T, count int) []T {
	items := slices.Grow(reuse[:0], count)[:count]
	clear(items)
	return items
}
