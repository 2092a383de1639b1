package model

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// componentType is glTF's code for a kind of number.
type componentType int

const (
	signedByte    componentType = 5120
	unsignedByte  componentType = 5121
	signedShort   componentType = 5122
	unsignedShort componentType = 5123
	unsignedInt   componentType = 5125
	float         componentType = 5126

	// maxStride is glTF's own limit, in bytes.
	maxStride = 252
)

// size is in bytes, and 0 for a code that glTF does not have.
func (c componentType) size() int {
	switch c {
	case signedByte, unsignedByte:
		return 1
	case signedShort, unsignedShort:
		return 2
	case unsignedInt, float:
		return 4
	}
	return 0
}

func (c componentType) isIndex() bool {
	return c == unsignedByte || c == unsignedShort || c == unsignedInt
}

// accessor is an array whose every element is known to lie inside its data.
type accessor struct {
	data      []byte
	component componentType
	// width is the components in an element, and stride the bytes from one element to the next.
	count, width, stride int
	normalized           bool
}

// number returns one component of an element.
func (a *accessor) number(element, component int) float64 {
	at := a.data[element*a.stride+component*a.component.size():]
	var raw, largest float64
	switch a.component {
	case signedByte:
		raw, largest = float64(int8(at[0])), math.MaxInt8
	case unsignedByte:
		raw, largest = float64(at[0]), math.MaxUint8
	case signedShort:
		raw, largest = float64(int16(binary.LittleEndian.Uint16(at))), math.MaxInt16
	case unsignedShort:
		raw, largest = float64(binary.LittleEndian.Uint16(at)), math.MaxUint16
	case unsignedInt:
		return float64(binary.LittleEndian.Uint32(at))
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(at)))
	}
	if a.normalized {
		return max(raw/largest, -1)
	}
	return raw
}

func (a *accessor) vector(element int) geom.Vec3 {
	return geom.V(a.number(element, 0), a.number(element, 1), a.number(element, 2))
}

// accessor returns the accessor at an index, which must be of one of the types.
func (d *decoder) accessor(index int, types ...gltf.AccessorType) (*accessor, error) {
	found, err := fetch(&d.accessors, "accessor", d.document.Accessors, index, d.readAccessor)
	if err != nil {
		return nil, err
	}
	if actual := d.document.Accessors[index].Type; !slices.Contains(types, actual) {
		return nil, fmt.Errorf("accessor %d is a %s, and must be a %s", index, actual, types[0])
	}
	return found, nil
}

func (d *decoder) readAccessor(entry *accessorEntry) (*accessor, error) {
	read := &accessor{component: entry.ComponentType, count: entry.Count, width: entry.Type.Components(), normalized: entry.Normalized}
	if read.component.size() == 0 {
		return nil, fmt.Errorf("its componentType is %d; glTF has 5120 to 5123, 5125 and 5126", read.component)
	}
	if read.count < 0 || read.count > 3*maxTriangles {
		return nil, fmt.Errorf("its count is %d; the limit is from 0 to %d", read.count, 3*maxTriangles)
	}
	if entry.BufferView != nil {
		if err := d.bind(read, *entry.BufferView, entry.ByteOffset); err != nil {
			return nil, err
		}
	} else {
		// Every element is the same zeros.
		read.data = make([]byte, read.elementSize())
	}
	if entry.Sparse != nil {
		if err := d.applySparse(read, entry.Sparse); err != nil {
			return nil, fmt.Errorf("its sparse data: %w", err)
		}
	}
	return read, nil
}

func (a *accessor) elementSize() int {
	return a.width * a.component.size()
}

// bind lays an accessor over a buffer view, from an offset in bytes.
func (d *decoder) bind(array *accessor, view, offset int) error {
	data, stride, err := d.bufferView(view)
	if err != nil {
		return err
	}
	size := array.elementSize()
	if stride == 0 {
		stride = size
	}
	if stride < size || stride > maxStride {
		return fmt.Errorf("buffer view %d has a byteStride of %d; it must be from %d to %d", view, stride, size, maxStride)
	}
	if offset < 0 || offset > len(data) || array.count > 0 && (array.count-1)*stride+size > len(data)-offset {
		return fmt.Errorf("%d elements from byte %d do not fit in the %d bytes of buffer view %d", array.count, offset, len(data), view)
	}
	array.data = data[offset:]
	array.stride = stride
	return nil
}

// applySparse gives an accessor a copy of its data in which the listed elements are replaced.
func (d *decoder) applySparse(array *accessor, sparse *gltf.Sparse) error {
	if sparse.Count < 0 || sparse.Count > array.count {
		return fmt.Errorf("it replaces %d elements of %d", sparse.Count, array.count)
	}
	kinds := map[gltf.ComponentType]componentType{gltf.ComponentUbyte: unsignedByte, gltf.ComponentUshort: unsignedShort, gltf.ComponentUint: unsignedInt}
	places := accessor{component: kinds[sparse.Indices.ComponentType], count: sparse.Count, width: 1}
	values := accessor{component: array.component, count: sparse.Count, width: array.width}
	if !places.component.isIndex() {
		return errors.New("its indices must be unsigned integers")
	}
	size := array.elementSize()
	if err := d.bind(&places, sparse.Indices.BufferView, sparse.Indices.ByteOffset); err != nil {
		return err
	}
	if err := d.bind(&values, sparse.Values.BufferView, sparse.Values.ByteOffset); err != nil {
		return err
	}
	if err := d.bytes.spend(array.count * size); err != nil {
		return err
	}
	dense := make([]byte, array.count*size)
	for element := range array.count {
		copy(dense[element*size:][:size], array.data[element*array.stride:])
	}
	for change := range sparse.Count {
		element := int(places.number(change, 0))
		if element >= array.count {
			return fmt.Errorf("it replaces element %d of %d", element, array.count)
		}
		copy(dense[element*size:][:size], values.data[change*values.stride:])
	}
	array.data = dense
	array.stride = size
	return nil
}
