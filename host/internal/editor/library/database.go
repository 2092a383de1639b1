package library

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

const (
	// stateFolder holds what belongs to this copy of the project alone.
	stateFolder      = ".bulkhead"
	databasePath     = stateFolder + "/assets.bhdb"
	databaseFormat   = 1
	maxDatabaseBytes = 256 << 20
)

// record is what is known of one file.
type record struct {
	ID    ID
	Stamp stamp
	Hash  uint64
	// Imported and Schema are the hash and the importer's version at the last import.
	Imported uint64
	Schema   uint32
}

func (r *record) flags() (flags Flags) {
	if r.Hash != r.Imported {
		flags |= Dirty
	}
	if r.Schema < importerSchema {
		flags |= SchemaOutdated
	}
	return flags
}

type databaseFile struct {
	Format int                `json:"format"`
	Assets map[string]*record `json:"assets"`
}

// database does the library's work on the disk. One goroutine uses it.
type database struct {
	closing context.Context
	files   *project.Project
	root    *os.Root
	// follow is told of each folder before it is read.
	follow func(folder string) error

	// records and sidecars are keyed by the asset's path.
	records  map[string]*record
	sidecars map[string]sidecarFile
	// links holds the outside URIs of the models that have been read, by hash.
	links map[uint64][]string
	index *Index
	// saved is the records that the file holds, and frozen says that the file must stay as it is.
	saved  map[string]record
	frozen bool

	// moves and faults await the frame's thread. A complaint is made once.
	moves      []*Moves
	faults     []error
	complaints map[string]bool
}

func newDatabase(closing context.Context, files *project.Project) *database {
	return &database{
		closing: closing, files: files, root: files.Root(), follow: func(string) error { return nil }, index: &Index{}, complaints: map[string]bool{},
		records: map[string]*record{}, saved: map[string]record{}, sidecars: map[string]sidecarFile{}, links: map[uint64][]string{},
	}
}

func (d *database) complain(err error) {
	if !d.complaints[err.Error()] {
		d.complaints[err.Error()] = true
		d.faults = append(d.faults, err)
	}
}

func (d *database) load() {
	data, err := d.files.ReadFile(databasePath, maxDatabaseBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	var file databaseFile
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	switch {
	case file.Format > databaseFormat:
		d.frozen = true
		d.complain(fmt.Errorf("%s: its format is %d: %w", databasePath, file.Format, errNewer))
	case err != nil:
		d.complain(fmt.Errorf("%s is rebuilt from the sidecars: %w", databasePath, err))
	default:
		for name, each := range file.Assets {
			if each != nil && each.ID != 0 && fs.ValidPath(name) {
				d.records[name], d.saved[name] = each, *each
			}
		}
	}
}

// publish stores the records, and makes a new index if they differ from the last.
func (d *database) publish(folders []string) {
	if index := newIndex(d.records, folders); !slices.Equal(index.Assets, d.index.Assets) || !slices.Equal(index.Folders, d.index.Folders) {
		d.index = index
	}
	if d.frozen || maps.EqualFunc(d.records, d.saved, func(now *record, saved record) bool { return *now == saved }) {
		return
	}
	data, err := json.Marshal(databaseFile{databaseFormat, d.records})
	if err == nil {
		err = d.files.Replace(databasePath, data)
	}
	if ignore := stateFolder + "/.gitignore"; err == nil && !d.files.Exists(ignore) {
		err = d.files.Replace(ignore, []byte("*\n"))
	}
	if err != nil {
		d.complain(fmt.Errorf("the asset database is kept in memory only: %w", err))
		return
	}
	clear(d.saved)
	for name, each := range d.records {
		d.saved[name] = *each
	}
}
