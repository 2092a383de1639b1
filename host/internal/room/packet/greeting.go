package packet

import "github.com/bulkhead-engine/bulkhead/sdk/wire"

// Hello is a player's first packet. From another version, only Version is read.
type Hello struct {
	Version uint64
	Token   string
}

func (h *Hello) write(e *wire.Encoder) {
	e.Begin(kindHello).Uint(h.Version)
	e.String(h.Token)
}

func (h *Hello) read(d *wire.Decoder) {
	if h.Version = d.Uint(); h.Version == Version {
		h.Token = d.String()
	} else {
		_ = d.FinishKnown() // A failure stays in the decoder.
	}
}

// Offer answers a Hello with what the player must have.
type Offer struct {
	Project string
	Seed    uint64
	Files   []File
}

// File is one of a project's files, and a digest of what it holds.
type File struct {
	Path   string
	Digest [16]byte
}

func (o *Offer) write(e *wire.Encoder) {
	e.Begin(kindOffer).String(o.Project)
	e.Uint(o.Seed)
	writeList(e, o.Files, func(file *File, e *wire.Encoder) {
		e.String(file.Path)
		wire.PutPlain(e, &file.Digest)
	})
}

func (o *Offer) read(d *wire.Decoder) {
	o.Project, o.Seed = d.String(), d.Uint()
	o.Files = readList(d, 17, func(file *File, d *wire.Decoder) {
		file.Path = d.String()
		wire.GetPlain(d, &file.Digest)
	})
}

// Ready says that the player has all that was in the Offer, and can play.
type Ready struct{}

func (*Ready) write(e *wire.Encoder) { e.Begin(kindReady) }
func (*Ready) read(*wire.Decoder)    {}

// Welcome seats a player. An Update with the whole world follows it.
type Welcome struct {
	ID   string
	Slot uint32
}

func (w *Welcome) write(e *wire.Encoder) {
	e.Begin(kindWelcome).String(w.ID)
	e.Uint(uint64(w.Slot))
}

func (w *Welcome) read(d *wire.Decoder) {
	w.ID, w.Slot = d.String(), d.Uint32()
}
