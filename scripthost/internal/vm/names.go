package vm

import lua "github.com/yuin/gopher-lua"

// SharedNames lists the shared globals and the members of the libraries among them, as in "math" and "math.sin".
func (s *State) SharedNames() (names []string) {
	for key, held := s.shared.Next(lua.LNil); key != lua.LNil; key, held = s.shared.Next(key) {
		names = append(names, key.String())
		if library := asLibrary(held); library != nil {
			for _, member := range library.Names() {
				names = append(names, key.String()+"."+member)
			}
		}
	}
	return names
}
