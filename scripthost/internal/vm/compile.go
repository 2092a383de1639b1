package vm

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/lower"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// MaxSourceBytes is the longest source that Compile accepts.
const MaxSourceBytes = syntax.MaxSourceBytes

// Chunk is compiled source. Any number of environments of one state can share it.
type Chunk struct {
	prototype *lua.FunctionProto
}

// Compile turns source into a chunk. Positions in it give file as their File.
func (s *State) Compile(file, source string) (*Chunk, *Error) {
	chunk, failure := s.compile(file, source)
	if failure == nil {
		s.chunkNames[file] = true
	}
	return chunk, failure
}

func (s *State) compile(file, source string) (*Chunk, *Error) {
	parsed, err := syntax.Parse(file, source)
	if err != nil {
		return nil, compileError(file, err)
	}
	prototype, err := lower.Chunk(s.machine, parsed)
	if err != nil {
		return nil, compileError(file, err)
	}
	return &Chunk{prototype}, nil
}

func compileError(file string, err error) *Error {
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return &Error{Position: Position{File: file, Line: fault.Line}, Message: fault.Message}
	}
	return &Error{Position: Position{File: file}, Message: err.Error()}
}

// Instantiate returns the chunk's top-level code as a function over those globals.
func (s *State) Instantiate(chunk *Chunk, environment *Environment) *lua.LFunction {
	return &lua.LFunction{Proto: chunk.prototype, Env: environment.globals}
}
