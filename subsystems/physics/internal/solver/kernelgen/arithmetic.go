//go:build generate

package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
)

// Only operations that IEEE 754 rounds exactly are offered: no fused
// multiply-add, and no estimated reciprocals, which differ between CPUs.

// operate appends an operation. Go's assembler lists operands last to first.
func operate(source string, opcode func(...operand.Op), inputs ...value) value {
	reversed := slices.Clone(inputs)
	slices.Reverse(reversed)
	return inputs[0].program.append(instruction{
		source: source, sourceInputs: inputs, inputs: reversed, firstInPlace: len(inputs) <= 2,
		emit: func(_ *assembler, operands []operand.Op, result reg.VecPhysical) {
			opcode(append(operands, result)...)
		},
	})
}

func withImmediate(opcode func(...operand.Op), immediate uint8) func(...operand.Op) {
	return func(operands ...operand.Op) { opcode(append([]operand.Op{operand.U8(immediate)}, operands...)...) }
}

func (i *instruction) add(other value) value { return operate("%s + %s", build.VADDPS, i, other) }
func (i *instruction) sub(other value) value { return operate("%s - %s", build.VSUBPS, i, other) }
func (i *instruction) div(other value) value { return operate("%s / %s", build.VDIVPS, i, other) }
func (i *instruction) neg() value            { return i.program.constant(0).sub(i) }
func (i *instruction) sqrt() value           { return operate("sqrt(%s)", build.VSQRTPS, i) }

// mul converts its result, which forbids the Go compiler to fuse it with a sum.
func (i *instruction) mul(other value) value {
	return operate("float32(%s * %s)", build.VMULPS, i, other)
}

func (i *instruction) atLeast(other value) value {
	return operate("pick(%[1]s > %[2]s, %[1]s, %[2]s)", build.VMAXPS, i, other)
}

func (i *instruction) atMost(other value) value {
	return operate("pick(%[1]s < %[2]s, %[1]s, %[2]s)", build.VMINPS, i, other)
}

func (i *instruction) above(other value) value {
	const greaterThanOrdered = 0x1e
	return operate("%s > %s", withImmediate(build.VCMPPS, greaterThanOrdered), i, other)
}

// pick chooses between two values by a flag that came from above.
func (i *instruction) pick(yes, no value) value {
	blend := func(operands ...operand.Op) { build.VBLENDVPS(operands[0], operands[1], operands[2], operands[3]) }
	return operate("pick(%[3]s, %[2]s, %[1]s)", blend, no, yes, i)
}

// reciprocal returns 1/i, or zero where i is not safely above zero.
func (i *instruction) reciprocal() value {
	p := i.program
	return i.above(p.constant(1e-36)).pick(p.constant(1).div(i), p.constant(0))
}

type vector [3]value

func (v vector) add(other vector) vector {
	return vector{v[0].add(other[0]), v[1].add(other[1]), v[2].add(other[2])}
}

func (v vector) sub(other vector) vector {
	return vector{v[0].sub(other[0]), v[1].sub(other[1]), v[2].sub(other[2])}
}

func (v vector) scale(factor value) vector {
	return vector{factor.mul(v[0]), factor.mul(v[1]), factor.mul(v[2])}
}

// addScaled and subScaled finish each component before the next, which keeps
// fewer registers busy than a scale and then a sum.
func (v vector) addScaled(other vector, factor value) vector {
	return vector{v[0].add(factor.mul(other[0])), v[1].add(factor.mul(other[1])), v[2].add(factor.mul(other[2]))}
}

func (v vector) subScaled(other vector, factor value) vector {
	return vector{v[0].sub(factor.mul(other[0])), v[1].sub(factor.mul(other[1])), v[2].sub(factor.mul(other[2]))}
}

func (v vector) dot(other vector) value {
	return v[0].mul(other[0]).add(v[1].mul(other[1])).add(v[2].mul(other[2]))
}

func (v vector) cross(other vector) vector {
	return vector{
		v[1].mul(other[2]).sub(v[2].mul(other[1])),
		v[2].mul(other[0]).sub(v[0].mul(other[2])),
		v[0].mul(other[1]).sub(v[1].mul(other[0])),
	}
}

// perpendicular returns a unit vector at right angles to the unit vector v.
func (v vector) perpendicular() vector {
	p := v[0].program
	zero := p.constant(0)
	alongX := v[0].mul(v[0]).above(p.constant(0.5))
	across := vector{alongX.pick(v[1], zero), alongX.pick(v[0].neg(), v[2]), alongX.pick(zero, v[1].neg())}
	return across.scale(across.dot(across).sqrt().reciprocal())
}

// A matrix is three rows.
type matrix [3]vector

func (m matrix) apply(v vector) vector {
	return vector{m[0].dot(v), m[1].dot(v), m[2].dot(v)}
}

func (p *program) loadVector(field *layout.Vector) vector {
	return vector{p.load(&field[0]), p.load(&field[1]), p.load(&field[2])}
}

func (p *program) storeVector(field *layout.Vector, stored vector) {
	for axis, component := range stored {
		p.store(&field[axis], component)
	}
}
