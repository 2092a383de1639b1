//go:build generate

package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

// The registers that hold the same thing all through a kernel.
var (
	bundleRegister  = reg.RSI
	tablesRegister  = reg.RDI
	spillRegister   = reg.R12
	scratchRegister = reg.R13
)

// An assembler gives a kernel's values registers. avo's allocator cannot spill,
// and a kernel has far more live values than there are registers. In
// straight-line code the best one to evict is the one needed last (Belady).
type assembler struct {
	registers  []reg.VecPhysical
	holds      []value         // by register
	uses       map[value][]int // the positions that have yet to read each value
	freeSlots  []*operand.Mem
	spillBytes int
	addressed  string
	labels     int
}

func assemble(name string, instructions []*instruction) {
	out := &assembler{uses: map[value][]int{}, registers: []reg.VecPhysical{
		reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
		reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
	}}
	out.holds = make([]value, len(out.registers))
	instructions = needed(instructions, func(i *instruction) []*instruction { return i.inputs })
	for position, next := range instructions {
		for _, input := range next.inputs {
			out.uses[input] = append(out.uses[input], position)
		}
	}
	build.TEXT(name, 0, "func(bundle, tables *byte)")
	build.Load(build.Param("bundle"), bundleRegister)
	build.Load(build.Param("tables"), tablesRegister)
	build.LEAQ(build.AllocLocal(vectorBytes).Offset(vectorBytes-1), spillRegister)
	build.ANDQ(operand.I8(-vectorBytes), spillRegister)
	for position, next := range instructions {
		if next.overwrites != nil {
			out.rescue(instructions[:position], *next.overwrites)
		}
		if next.emit != nil {
			out.emit(next)
		}
	}
	build.AllocLocal(out.spillBytes)
	build.VZEROUPPER()
	build.RET()
}

// rescue loads the values that are still wanted from a field about to be written.
func (a *assembler) rescue(earlier []*instruction, field operand.Mem) {
	for _, loaded := range earlier {
		if loaded.home != nil && *loaded.home == field && len(a.uses[loaded]) > 0 {
			a.inRegister(loaded, nil)
			loaded.home = nil
		}
	}
}

func (a *assembler) emit(next *instruction) {
	operands := make([]operand.Op, len(next.inputs))
	for index, input := range slices.Backward(next.inputs) {
		if index == 0 && next.firstInPlace && !slices.Contains(a.holds, input) {
			operands[index] = *input.home
		} else {
			operands[index] = a.inRegister(input, next.inputs)
		}
	}
	for _, input := range next.inputs {
		a.consume(input)
	}
	var result reg.VecPhysical
	if !next.effect {
		result = a.claim(next, next.inputs)
	}
	next.emit(a, operands, result)
	for _, input := range next.inputs {
		if len(a.uses[input]) == 0 && input.home != nil && input.home.Base == spillRegister {
			a.freeSlots = append(a.freeSlots, input.home)
			input.home = nil
		}
	}
	if next.overwrites != nil && next.inputs[0].home == nil {
		next.inputs[0].home = next.overwrites
	}
}

// consume counts one read of a value, and frees its register after the last.
func (a *assembler) consume(input value) {
	a.uses[input] = a.uses[input][1:]
	if index := slices.Index(a.holds, input); index >= 0 && len(a.uses[input]) == 0 {
		a.holds[index] = nil
	}
}

func (a *assembler) inRegister(wanted value, pinned []value) reg.VecPhysical {
	if index := slices.Index(a.holds, wanted); index >= 0 {
		return a.registers[index]
	}
	register := a.claim(wanted, pinned)
	build.VMOVUPS(*wanted.home, register)
	return register
}

// claim finds a register for owner, and evicts none of pinned to do so.
func (a *assembler) claim(owner value, pinned []value) reg.VecPhysical {
	chosen := slices.Index(a.holds, nil)
	if chosen < 0 {
		for index, held := range a.holds {
			if !slices.Contains(pinned, held) && (chosen < 0 || a.uses[held][0] > a.uses[a.holds[chosen]][0]) {
				chosen = index
			}
		}
		if evicted := a.holds[chosen]; evicted.home == nil {
			evicted.home = a.spillSlot()
			build.VMOVUPS(a.registers[chosen], *evicted.home)
		}
	}
	a.holds[chosen] = owner
	return a.registers[chosen]
}

func (a *assembler) spillSlot() *operand.Mem {
	if last := len(a.freeSlots) - 1; last >= 0 {
		slot := a.freeSlots[last]
		a.freeSlots = a.freeSlots[:last]
		return slot
	}
	a.spillBytes += vectorBytes
	return &operand.Mem{Base: spillRegister, Disp: a.spillBytes - vectorBytes}
}
