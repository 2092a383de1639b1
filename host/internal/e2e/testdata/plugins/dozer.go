package main

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// dozer counts the ticks that it is woken for.
type dozer struct {
	base
	ticks float64
}

func (*dozer) Declare() decl.Manifest {
	ticks := []decl.Field{{Name: "ticks", Type: decl.Number()}}
	return decl.Manifest{Name: "dozer", Watches: []string{"RigidBody"}, Functions: []decl.Function{
		{Name: "dozer.peek", Results: ticks, ReadOnly: true},
		{Name: "dozer.poke", Results: ticks},
	}}
}

func (d *dozer) Answer(*sdk.Call) ([]value.Value, error) {
	return []value.Value{value.Number(d.ticks)}, nil
}

func (d *dozer) Fields(step *sdk.FieldsStep) {
	d.ticks++
	step.RestUntilCalled()
}
