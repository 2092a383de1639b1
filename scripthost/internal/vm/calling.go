package vm

// CallingEnvironment returns the globals of the innermost running Lua function, or nil if they have been released.
func (s *State) CallingEnvironment() *Environment {
	return s.environments[s.machine.Running().Globals()]
}
