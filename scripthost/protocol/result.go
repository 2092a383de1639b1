package protocol

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// PoseWrite moves or turns one node, in its parent's space.
type PoseWrite struct {
	Node value.Node
	// Parts says which of the fields below were written.
	Parts    PoseParts
	Position geom.Vec3
	// Angles need not be canonical.
	Angles geom.Angles
}

// PoseParts is a set of the parts of a pose.
type PoseParts uint64

// The parts of a pose.
const (
	PartPosition PoseParts = 1 << iota
	PartAngles
)

// Property is one vector of a node, beside its pose, that scripts write.
type Property uint64

// The properties.
const (
	PropertyScale Property = iota + 1
	PropertyVelocity
	PropertyAngularVelocity
	// PropertyAsleep is true when X is not 0.
	PropertyAsleep
)

// VectorWrite sets one property of one node.
type VectorWrite struct {
	Node     value.Node
	Property Property
	Vector   geom.Vec3
}

// CommandKind says what a command does.
type CommandKind uint8

// The commands.
const (
	// CommandSpawn makes the prefab Name under Node, or at the top if that is
	// zero. Data is its position in the world, or nil to keep the prefab's own.
	// A Ticket other than 0 asks for an EventSpawned.
	CommandSpawn CommandKind = iota + 1
	// CommandDestroy removes Node and its descendants.
	CommandDestroy
	// CommandLockMouse captures the pointer if Data is true, and frees it if not.
	CommandLockMouse
)

// Origin is the script and line behind a command or a log line.
type Origin struct {
	// Script is the ID of a Source, or 0 for the engine.
	Script uint32
	Line   uint32
}

// Command is a change to the world's structure, carried out after the pass.
type Command struct {
	Kind   CommandKind
	Origin Origin
	// Owner is the node of the script instance that gave the command.
	Owner  value.Node
	Node   value.Node
	Ticket uint32
	Name   string
	Data   value.Value
	// Setup is set when top-level code or start gave the command. What it
	// creates is removed before they run again.
	Setup bool
	// Maker is the script of the instance that gave the command, where Origin may be a module that it called.
	Maker uint32
}

// Result ends a pass. The host checks all of it, and then applies Poses,
// Vectors and Commands, each in order.
type Result struct {
	// Busy is how long the pass took in the script process, and Mirror how much
	// of that went on catching up with the world.
	Busy, Mirror time.Duration
	// Wants is the stages that have any work. The host skips the others.
	Wants        Stages
	DroppedLines uint64
	Poses        []PoseWrite
	Vectors      []VectorWrite
	Commands     []Command
	Lines        []Line
	Readings     []Reading
	Costs        Costs
	// Turns is empty unless the group has `workers`.
	Turns Turns
	// Rotations is empty unless the group has `workers`. It then holds each of Poses' angles, made canonical,
	// as a quaternion, so that working those out is shared as well.
	Rotations []geom.Quat
}

// Encode writes the result as a whole message.
func (r *Result) Encode(e *wire.Encoder) []byte {
	e.Begin(KindResult).Uint(uint64(r.Busy))
	e.Uint(uint64(r.Mirror))
	e.Uint(uint64(r.Wants))
	e.Uint(r.DroppedLines)
	wire.PutAligned(e, r.Poses)
	wire.PutSlice(e, r.Vectors)
	wire.PutSlice(e, r.Lines)
	wire.PutSlice(e, r.Readings)
	r.Costs.encode(e)
	r.Turns.encode(e)
	wire.PutAligned(e, r.Rotations)
	e.Uint(uint64(len(r.Commands)))
	for index := range r.Commands {
		command := &r.Commands[index]
		e.Uint(uint64(command.Kind))
		wire.PutPlain(e, &command.Origin)
		wire.PutPlain(e, &command.Owner)
		wire.PutPlain(e, &command.Node)
		e.Uint(uint64(command.Ticket))
		e.String(command.Name)
		e.Value(command.Data)
		e.Bool(command.Setup)
		e.Uint(uint64(command.Maker))
	}
	return e.Bytes()
}

// maxResultValueBytes bounds the memory of all the commands' data together, which can be 72 times their size in the message.
const maxResultValueBytes = 512 << 20

// Decode reads the body of a KindResult, reusing the result's memory. The longest lists stay in the message's bytes.
func (r *Result) Decode(d *wire.Decoder) error {
	return r.decode(d, maxResultValueBytes)
}

func (r *Result) decode(d *wire.Decoder, ration int) error {
	d.Ration(ration)
	r.Busy = time.Duration(d.Uint())
	r.Mirror = time.Duration(d.Uint())
	r.Wants = Stages(d.Uint32())
	r.DroppedLines = d.Uint()
	r.Poses = wire.ViewAligned[PoseWrite](d)
	r.Vectors = wire.GetSlice(d, r.Vectors)
	r.Lines = wire.GetSlice(d, r.Lines)
	r.Readings = wire.GetSlice(d, r.Readings)
	r.Costs.decode(d)
	r.Turns.decode(d)
	r.Rotations = wire.ViewAligned[geom.Quat](d)
	clear(r.Commands)
	r.Commands = r.Commands[:0]
	count := d.Count(1)
	if count > MaxCommands || len(r.Lines) > MaxLines {
		return wire.ErrMalformed
	}
	for range count {
		command := Command{Kind: CommandKind(d.Uint())}
		wire.GetPlain(d, &command.Origin)
		wire.GetPlain(d, &command.Owner)
		wire.GetPlain(d, &command.Node)
		command.Ticket = d.Uint32()
		command.Name = d.String()
		command.Data = d.Value()
		command.Setup = d.Bool()
		command.Maker = d.Uint32()
		r.Commands = append(r.Commands, command)
	}
	return d.Finish()
}
