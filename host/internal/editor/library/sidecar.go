package library

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

const (
	sidecarMagic  = "BHID"
	sidecarFormat = 1
	// sidecarFixed is the bytes before the path: magic, format, id, hash, schema and flags.
	sidecarFixed    = len(sidecarMagic) + 1 + 8 + 8 + 4 + 1
	maxSidecarBytes = 8 << 10
	// importerSchema rises when an import checks more, which marks every earlier one SchemaOutdated.
	importerSchema = 1
)

var errNewer = errors.New("it was written by a newer Bulkhead, and is left as it is")

// sidecar is the content of a .bhid file.
type sidecar struct {
	ID ID
	// Hash and Schema are those of the last import.
	Hash   uint64
	Schema uint32
	Flags  Flags
	// Path is what the project's other files call the asset. It shows a move even where there is no database yet.
	Path string
}

func (s sidecar) encode() []byte {
	data := append([]byte(sidecarMagic), sidecarFormat)
	data = binary.LittleEndian.AppendUint64(data, uint64(s.ID))
	data = binary.LittleEndian.AppendUint64(data, s.Hash)
	data = binary.LittleEndian.AppendUint32(data, s.Schema)
	data = append(append(data, byte(s.Flags)), s.Path...)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func decodeSidecar(data []byte) (sidecar, error) {
	body, marked := bytes.CutPrefix(data, []byte(sidecarMagic))
	if marked && len(body) > 0 && body[0] > sidecarFormat {
		return sidecar{}, fmt.Errorf("its format is %d: %w", body[0], errNewer)
	}
	end := len(data) - crc32.Size
	if !marked || end < sidecarFixed || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return sidecar{}, errors.New("it is damaged, and is written afresh")
	}
	return sidecar{
		ID:     ID(binary.LittleEndian.Uint64(body[1:])),
		Hash:   binary.LittleEndian.Uint64(body[9:]),
		Schema: binary.LittleEndian.Uint32(body[17:]),
		Flags:  Flags(body[21]),
		Path:   string(data[sidecarFixed:end]),
	}, nil
}

// sidecarFile is a sidecar as it was found beside an asset, or where one used to be.
type sidecarFile struct {
	Stamp stamp
	// Content has no ID if the file is damaged or foreign.
	Content sidecar
	// foreign marks what must not be replaced: a newer format, a link or a folder.
	foreign bool
}

func (d *database) readSidecar(asset string, info os.FileInfo) sidecarFile {
	name, found := asset+project.SidecarExtension, sidecarFile{Stamp: stampOf(info)}
	if old := d.sidecars[asset]; old.Content.ID != 0 && old.Stamp.same(found.Stamp) {
		return old
	}
	if !info.Mode().IsRegular() {
		d.complain(fmt.Errorf("%s is not a regular file, and is left as it is", name))
		return sidecarFile{foreign: true}
	}
	data, err := d.files.ReadFile(name, maxSidecarBytes)
	if found.foreign = err != nil; err == nil {
		found.Content, err = decodeSidecar(data)
	}
	if err != nil {
		found.foreign = found.foreign || errors.Is(err, errNewer)
		d.complain(fmt.Errorf("%s: %w", name, err))
	}
	return found
}

// writeSidecar does not wait for the disk, which would take minutes for a large project.
// The checksum shows a torn write, and the database then has the id.
func (d *database) writeSidecar(content sidecar) error {
	if err := d.root.WriteFile(content.Path+project.SidecarExtension, content.encode(), 0o666); err != nil {
		return err
	}
	d.sidecars[content.Path] = sidecarFile{Content: content}
	return nil
}
