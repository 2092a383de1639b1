package adapter

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

var _ sdk.Checkpointer = (*Plugin)(nil)

// CheckpointFormat implements sdk.Checkpointer.
func (p *Plugin) CheckpointFormat() sdk.Format {
	return sdk.Format{Name: "bulkhead-navigation", Version: 1}
}

func keyOf(node sdk.Node) string {
	return fmt.Sprintf("order %d.%d", node.Index, node.Generation)
}

// Checkpoint implements sdk.Checkpointer. Paths are not kept: a new process finds them again.
func (p *Plugin) Checkpoint(changes *sdk.Changes) {
	for _, node := range slices.Compact(p.orders.changed) {
		kept := p.orders.byNode[node]
		if kept == nil {
			changes.Delete(keyOf(node))
			continue
		}
		// Append refuses only a type of no fixed size.
		data, _ := binary.Append(nil, binary.LittleEndian, &kept.terms)
		data, _ = binary.Append(data, binary.LittleEndian, kept.points)
		changes.Put(keyOf(node), data)
	}
	p.orders.changed = p.orders.changed[:0]
}

// Restore implements sdk.Checkpointer.
func (p *Plugin) Restore(records []sdk.Record) error {
	for _, record := range records {
		var kept order
		used, err := binary.Decode(record.Data, binary.LittleEndian, &kept.terms)
		if err == nil {
			kept.points = make([]geom.Vec3, (len(record.Data)-used)/binary.Size(geom.Vec3{}))
			_, err = binary.Decode(record.Data[used:], binary.LittleEndian, kept.points)
		}
		if err != nil || record.Key != keyOf(kept.Node) || !kept.sound() {
			return fmt.Errorf("the record %q is damaged", record.Key)
		}
		*p.orders.of(kept.Node) = kept
	}
	return nil
}

func (o *order) sound() bool {
	size := o.Given
	for index, number := range []float64{size.Radius, size.Height, size.Step, size.Slope} {
		if accepted := sizeFields()[index].Type.Range; number != -1 && !(number >= accepted.Min && number <= accepted.Max) {
			return false
		}
	}
	return o.Speed > 0 && o.Speed <= maxSpeed && geom.Sane(o.StopDistance) && geom.Sane(o.Lift) &&
		(o.Done || int(o.Next) < len(o.points)) && !slices.ContainsFunc(o.points, func(point geom.Vec3) bool { return !point.Sane() })
}
