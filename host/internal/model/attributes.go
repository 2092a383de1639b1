package model

import (
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// attributes are the arrays of a primitive's vertices, all of one length. Any but position may be nil.
type attributes struct {
	position, normal, color, uv, secondUV, joints, weights *accessor
	material                                               *dressing
}

func (d *decoder) readAttributes(named gltf.PrimitiveAttributes, finish *dressing) (*attributes, error) {
	read := &attributes{material: finish}
	for _, column := range []struct {
		name  string
		into  **accessor
		types []gltf.AccessorType
	}{
		{gltf.POSITION, &read.position, []gltf.AccessorType{gltf.AccessorVec3}},
		{gltf.NORMAL, &read.normal, []gltf.AccessorType{gltf.AccessorVec3}},
		{gltf.COLOR_0, &read.color, []gltf.AccessorType{gltf.AccessorVec4, gltf.AccessorVec3}},
		{finish.mappings[0].attribute, &read.uv, []gltf.AccessorType{gltf.AccessorVec2}},
		{finish.mappings[1].attribute, &read.secondUV, []gltf.AccessorType{gltf.AccessorVec2}},
		{gltf.JOINTS_0, &read.joints, []gltf.AccessorType{gltf.AccessorVec4}},
		{gltf.WEIGHTS_0, &read.weights, []gltf.AccessorType{gltf.AccessorVec4}},
	} {
		index, found := named[column.name]
		if !found {
			continue
		}
		array, err := d.accessor(index, column.types...)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", column.name, err)
		}
		if *column.into = array; array.count != read.position.count {
			return nil, fmt.Errorf("%s has %d elements and POSITION has %d; they must be equal", column.name, array.count, read.position.count)
		}
	}
	return read, nil
}

// vertex leaves the normal zero if the file has none, or one with no direction.
func (a *attributes) vertex(element int) view.Vertex {
	vertex := view.Vertex{Position: narrow(a.position.vector(element)), Color: [4]float32{1, 1, 1, 1}}
	if a.normal != nil {
		vertex.Normal = narrow(direction(a.normal.vector(element)))
	}
	if a.color != nil {
		for channel := range a.color.width {
			vertex.Color[channel] = share(a.color.number(element, channel))
		}
	}
	if a.uv != nil {
		vertex.UV = a.material.mappings[0].apply(a.uv.number(element, 0), a.uv.number(element, 1))
	}
	if a.secondUV != nil {
		vertex.SecondUV = a.material.mappings[1].apply(a.secondUV.number(element, 0), a.secondUV.number(element, 1))
	}
	return vertex
}

func (a *attributes) influences(elements []uint32) []Influence {
	if a.joints == nil || a.weights == nil {
		return nil
	}
	influences := make([]Influence, len(elements))
	for place, element := range elements {
		for slot := range influences[place].Joints {
			influences[place].Joints[slot] = uint16(a.joints.number(int(element), slot))
			influences[place].Weights[slot] = share(a.weights.number(int(element), slot))
		}
	}
	return influences
}

// share brings a number to between 0 and 1. NaN counts as 0.
func share(number float64) float32 {
	if number > 0 {
		return float32(min(number, 1))
	}
	return 0
}
