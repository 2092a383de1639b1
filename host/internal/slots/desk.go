package slots

import (
	"os"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Models is where the meshes that plugins ask for come from. It is called on any goroutine.
type Models interface {
	Surface(path string) (positions []geom.Vec3, indices []uint32, err error)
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
	positions, indices, err := s.Models.Surface(path)
	if err != nil {
		return control.Mesh{Error: err.Error()}
	}
	return control.Mesh{Positions: positions, Indices: indices}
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
