package snapshot

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// A file is the magic, a 32-bit format number, and a gzip stream of the snapshot in the
// encoding of package wire. Each record of a plugin carries that plugin's own version.
const (
	magic = "Bulkhead world\r\n"
	// Format is the version that Encode writes, and the newest that Decode reads.
	Format = 1
	// MaxBytes bounds a snapshot before it is compressed.
	MaxBytes = 1 << 30
	// maxListBytes bounds the memory of a decoded one's lists and values, which can be 72 times their size in the file.
	maxListBytes = 4 << 30
)

var (
	errTooLarge = fmt.Errorf("it is past the limit of %d MB", MaxBytes>>20)
	errTooDense = fmt.Errorf("its nodes and their fields take more than the limit of %d MB of memory", maxListBytes>>20)
)

// Encode returns the snapshot as a file. The same snapshot gives the same bytes.
func (s *Snapshot) Encode() ([]byte, error) {
	return s.encode(maxListBytes)
}

func (s *Snapshot) encode(ration int) ([]byte, error) {
	// What could never be loaded is not saved.
	if s.listBytes() > ration {
		return nil, errTooDense
	}
	var e wire.Encoder
	e.Bool(s.Played)
	e.Float(s.Time)
	e.Float(s.Owed)
	putStrings(&e, s.Scene.Name, s.Scene.State, s.Scene.Mode)
	putWorld(&e, &s.World)
	putList(&e, s.Plugins, func(state *checkpoint.State) {
		putStrings(&e, state.Slot, state.Format)
		e.Records(state.Records)
		wire.PutSlice(&e, state.Callers)
	})
	putScripts(&e, &s.Scripts)
	if len(e.Bytes()) > MaxBytes {
		return nil, errTooLarge
	}
	file := bytes.NewBuffer(binary.LittleEndian.AppendUint32([]byte(magic), Format))
	packed, err := gzip.NewWriterLevel(file, gzip.BestSpeed)
	if err == nil {
		_, err = packed.Write(e.Bytes())
		err = errors.Join(err, packed.Close())
	}
	return file.Bytes(), err
}

// Decode reads a file, which may be hostile. The world is checked by [Snapshot.Fit].
func Decode(file []byte) (*Snapshot, error) {
	return decode(file, maxListBytes)
}

func decode(file []byte, ration int) (*Snapshot, error) {
	rest, recognised := bytes.CutPrefix(file, []byte(magic))
	if !recognised || len(rest) < 4 {
		return nil, errors.New("it is not a saved world")
	}
	if format := binary.LittleEndian.Uint32(rest); format > Format {
		return nil, fmt.Errorf("it has format %d, which is newer than this build's %d", format, Format)
	}
	body, err := unpack(rest[4:])
	if err != nil {
		return nil, err
	}
	decoder := wire.NewDecoder(body)
	d := &decoder
	d.Ration(ration)
	s := &Snapshot{Played: d.Bool(), Time: d.Float(), Owed: d.Float(), Scene: stage.Current{Name: d.String(), State: d.String(), Mode: d.String()}, World: getWorld(d)}
	s.Plugins = getList(d, 4, func() checkpoint.State {
		state := checkpoint.State{Slot: d.String(), Format: d.String(), Records: d.Records(), Callers: wire.GetSlice[wire.Script](d, nil)}
		if !orderly(state.Records) {
			d.Fail()
		}
		return state
	})
	s.Scripts = getScripts(d)
	if d.More() {
		s.Scripts.Variables = d.Value()
	}
	if errors.As(d.Finish(), new(*wire.RationError)) {
		return nil, errTooDense
	}
	if timely := s.Time >= 0 && s.Time < math.MaxUint32 && s.Owed >= -1 && s.Owed <= 0; d.Finish() != nil || !timely {
		return nil, errors.New("it is damaged: its contents do not fit together")
	}
	return s, nil
}

func unpack(packed []byte) ([]byte, error) {
	stream, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	// A gzip stream ends with its size. Reading to the end checks that, and its sum.
	size := binary.LittleEndian.Uint32(packed[len(packed)-4:])
	body, err := io.ReadAll(io.LimitReader(stream, int64(min(size, MaxBytes))+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case len(body) > MaxBytes:
		return nil, errTooLarge
	case len(body) != int(size):
		return nil, errors.New("it is damaged: it is not as long as it says")
	}
	return body, nil
}

func putStrings(e *wire.Encoder, texts ...string) {
	for _, text := range texts {
		e.String(text)
	}
}

func putList[Item any](e *wire.Encoder, items []Item, put func(*Item)) {
	e.Uint(uint64(len(items)))
	for index := range items {
		put(&items[index])
	}
}

func getList[Item any](d *wire.Decoder, leastBytes int, get func() Item) (items []Item) {
	count := d.CountSized(leastBytes, sizeOf[Item]())
	if count > table.Slots {
		d.Fail()
		return nil
	}
	items = slices.Grow(items, count)
	for range count {
		items = append(items, get())
	}
	return items
}

func getPlain[Item any](d *wire.Decoder) (item Item) {
	wire.GetPlain(d, &item)
	return item
}

func putWorld(e *wire.Encoder, image *world.Image) {
	e.Uint(image.Tick)
	wire.PutPlain(e, &image.Gravity)
	e.Uint(image.Made)
	wire.PutSlice(e, image.Generations)
	wire.PutSlice(e, image.Free)
	wire.PutSlice(e, image.Frames)
	putList(e, image.Nodes, func(node *world.NodeImage) {
		for _, number := range [...]uint64{uint64(node.Row), uint64(node.Parent), node.Order, uint64(node.Flags)} {
			e.Uint(number)
		}
		wire.PutPlain(e, &node.Local)
		wire.PutPlain(e, &node.Angles)
		wire.PutPlain(e, &node.Motion)
		wire.PutPlain(e, &node.Seat)
		e.Bool(node.Solved)
		node.Record.Encode(e)
	})
}

func getWorld(d *wire.Decoder) world.Image {
	image := world.Image{Tick: d.Uint()}
	wire.GetPlain(d, &image.Gravity)
	image.Made = d.Uint()
	image.Generations, image.Free = wire.GetSlice[uint32](d, nil), wire.GetSlice[uint32](d, nil)
	image.Frames = wire.GetSlice[wire.Frame](d, nil)
	const leastNodeBytes = 200
	image.Nodes = getList(d, leastNodeBytes, func() world.NodeImage {
		node := world.NodeImage{Row: d.Uint32(), Parent: d.Uint32(), Order: d.Uint(), Flags: table.Flags(d.Uint32())}
		wire.GetPlain(d, &node.Local)
		wire.GetPlain(d, &node.Angles)
		wire.GetPlain(d, &node.Motion)
		wire.GetPlain(d, &node.Seat)
		node.Solved = d.Bool()
		node.Record = table.Record{
			Name: d.String(), Layer: d.String(), Tags: getList(d, 1, d.String),
			Components: getList(d, 2, func() table.Component { return table.Component{Name: d.String(), Fields: d.Value()} }),
			Scripts:    getList(d, 2, func() table.Script { return table.Script{Path: d.String(), Params: d.Value()} }),
		}
		return node
	})
	return image
}

func putScripts(e *wire.Encoder, scripts *Scripts) {
	e.Uint(uint64(scripts.Epoch))
	putList(e, scripts.Groups, func(group *Group) {
		e.String(group.Name)
		wire.PutSlice(e, group.Made)
		putList(e, group.Setup, func(setup *Setup) {
			wire.PutPlain(e, &setup.Root)
			wire.PutPlain(e, &setup.Owner)
			e.String(setup.Script)
		})
	})
	putList(e, scripts.Added, func(added *AddedScene) {
		e.String(added.Name)
		wire.PutSlice(e, added.Roots)
	})
	// A file with no variables ends here.
	if scripts.Variables.Len() > 0 {
		e.Value(scripts.Variables)
	}
}

func getScripts(d *wire.Decoder) Scripts {
	setup := func() Setup { return Setup{getPlain[world.Node](d), getPlain[world.Node](d), d.String()} }
	return Scripts{
		Epoch:  d.Uint32(),
		Groups: getList(d, 3, func() Group { return Group{d.String(), wire.GetSlice[world.Node](d, nil), getList(d, 17, setup)} }),
		Added:  getList(d, 2, func() AddedScene { return AddedScene{d.String(), wire.GetSlice[world.Node](d, nil)} }),
	}
}
