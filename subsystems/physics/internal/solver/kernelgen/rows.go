//go:build generate

package main

import (
	"fmt"
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
)

// A quad is a layout.Quad from each of eight rows.
type quad [4]value

func (q quad) vector() vector { return vector{q[0], q[1], q[2]} }

func (v vector) with(fourth value) quad { return quad{v[0], v[1], v[2], fourth} }

// transpose turns four registers that each hold the quads of lanes n and n+4
// into four that each hold one component of every lane, and back again.
func transpose(in quad) quad {
	low01 := operate("", build.VUNPCKLPS, in[0], in[1])
	low23 := operate("", build.VUNPCKLPS, in[2], in[3])
	high01 := operate("", build.VUNPCKHPS, in[0], in[1])
	high23 := operate("", build.VUNPCKHPS, in[2], in[3])
	lowPairs := withImmediate(build.VSHUFPS, 0x44)
	highPairs := withImmediate(build.VSHUFPS, 0xee)
	return quad{
		operate("", lowPairs, low01, low23),
		operate("", highPairs, low01, low23),
		operate("", lowPairs, high01, high23),
		operate("", highPairs, high01, high23),
	}
}

func rowSource(field, rows place) string {
	return fmt.Sprintf("tables.%s[%s]%s", field.record, rows.lane(), field.path)
}

// gather reads one field from the row that each lane names.
func (p *program) gather(rows *layout.Rows, field *layout.Quad) quad {
	at, numbers := p.places[field], p.places[rows]
	var pairs quad
	for lane := range pairs {
		pairs[lane] = p.append(instruction{emit: func(out *assembler, _ []operand.Op, result reg.VecPhysical) {
			build.VMOVUPS(out.address(at, numbers, lane), result.AsX())
			build.VINSERTF128(operand.U8(1), out.address(at, numbers, lane+4), result, result)
		}})
	}
	components := transpose(pairs)
	for index, component := range components {
		component.source = fmt.Sprintf("%s[%d]", rowSource(at, numbers), index)
		component.sourceInputs = nil
	}
	return components
}

// scatter writes one field of the row that each lane names, except in lanes
// where guard, a field of the bundle, is zero. So rows that lanes or threads
// share, such as a static body's, are only ever read.
func (p *program) scatter(rows *layout.Rows, field *layout.Quad, guard any, stored quad) {
	at, numbers, flags := p.places[field], p.places[rows], p.places[guard]
	p.append(instruction{
		effect: true, sourceInputs: stored[:],
		source: fmt.Sprintf("if %s != 0 {\n%s = layout.Quad{%%s, %%s, %%s, %%s}\n}", flags.lane(), rowSource(at, numbers)),
	})
	for low, pair := range transpose(stored) {
		p.append(instruction{effect: true, inputs: []value{pair}, emit: func(out *assembler, inputs []operand.Op, _ reg.VecPhysical) {
			lower, upper := out.address(at, numbers, low), out.address(at, numbers, low+4)
			out.unlessZero(flags.memory().Offset(4*low), func() { build.VMOVUPS(inputs[0].(reg.VecPhysical).AsX(), lower) })
			out.unlessZero(flags.memory().Offset(4*(low+4)), func() { build.VEXTRACTF128(operand.U8(1), inputs[0], upper) })
		}})
	}
}

// address returns where a lane's field lies. The addresses of the eight rows
// stay in registers until other rows are asked for.
func (a *assembler) address(field, rows place, lane int) operand.Mem {
	registers := [layout.Width]reg.GPPhysical{reg.RAX, reg.RBX, reg.RCX, reg.RDX, reg.R8, reg.R9, reg.R10, reg.R11}
	if wanted := field.record + rows.path; a.addressed != wanted {
		a.addressed = wanted
		table, _ := reflect.TypeFor[layout.Tables]().FieldByName(field.record)
		build.MOVQ(operand.Mem{Base: tablesRegister, Disp: int(table.Offset)}, scratchRegister)
		for index, register := range registers {
			build.MOVL(rows.memory().Offset(4*index), register.As32())
			build.IMUL3Q(operand.U32(field.stride), register, register)
			build.ADDQ(scratchRegister, register)
		}
	}
	return operand.Mem{Base: registers[lane], Disp: field.offset}
}

func (a *assembler) unlessZero(flag operand.Mem, emit func()) {
	a.labels++
	skip := fmt.Sprintf("skip%d", a.labels)
	build.CMPL(flag, operand.U8(0))
	build.JE(operand.LabelRef(skip))
	emit()
	build.Label(skip)
}
