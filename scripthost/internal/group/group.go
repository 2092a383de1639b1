// Package group puts a script process together: one Lua state with the API
// bound, and the loop that answers the host's passes.
package group

import (
	"fmt"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/bind"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/convert"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/memory"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/mirror"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/stdlib"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/uplink"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vector"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Group is the scripts of one process. One goroutine at a time may use it.
type Group struct {
	bindings  *bind.Bindings
	encoder   wire.Encoder
	rotations []geom.Quat
}

// NewEngine returns the parts of a script process, with nothing bound yet.
func NewEngine(config *protocol.Config, world *table.Table, host *uplink.Uplink) bind.Engine {
	state := vm.New(host.Interrupt())
	if config.Taped {
		state.Tape(host)
	}
	stdlib.Open(state)
	object.Install(state)
	view := mirror.New(world)
	values := &convert.Converter{State: state, World: view, Nodes: handle.NewNodes(view), Vectors: vector.NewMaker(config.FastVectors)}
	scheduler := instance.NewScheduler(values, host, config.Seed)
	scheduler.Room.Role = config.Role
	scheduler.KeepApart(config.Group, config.Share)
	state.SetKeepers(scheduler.Keepers())
	return bind.Engine{Converter: values, Host: host, Scheduler: scheduler, Config: config, Pass: &protocol.Pass{}}
}

// New returns a group that has no scripts until a pass brings them.
func New(config *protocol.Config, world *table.Table, host *uplink.Uplink) (*Group, error) {
	if err := validate(config); err != nil {
		return nil, err
	}
	bindings, err := bind.Install(NewEngine(config, world, host), api.Areas(), config.Services)
	if err != nil {
		return nil, err
	}
	return &Group{bindings: bindings}, nil
}

// LimitMemory holds the scripts to the group's soft limit, on top of what is in
// the heap now. It takes over the process's collector until lift is called.
func (g *Group) LimitMemory() (lift func()) {
	engine := &g.bindings.Engine
	setting := "that `script_memory_mb` sets"
	if name := engine.Config.Group; name != "main" {
		setting = fmt.Sprintf("that `memory_mb`, or else `script_memory_mb`, sets for the script group %s", name)
	}
	return engine.State.LimitMemory(vm.MemoryLimit{Bytes: engine.Config.MemoryMB * memory.Megabyte, Setting: setting})
}

// validate also gives defaults back the form that they lost in JSON.
func validate(config *protocol.Config) error {
	components := decl.Manifest{Name: "components", Components: config.Components}
	if err := components.Validate(); err != nil {
		return err
	}
	for _, service := range config.Services {
		functions := decl.Manifest{Name: "functions", Functions: service.Functions}
		if err := functions.Validate(); err != nil {
			return fmt.Errorf("the slot %q: %w", service.Slot, err)
		}
	}
	return nil
}

// Pass runs the body of a protocol.KindPass and returns the whole result
// message, which is valid until the next Pass.
func (g *Group) Pass(body *wire.Decoder) ([]byte, error) {
	began := time.Now()
	engine := &g.bindings.Engine
	pass := engine.Pass
	if err := pass.Decode(body); err != nil {
		return nil, err
	}
	engine.Host.Begin(pass.Time)
	engine.State.BeginPass(pass.Shortages)
	before := engine.World.Counters
	engine.Scheduler.Sync(pass.Sources, engine.World.Begin(pass.InTick))
	result := protocol.Result{Mirror: time.Since(began)}
	after := &engine.World.Counters
	engine.Host.Costs.Refreshed = uint32(after.Refreshed - before.Refreshed)
	if after.Rebuilds != before.Rebuilds {
		engine.Host.Costs.RebuiltFor = after.Cause
	}

	g.bindings.Deliver(pass.Events)
	engine.Scheduler.Run(pass)
	if err := engine.State.EndPass(); err != nil {
		return nil, err
	}
	engine.Host.Costs.Relieving = engine.State.TakeRelieving()

	result.Readings, engine.Scheduler.Room.Readings = engine.Scheduler.Room.Readings, nil
	result.Wants = engine.Scheduler.Wants()
	result.Poses, result.Vectors = engine.World.Writes()
	if engine.Config.Share.Apart() {
		result.Turns.Poses, result.Turns.Vectors = engine.World.EndTurn()
	}
	if err := engine.Host.Finish(&result); err != nil {
		return nil, err
	}
	if engine.Config.Share.Apart() {
		g.rotate(&result)
	}
	result.Busy = time.Since(began)
	return result.Encode(&g.encoder), nil
}

// rotate fills in a worker's Rotations.
func (g *Group) rotate(result *protocol.Result) {
	g.rotations = slices.Grow(g.rotations[:0], len(result.Poses))[:len(result.Poses)]
	for index := range result.Poses {
		if write := &result.Poses[index]; write.Parts&protocol.PartAngles != 0 {
			if !protocol.IsCanonical(&write.Angles) {
				write.Angles = write.Angles.Canonical()
			}
			g.rotations[index] = write.Angles.Quat()
		}
	}
	result.Rotations = g.rotations
}
