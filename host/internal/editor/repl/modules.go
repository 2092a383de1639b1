package repl

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// provide answers a request for one of the project's modules, which is found as a game's script would find it.
func (s *Session) provide(name string) {
	s.job.owed = true
	if path, source, err := s.readModule(name); err != nil {
		s.reply(&protocol.EditorMessage{Text: err.Error()})
	} else {
		s.reply(&protocol.EditorMessage{Name: path, Values: []value.Value{value.String(string(source))}})
	}
}

func (s *Session) readModule(name string) (path string, source []byte, err error) {
	paths, err := scripts.ModulePaths(name)
	if err != nil {
		return "", nil, err
	}
	for _, path := range paths {
		if source, err = s.document.Files().ReadScript(path); !errors.Is(err, fs.ErrNotExist) {
			return path, source, err
		}
	}
	return "", nil, fmt.Errorf("the module is neither %s nor %s", paths[0], paths[1])
}
