package slots

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// A process is one run of a plugin. It is on trial until its slot takes it on, and
// so far has changed nothing outside itself.
type process struct {
	slot        *Slot
	program     *supervisor.Program
	child       *supervisor.Child
	description control.Description
	// held is what it has published on trial.
	held      []wire.Notice
	heldBytes int
	// changes is the checkpoint that it is in the middle of.
	changes checkpoint.Batch
}

// launch starts a program and has it describe itself. Any goroutine may call it.
func (s *Slot) launch(program *supervisor.Program) (*process, error) {
	p := &process{slot: s, program: program}
	desk, err := s.set.openDesk(p)
	if err != nil {
		return nil, err
	}
	defer func() { _ = desk.Close() }()
	config := &s.choice.Config
	spec := supervisor.Spec{Name: s.Name(), Kind: supervisor.KindPlugin, Program: program, Env: os.Environ(), Desk: desk, OnTrial: true}
	spec.Bulk, spec.Waiting = p.takeBulk, p.keepWaiting
	spec.Timeout, spec.MemoryMB = config.Timeout, config.MemoryMB
	if config.MemoryMB != 0 {
		// Go's collector then works harder before the kernel has to refuse anything.
		spec.Env = slices.Insert(spec.Env, 0, fmt.Sprintf("GOMEMLIMIT=%dMiB", config.MemoryMB*3/4))
	}
	if variable, given := s.set.Environments[program.Path]; given {
		spec.Env = append(spec.Env, variable)
	}
	if p.child, err = s.set.Supervisor.Start(spec); err != nil {
		return nil, err
	}
	if p.description, err = supervisor.Ask[control.Description](p.child, control.MethodDescribe, control.Empty{}); err != nil {
		return nil, p.child.Fail(fmt.Errorf("it is not a plugin that this host can use: %w", err))
	}
	if err := p.description.Manifest.Validate(); err != nil {
		return nil, p.child.Fail(err)
	}
	s.coverLacks(&p.description.Manifest)
	return p, nil
}

// takeBulk receives what the process sends ahead of an answer.
func (p *process) takeBulk(kind wire.Kind, body *wire.Decoder) error {
	if kind == wire.KindKeep {
		return p.changes.Add(body)
	}
	notices, err := wire.DecodeNotices(body)
	if err != nil {
		return err
	}
	if p.slot.process != p {
		return p.hold(notices)
	}
	return p.slot.set.board.Post(p.slot.Name(), notices)
}

// maxHeldBytes bounds what a process may publish while it is on trial, and heldOverhead is what an empty notice counts for.
const maxHeldBytes, heldOverhead = 1 << 30, 64

func (p *process) hold(notices []wire.Notice) error {
	for _, notice := range notices {
		p.heldBytes += heldOverhead + len(notice.Slot) + len(notice.Key) + len(notice.Data)
	}
	if p.heldBytes > maxHeldBytes {
		return fmt.Errorf("it published more than the limit of %d MB as it started", maxHeldBytes>>20)
	}
	p.held = append(p.held, notices...)
	return nil
}

func (p *process) keepWaiting(unprobed time.Duration) bool {
	return p.slot.set.attend(unprobed, p.uses)
}

func (p *process) uses(other *Slot) bool {
	readsFields := p.description.Subscribes && other.description.ServesFields && p.slot != other
	return readsFields || slices.Contains(p.description.Manifest.Uses, other.Name())
}

func (p *process) keepsRecords() bool {
	return p.description.Format != wire.Format{}
}

func (p *process) configure(components []decl.Component) error {
	set := p.slot.set
	options, err := p.slot.choice.Config.CheckOptions(p.description.Manifest.Options)
	if err != nil {
		return err
	}
	configuration := control.Configuration{
		Slot:       p.slot.Name(),
		Options:    options.Given(),
		Seed:       protocol.SharedSeed(set.Seed),
		Layers:     set.Layers,
		Components: components,
	}
	if _, err := supervisor.Ask[control.Empty](p.child, control.MethodConfigure, configuration); err != nil {
		return p.child.Fail(err)
	}
	return nil
}

// restore hands the process records of its own format's name.
func (p *process) restore(records []wire.Record) error {
	format := p.description.Format
	if newest := checkpoint.Newest(records); newest > format.Version {
		return fmt.Errorf("the state has version %d of the format %s, and this plugin reads up to version %d", newest, format.Name, format.Version)
	}
	var encoder wire.Encoder
	for len(records) > 0 {
		var message []byte
		message, records = wire.EncodeRestore(&encoder, records)
		if err := p.demand(message, "its state"); err != nil {
			return err
		}
	}
	return nil
}

// demand makes a request that must not be refused.
func (p *process) demand(message []byte, what string) error {
	reply, err := p.child.Request(message)
	if err == nil && reply.Error != "" {
		err = errors.New("it refused " + what + ": " + reply.Error)
	}
	return err
}

// connect links the process to the plugins that it uses. It asks for a link itself to one that it finds gone.
func (p *process) connect() error {
	for _, used := range p.slot.set.slots {
		if !p.uses(used) || used.child == nil {
			continue
		}
		switch culprit, err := supervisor.Connect(p.child, used.child); {
		case err == nil:
		case culprit == used.child:
			used.Recover(err)
		default:
			return err
		}
	}
	return nil
}

// catchUp gives a process that has its state the rest of what it must know: its neighbours, the world and their items.
func (p *process) catchUp() error {
	set := p.slot.set
	if err := p.connect(); err != nil {
		return err
	}
	if err := p.deliver(set.board.Everything()); err != nil {
		return err
	}
	return p.demand(set.encoder.Begin(wire.KindSync).Bytes(), "the world")
}

// deliver sends a subscriber the notices of other slots. It reorders the slice.
func (p *process) deliver(notices []wire.Notice) error {
	if !p.description.Subscribes {
		return nil
	}
	notices = slices.DeleteFunc(notices, func(notice wire.Notice) bool { return notice.Slot == p.slot.Name() })
	for len(notices) > 0 {
		p.slot.wake()
		count := wire.Batch(notices)
		if err := p.demand(wire.EncodeNotices(&p.slot.set.encoder, wire.KindDeliver, notices[:count]), "the items of other plugins"); err != nil {
			return err
		}
		notices = notices[count:]
	}
	return nil
}
