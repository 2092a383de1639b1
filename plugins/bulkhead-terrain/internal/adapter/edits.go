package adapter

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
)

const (
	maxRadius = 64
	// maxPerFrame is how many edits a frame can make, and maxWaiting how many can be waiting for their tick.
	maxPerFrame, maxWaiting = 64, 512
	// tickWork is how many lattice points a tick looks at before it leaves the
	// other edits to the next. It is a count and not a time, so that runs repeat.
	tickWork = 2 << 20
)

// edits is the edits that scripts have made, on their way to being applied and reported.
type edits struct {
	waiting []edit
	lastID  uint64
	// made counts those of one frame.
	frame   uint64
	made    int
	scripts map[sdk.Script]*ledger
}

type edit struct {
	id     uint64
	script sdk.Script
	// brush has its radius in metres, and no centre yet.
	brush terrain.Brush
	// aims has the centre in the lattice of each terrain, taken at the call, since a planet moves on before the tick.
	aims []aim
}

type aim struct {
	node   sdk.Node
	center geom.Vec3
}

func (p *Plugin) enqueue(call *sdk.Call, brush terrain.Brush) []value.Value {
	queue, account := &p.edits, p.ledgerOf(call.Script)
	if frame := p.engine.World().Frame(); frame != queue.frame {
		queue.frame, queue.made = frame, 0
	}
	queue.lastID++
	if queue.made++; queue.made > maxPerFrame || len(queue.waiting) >= maxWaiting {
		p.warnOnce(&account.warnedOfCount, "%s from %q was dropped: a frame can make %d edits, and %d can be waiting",
			call.Function, p.engine.World().Name(call.Caller), maxPerFrame, maxWaiting)
		account.add(report{id: queue.lastID})
	} else {
		brush.Radius = call.Arguments.Get("radius").Number()
		queued := edit{id: queue.lastID, script: call.Script, brush: brush}
		for each := range p.solid {
			queued.aims = append(queued.aims, aim{each.node, each.lattice().Unapply(call.Arguments.Get("center").Vector())})
		}
		queue.waiting = append(queue.waiting, queued)
	}
	return []value.Value{value.Number(float64(queue.lastID))}
}

func (p *Plugin) warnOnce(warned *bool, format string, arguments ...any) {
	if !*warned {
		*warned = true
		p.engine.Log().Warn(fmt.Sprintf(format, arguments...))
	}
}

// Fields implements sdk.FieldsPhase.
func (p *Plugin) Fields(step *sdk.FieldsStep) {
	queue, done := &p.edits, 0
	for work := 0; done < len(queue.waiting) && work < tickWork; done++ {
		work += p.apply(&queue.waiting[done])
	}
	queue.waiting = slices.Delete(queue.waiting, 0, done)
	for each := range p.solid {
		each.announceEdits()
	}
	switch {
	case len(queue.waiting) > 0:
	case len(p.grounds) > 0:
		step.Rest()
	default:
		step.RestUntilNeeded()
	}
}

// apply carries out an edit and reports it. It returns the work that it took.
func (p *Plugin) apply(queued *edit) int {
	account := p.edits.scripts[queued.script]
	if account == nil {
		account = &ledger{}
	}
	target, brush := p.target(queued)
	if target == nil {
		account.add(report{id: queued.id})
		return 0
	}
	voxel := target.announced.Voxel
	if most := min(maxRadius, terrain.MaxRadius*voxel); brush.Radius > most {
		p.warnOnce(&account.warnedOfRadius, "a terrain edit's radius of %v was cut to %v: the most is %d m or %d voxels", brush.Radius, most, maxRadius, terrain.MaxRadius)
		brush.Radius = most
	}
	brush.Radius /= voxel
	result, err := target.field.Edit(brush)
	if err != nil {
		p.warnOnce(&account.warnedOfRoom, "an edit of %q was dropped: %v", p.engine.World().Name(target.node), err)
	}
	target.edited(&result)
	account.add(measure(queued.id, &result, voxel))
	return result.Work
}

// target returns the terrain that is nearest to an edit, if any is within its reach, and the brush placed on it.
func (p *Plugin) target(queued *edit) (nearest *ground, brush terrain.Brush) {
	brush = queued.brush
	var least float64
	for _, aimed := range queued.aims {
		each := p.find(aimed.node)
		if each == nil || each.announced.Voxel == 0 || brush.Radius == 0 {
			continue
		}
		reach := min(brush.Radius, maxRadius) + 2*terrain.Band*each.announced.Voxel
		if distance := each.nearness(aimed.center, reach); distance <= reach && (nearest == nil || distance < least) {
			nearest, least, brush.Center = each, distance, aimed.center
		}
	}
	return nearest, brush
}
