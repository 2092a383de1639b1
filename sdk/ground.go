package sdk

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

type (
	// Ray is a stretch of a line in world space, among nodes that are where [World.ShownTransform] has them.
	Ray = wire.Ray
	// Hit is where a Ray first meets a solid. The zero Hit is a miss.
	Hit = wire.Hit
	// Brick is a box of the lattice points of an [item.Field].
	Brick = wire.Brick
	// Filling is what a Brick holds.
	Filling = wire.Filling
)

// The fillings. Mixed is always a safe answer.
const (
	Mixed = wire.Mixed
	Air   = wire.Air
	Rock  = wire.Rock
)

// RayTarget is a plugin that holds solids on which others can stand things:
// terrain, or static bodies. It answers for its own, not for what others publish.
type RayTarget interface {
	// CastRays fills in the hit of each ray that has one. The hits start as misses.
	CastRays(rays []Ray, hits []Hit)
}

// FieldSource is a plugin that publishes an [item.Field]. Every [Subscriber]
// can ask it for bricks, with no entry under Uses.
type FieldSource interface {
	RayTarget
	// Survey says what a brick holds, quickly however large it is. A field that it does not know is Air.
	Survey(brick Brick) Filling
	// Sample writes the distance in metres at each of a brick's points: x changes fastest, then y, then z.
	Sample(brick Brick, distances []float32)
}

// ErrNoPlugin is the error of asking a slot that is empty, is switched off, dies of
// the question, or is not among those that the asker uses. One that is restarting is waited for.
var ErrNoPlugin = errors.New("no plugin is running there")

// CastRays asks the [RayTarget] in a slot for one hit for each ray.
func (e *Engine) CastRays(slot string, rays []Ray, hits []Hit) error {
	for len(rays) > wire.MaxRays {
		if err := e.CastRays(slot, rays[:wire.MaxRays], hits[:wire.MaxRays]); err != nil {
			return err
		}
		rays, hits = rays[wire.MaxRays:], hits[wire.MaxRays:]
	}
	wire.PutSlice(e.encoder.Begin(wire.KindCastRays), rays)
	return exchange(e, slot, hits[:len(rays)])
}

// Survey asks the [FieldSource] in a slot for one filling for each brick, of at most 65,536.
func (e *Engine) Survey(slot string, bricks []Brick, fillings []Filling) error {
	wire.PutSlice(e.encoder.Begin(wire.KindSurvey), bricks)
	return exchange(e, slot, fillings[:len(bricks)])
}

// Sample asks the [FieldSource] in a slot for the distances of a brick of at most 1,048,576 points.
func (e *Engine) Sample(slot string, brick Brick, distances []float32) error {
	wire.PutPlain(e.encoder.Begin(wire.KindSample), &brick)
	return exchange(e, slot, distances)
}

// exchange sends the request in the engine's encoder, and fills answers from a KindData of just that many.
func exchange[T any](e *Engine, slot string, answers []T) error {
	body, err := e.askForData(slot)
	if err == nil {
		err = readData(&body, answers)
	}
	if err != nil {
		return fmt.Errorf("the slot %s: %w", slot, err)
	}
	return nil
}

// askForData sends the request in the engine's encoder, and returns the body of the KindData that answers it.
func (e *Engine) askForData(slot string) (wire.Decoder, error) {
	message, err := e.child.Exchange(slot, e.encoder.Bytes())
	if errors.Is(err, control.ErrNoLink) {
		err = ErrNoPlugin
	}
	if err != nil {
		return wire.Decoder{}, err
	}
	kind, body := wire.Open(message)
	if kind != wire.KindData {
		return wire.Decoder{}, refusalIn(message)
	}
	return body, nil
}

func readData[T any](body *wire.Decoder, answers []T) error {
	if sent := wire.GetSlice(body, answers[:0:len(answers)]); len(sent) != len(answers) {
		return fmt.Errorf("it sent %d answers for %d places", len(sent), len(answers))
	}
	return body.Finish()
}

// refusalIn returns the error of an answer that is not a KindData.
func refusalIn(message []byte) error {
	if reply, err := wire.ParseReply(message); err == nil && reply.Error != "" {
		return errors.New(reply.Error)
	}
	return wire.ErrMalformed
}
