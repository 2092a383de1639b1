//go:build generate

package main

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
)

// An instruction is one step of a kernel, in both of its forms. Either form
// may be absent: Go has no need of shuffles, nor assembly of a separate load.
type instruction struct {
	program *program
	effect  bool // it writes memory and gives no value

	source       string // Go, with a %s for each of sourceInputs
	sourceInputs []*instruction

	emit         func(out *assembler, inputs []operand.Op, result reg.VecPhysical)
	inputs       []*instruction
	firstInPlace bool         // the first input may be a memory operand
	home         *operand.Mem // where the value can be read, if it is in memory
	overwrites   *operand.Mem
}

// A value is the result of an instruction: one float32, or one flag, a lane.
type value = *instruction

// A program is a kernel being described. Kernels name memory by pointing into
// its specimen records, so the compiler checks every field name.
type program struct {
	bundle  layout.Bundle
	tables  layout.Tables
	state   layout.State
	mass    layout.Mass
	contact layout.Contact

	places       map[any]place // by pointer into a specimen
	constants    constantPool
	instructions []*instruction
}

// A place is a field of a record.
type place struct {
	record string // the Go name of the record, or of the table that it is a row of
	path   string
	offset int
	stride int // the record's size
}

type constantPool map[float32]operand.Mem

func newProgram(constants constantPool) *program {
	p := &program{places: map[any]place{}, constants: constants}
	specimens := map[string]any{
		"bundle": &p.bundle, "tables": &p.tables, "States": &p.state, "Masses": &p.mass, "Contacts": &p.contact,
	}
	for name, specimen := range specimens {
		record := reflect.ValueOf(specimen).Elem()
		p.survey(record, place{record: name, stride: int(record.Type().Size())})
	}
	return p
}

// survey records the place of everything inside part.
func (p *program) survey(part reflect.Value, at place) {
	p.places[part.Addr().Interface()] = at
	descend := func(inner reflect.Value, step string) {
		offset := at.offset + int(inner.UnsafeAddr()-part.UnsafeAddr())
		p.survey(inner, place{at.record, at.path + step, offset, at.stride})
	}
	if part.Kind() == reflect.Struct {
		for index := range part.NumField() {
			descend(part.Field(index), "."+part.Type().Field(index).Name)
		}
	}
	if part.Kind() == reflect.Array {
		for index := range part.Len() {
			descend(part.Index(index), fmt.Sprintf("[%d]", index))
		}
	}
}

// memory returns the address of a field of the bundle or of the tables.
func (at place) memory() *operand.Mem {
	if at.record == "tables" {
		return &operand.Mem{Base: tablesRegister, Disp: at.offset}
	}
	return &operand.Mem{Base: bundleRegister, Disp: at.offset}
}

func (at place) lane() string {
	return at.record + at.path + "[lane]"
}

func (p *program) append(next instruction) value {
	next.program = p
	p.instructions = append(p.instructions, &next)
	return &next
}

func (p *program) constant(number float32) value {
	home, known := p.constants[number]
	if !known {
		home = build.GLOBL(fmt.Sprintf("constant%d", len(p.constants)), build.RODATA|build.NOPTR)
		for lane := range layout.Width {
			build.DATA(4*lane, operand.F32(number))
		}
		p.constants[number] = home
	}
	return p.append(instruction{source: fmt.Sprintf("float32(%v)", number), home: &home})
}

func (p *program) load(field *layout.Lanes) value {
	at := p.places[field]
	return p.append(instruction{source: at.lane(), home: at.memory()})
}

func (p *program) store(field *layout.Lanes, stored value) {
	at := p.places[field]
	p.append(instruction{
		effect: true, source: at.lane() + " = %s", sourceInputs: []value{stored},
		inputs: []value{stored}, overwrites: at.memory(),
		emit: func(_ *assembler, inputs []operand.Op, _ reg.VecPhysical) { build.VMOVUPS(inputs[0], *at.memory()) },
	})
}

// needed returns the instructions that some effect depends on, in order.
func needed(instructions []*instruction, inputsOf func(*instruction) []*instruction) []*instruction {
	wanted := map[*instruction]bool{}
	for _, next := range slices.Backward(instructions) {
		if next.effect || wanted[next] {
			wanted[next] = true
			for _, input := range inputsOf(next) {
				wanted[input] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(instructions), func(i *instruction) bool { return !wanted[i] })
}
