package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// An instruction is an opcode of 6 bits, A of 8, and then either Bx of 18 or C and B of 9 each.
const (
	opcodeShift = 26
	aShift      = 18
	aMask       = 1<<8 - 1
	bMask       = 1<<9 - 1
	bxMask      = 1<<18 - 1
)

// shortcutLibraries makes `math.sin` and its kin load the library's members as a
// constant, where they would go through two metatables and four lookups. It
// leaves alone any name that the chunk could give a value of its own.
func (s *State) shortcutLibraries(chunk *lua.FunctionProto) {
	functions := []*lua.FunctionProto{chunk}
	assigned := map[lua.LValue]bool{}
	for next := 0; next < len(functions); next++ {
		function := functions[next]
		if slices.Contains(function.Constants, lua.LValue(lua.LString("_G"))) {
			return
		}
		functions = append(functions, function.FunctionPrototypes...)
		for _, instruction := range function.Code {
			if int(instruction>>opcodeShift) == lua.OP_SETGLOBAL {
				assigned[function.Constants[instruction&bxMask]] = true
			}
		}
	}
	for _, function := range functions {
		s.shortcutFunction(function, assigned)
	}
}

func (s *State) shortcutFunction(function *lua.FunctionProto, assigned map[lua.LValue]bool) {
	for place := range len(function.Code) - 1 {
		load, index := function.Code[place], function.Code[place+1]
		register := load >> aShift & aMask
		// The members must be overwritten at once by what is read from them, or Lua could keep them.
		if int(load>>opcodeShift) != lua.OP_GETGLOBAL || int(index>>opcodeShift) != lua.OP_GETTABLEKS ||
			index>>aShift&aMask != register || index&bMask != register {
			continue
		}
		name := function.Constants[load&bxMask]
		library := s.libraries[name.String()]
		if library == nil || assigned[name] || len(function.Constants) > bxMask {
			continue
		}
		function.Code[place] = uint32(lua.OP_LOADK)<<opcodeShift | register<<aShift | uint32(len(function.Constants))
		function.Constants = append(function.Constants, library.members)
	}
}
