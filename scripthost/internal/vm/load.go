package vm

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	// compiledBytes is about the most that one byte of source takes while it is compiled.
	compiledBytes = 64
	// shownSource is how much of a source stands in for its name.
	shownSource = 45
)

// load is load(chunk, name, mode, env).
func (s *State) load(thread *lua.LState) int {
	function, problem := s.loadText(thread)
	if function != nil {
		thread.Push(function)
		return 1
	}
	thread.Push(lua.LNil)
	thread.Push(problem)
	return 2
}

func (s *State) loadText(thread *lua.LState) (function *lua.LFunction, problem lua.LValue) {
	globals := s.machine.Running().Globals()
	if thread.Get(4) != lua.LNil {
		globals = thread.CheckTable(4)
	} else if globals == nil {
		globals = s.current.globals
	}
	var source, name string
	if reader, ok := thread.Get(1).(*lua.LFunction); ok {
		if problem = s.machine.Running().Protect(func() { source = s.readPieces(thread, reader) }); problem != nil {
			return nil, problem
		}
		name = thread.OptString(2, "=(load)")
	} else {
		source = thread.CheckString(1)
		name = thread.OptString(2, source)
	}
	if mode := thread.OptString(3, "t"); !strings.Contains(mode, "t") {
		return nil, lua.LString(fmt.Sprintf("attempt to load a text chunk (mode is '%.20s')", mode))
	}
	s.Reserve(thread, min(len(source), MaxSourceBytes)*compiledBytes)
	chunk, failure := s.compile(chunkName(name), source)
	s.Poll(thread)
	if failure != nil {
		return nil, lua.LString(failure.Error())
	}
	return &lua.LFunction{Proto: chunk.prototype, Env: globals}, nil
}

// readPieces stops once the source is too long to compile.
func (s *State) readPieces(thread *lua.LState, reader *lua.LFunction) string {
	var source strings.Builder
	for source.Len() <= MaxSourceBytes {
		s.Poll(thread)
		piece := s.machine.Running().Call(reader)
		if piece == lua.LNil || piece == lua.LString("") {
			break
		}
		if !lua.LVCanConvToString(piece) {
			Raise(thread, "reader function must return a string")
		}
		text := plainText(piece)
		source.WriteString(text[:min(len(text), MaxSourceBytes+1)])
	}
	return source.String()
}

func chunkName(given string) string {
	if strings.HasPrefix(given, "=") || strings.HasPrefix(given, "@") {
		return fmt.Sprintf("%.59s", given[1:])
	}
	if line, _, more := strings.Cut(given, "\n"); more || len(line) >= shownSource {
		given = line[:min(len(line), shownSource)] + "..."
	}
	return `[string "` + given + `"]`
}
