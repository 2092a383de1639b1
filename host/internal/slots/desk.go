package slots

import (
	"os"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Models is where the meshes that plugins ask for come from. It is called on any goroutine.
type Models interface {
	Surface(path string) (control.Mesh, error)
}

// openDesk returns a plugin's end of a new desk, which is attended until every copy of that end is closed.
func (s *Set) openDesk(owner *process) (*os.File, error) {
	near, far, err := shm.NewSocketPair()
	if err != nil {
		return nil, err
	}
	link := func(slot string) *shm.Pair { return s.wishFor(owner, slot) }
	go control.NewDesk(near).Attend(control.Stock{Mesh: s.findMesh, File: s.readFile, Link: link})
	return far, nil
}

func (s *Set) findMesh(path string) control.Mesh {
	mesh, err := s.Models.Surface(path)
	if err != nil {
		return control.Mesh{Error: err.Error()}
	}
	return mesh
}

// ReloadModels tells the plugins of models that have new versions. One built with an earlier SDK refuses the news, and keeps what it has.
func (s *Set) ReloadModels(paths []string) {
	for _, path := range paths {
		s.setAside(true)
		for _, slot := range s.slots {
			if slot.child == nil {
				continue
			}
			slot.wake()
			s.encoder.Begin(wire.KindModelSaved).String(path)
			if _, err := slot.child.Request(s.encoder.Bytes()); err != nil {
				slot.Recover(err)
			}
		}
		s.relay()
		s.setAside(false)
	}
}

func (s *Set) readFile(path string) ([]byte, error) {
	if source := s.unsaved.Load(); source != nil {
		if data, found := (*source)(path); found {
			return data, nil
		}
	}
	const limit = 256 << 20
	return s.Files.ReadFile(path, limit)
}
