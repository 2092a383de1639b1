package protocol

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Stage says what a pass is for.
type Stage uint8

// The stages.
const (
	// StageStart makes an instance of each of the group's scripts on each active
	// node that lacks one, runs their top-level code, and then every start. It
	// opens a frame in which there may be such nodes, or in which it is wanted.
	StageStart Stage = iota
	StageUpdate
	StageFixedUpdate
	StagePostFixedUpdate
	StageLateUpdate
	// StageEvents only delivers Pass.Events.
	StageEvents
	// StageContacts only delivers Pass.Contacts.
	StageContacts
	// StageSteer runs control scripts, once for each of Pass.Steers.
	StageSteer
	StageCount
)

// InTick reports whether the stage runs once a tick, where bodies read their
// tick pose and input covers the tick.
func (s Stage) InTick() bool {
	return s == StageFixedUpdate || s == StagePostFixedUpdate || s == StageContacts || s == StageSteer
}

// Stages is a set of stages.
type Stages uint32

// Has reports whether the stage is in the set.
func (s Stages) Has(stage Stage) bool {
	return s&(1<<stage) != 0
}

// Source is one script file that the group runs. The host sends it in the
// first pass after it learns of the file, again when it is reloaded, and to a restarted process.
type Source struct {
	// ID counts from 1 and stays with the path.
	ID   uint32
	Path string
	Text string
	// Stopped marks a script that must not be run.
	Stopped bool
	// Module marks a file that is required. In a pass, it says that the file must be fetched and run again.
	Module bool
	// Restarted says that the script ran in the process that this one replaces.
	Restarted bool
}

// EventKind says what happened.
type EventKind uint8

// The events.
const (
	// EventSpawned answers the CommandSpawn with the same Ticket. Node is the
	// new root, or zero if the spawn failed, which the host has logged.
	EventSpawned EventKind = iota + 1
	// EventDestroying comes while Node, which has one of the group's scripts,
	// can still be read. It is gone when the pass ends.
	EventDestroying
	// EventMessage carries a CommandSend to a group that has a script on Node.
	EventMessage
)

// Event is something that scripts are told of.
type Event struct {
	Kind   EventKind
	Node   value.Node
	Ticket uint32
	Name   string
	Data   value.Value
}

// Pass asks a script process to run one stage.
type Pass struct {
	Stage Stage
	// InTick is set for the stages of a tick and for the events that follow from them.
	InTick bool
	Frame  uint64
	// Time is the game time in seconds, and Delta the length of the frame or the tick.
	Time, Delta float64
	Input       Input
	Sources     []Source
	Events      []Event
	Contacts    []Contact
	Steers      []Steer
	// Readings are the variables that the server had before the Steers, for prediction to adopt.
	Readings []Reading
	Watch    Watch
	// Cues and Shortages are what a replayed pass is to have, each in order.
	Cues      []Cue
	Shortages []Shortage
}

// Encode writes the pass as a whole message.
func (p *Pass) Encode(e *wire.Encoder) []byte {
	e.Begin(KindPass).Uint(uint64(p.Stage))
	e.Bool(p.InTick)
	e.Uint(p.Frame)
	e.Float(p.Time)
	e.Float(p.Delta)
	wire.PutPlain(e, &p.Input.Controls)
	wire.PutPlain(e, &p.Input.OtherGamepads)
	e.String(p.Input.Typed)
	e.Uint(uint64(len(p.Sources)))
	for _, source := range p.Sources {
		e.Uint(uint64(source.ID))
		e.String(source.Path)
		e.String(source.Text)
		e.Bool(source.Stopped)
		e.Bool(source.Module)
		e.Bool(source.Restarted)
	}
	e.Uint(uint64(len(p.Events)))
	for index := range p.Events {
		event := &p.Events[index]
		e.Uint(uint64(event.Kind))
		wire.PutPlain(e, &event.Node)
		e.Uint(uint64(event.Ticket))
		e.String(event.Name)
		e.Value(event.Data)
	}
	wire.PutSlice(e, p.Contacts)
	wire.PutSlice(e, p.Cues)
	e.Uint(uint64(len(p.Shortages)))
	for index := range p.Shortages {
		p.Shortages[index].Encode(e)
	}
	wire.PutSlice(e, p.Steers)
	wire.PutSlice(e, p.Readings)
	e.Uint(uint64(p.Watch.SampleEvery))
	e.Bool(p.Watch.Allocations)
	return e.Bytes()
}

// Decode reads the body of a KindPass, reusing the pass's memory.
func (p *Pass) Decode(d *wire.Decoder) error {
	p.Stage = Stage(d.Uint())
	p.InTick = d.Bool()
	p.Frame = d.Uint()
	p.Time = d.Float()
	p.Delta = d.Float()
	wire.GetPlain(d, &p.Input.Controls)
	wire.GetPlain(d, &p.Input.OtherGamepads)
	p.Input.Typed = d.String()
	p.Sources = nil
	for range d.Count(1) {
		p.Sources = append(p.Sources, Source{
			ID: d.Uint32(), Path: d.String(), Text: d.String(), Stopped: d.Bool(), Module: d.Bool(), Restarted: d.Bool(),
		})
	}
	p.Events = p.Events[:0]
	for range d.Count(1) {
		event := Event{Kind: EventKind(d.Uint())}
		wire.GetPlain(d, &event.Node)
		event.Ticket = d.Uint32()
		event.Name = d.String()
		event.Data = d.Value()
		p.Events = append(p.Events, event)
	}
	p.Contacts = wire.GetSlice(d, p.Contacts)
	p.Cues, p.Shortages = wire.GetSlice(d, p.Cues), nil
	for range d.Count(1) {
		p.Shortages = append(p.Shortages, DecodeShortage(d))
	}
	p.Steers = wire.GetSlice(d, p.Steers)
	p.Readings = wire.GetSlice(d, p.Readings)
	p.Watch = Watch{SampleEvery: time.Duration(d.Uint()), Allocations: d.Bool()}
	return d.Finish()
}
