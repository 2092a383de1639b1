package sdk

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

type (
	// Region is a box in which bodies are sought. It rides a node, as an item does.
	Region = wire.Region
	// Census is the dynamic bodies of some regions, and their solids.
	Census = wire.Census
	// Dynamic is a dynamic body as the next tick will find it.
	Dynamic = wire.Dynamic
	// Solid is one convex piece of a Dynamic.
	Solid = wire.Solid
	// Triangle is one of a hull's.
	Triangle = wire.Triangle
	// Span is a stretch of one of a Census's lists.
	Span = wire.Span
)

// The kinds of [Solid].
const (
	SolidBox     = wire.SolidBox
	SolidSphere  = wire.SolidSphere
	SolidCapsule = wire.SolidCapsule
	SolidHull    = wire.SolidHull
)

// BodyHeld marks a [Dynamic] that touches another body or has a joint.
const BodyHeld = wire.BodyHeld

// BodySource is a [SolvePhase] that tells other plugins of its bodies, so that a
// force can depend on their shapes.
//
// A sleeper is to wake when it is pushed otherwise than when it fell asleep, and
// to sleep on when it is not pushed at all.
type BodySource interface {
	// Census adds each dynamic body that may reach into any of the regions, once, and
	// with no triggers among its solids. A sleeper that a call has pushed counts as awake.
	Census(regions []Region, census *Census)
}

// Census asks the [BodySource] in a slot for the bodies in some regions. After an error the census is empty.
func (e *Engine) Census(slot string, regions []Region, census *Census) error {
	wire.PutSlice(e.encoder.Begin(wire.KindCensus), regions)
	body, err := e.askForData(slot)
	if err == nil {
		err = census.Decode(&body)
	}
	if err != nil {
		census.Clear()
		return fmt.Errorf("the slot %s: %w", slot, err)
	}
	return nil
}

func (s *server) takeCensus(body *wire.Decoder) error {
	source, answers := s.plugin.(BodySource)
	if !answers {
		return errors.New("its plugin is not a source of bodies")
	}
	buffers := &s.ground
	buffers.regions = wire.GetSlice(body, buffers.regions)
	if err := body.Finish(); err != nil {
		return err
	}
	for index, region := range buffers.regions {
		if !region.Box.Min.Sane() || !region.Box.Max.Sane() {
			return fmt.Errorf("region %d holds a number that is not finite", index)
		}
	}
	s.catchUp()
	buffers.census.Clear()
	source.Census(buffers.regions, &buffers.census)
	buffers.census.Encode(&s.encoder)
	return nil
}
