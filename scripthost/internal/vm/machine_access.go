package vm

import "github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"

// Machine is for the standard library, which boxes numbers and calls back into Lua through it.
func (s *State) Machine() *machine.Machine { return s.machine }
