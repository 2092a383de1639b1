package vm

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// MaxSourceBytes is the longest source that Compile accepts.
const MaxSourceBytes = 8 << 20

// Chunk is compiled source. Any number of environments can share it.
type Chunk struct {
	prototype *lua.FunctionProto
}

// Compile turns source into a chunk. Positions in it give file as their File.
func (s *State) Compile(file, source string) (*Chunk, *Error) {
	if len(source) > MaxSourceBytes {
		message := fmt.Sprintf("the source has %d bytes, and the limit is %d MB", len(source), MaxSourceBytes>>20)
		return nil, &Error{Position: Position{File: file}, Message: message}
	}
	source = strings.TrimPrefix(source, "\uFEFF")
	statements, err := parse.Parse(strings.NewReader(source), file)
	if err != nil {
		return nil, syntaxError(file, source, err)
	}
	prototype, err := lua.Compile(statements, file)
	if err != nil {
		return nil, syntaxError(file, source, err)
	}
	s.shortcutLibraries(prototype)
	s.chunkNames[file] = true
	return &Chunk{prototype}, nil
}

// Instantiate returns the chunk's top-level code as a function over those globals.
func (s *State) Instantiate(chunk *Chunk, environment *Environment) *lua.LFunction {
	function := s.main.NewFunctionFromProto(chunk.prototype)
	function.Env = environment.globals
	return function
}

func syntaxError(file, source string, err error) *Error {
	failure := &Error{Position: Position{File: file}, Message: err.Error()}
	if compiling, ok := errors.AsType[*lua.CompileError](err); ok {
		failure.Line = compiling.Line
		failure.Message = compiling.Message
	}
	if parsing, ok := errors.AsType[*parse.Error](err); ok {
		failure.Line = parsing.Pos.Line
		failure.Message = fmt.Sprintf("%s near '%s'", parsing.Message, parsing.Token)
		if parsing.Pos.Line == parse.EOF {
			failure.Line = 1 + strings.Count(strings.TrimRight(source, "\r\n"), "\n")
			failure.Message = parsing.Message + " at the end of the file"
		}
	}
	return failure
}
