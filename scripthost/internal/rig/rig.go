// Package rig runs a script group in the test's own process, against a table
// that the test fills and a stand-in for the host that speaks the real protocol.
package rig

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/group"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/uplink"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Step is the length of every frame and tick, in seconds.
const Step = 0.25

// Rig is one group, its world and its host.
type Rig struct {
	*World
	*Host
	// Next is the coming pass, for the test to add input or events to.
	Next protocol.Pass
	// Result is that of the last pass.
	Result protocol.Result

	test    testing.TB
	group   *group.Group
	encoder wire.Encoder
}

// New returns a rig with an empty world.
func New(test testing.TB, config protocol.Config) *Rig {
	test.Helper()
	rig := &Rig{World: NewWorld(test), Host: &Host{}, test: test}
	var err error
	if rig.group, err = group.New(&config, rig.Table, uplink.New(rig.Host, rig.Host)); err != nil {
		test.Fatal(err)
	}
	return rig
}

// Script gives the group a file, or reloads one that it has.
func (r *Rig) Script(path, text string) {
	r.Next.Sources = append(r.Next.Sources, r.source(path, text))
}

// Scripted adds a node that runs text, as the file NAME.lua.
func (r *Rig) Scripted(name, text string) value.Node {
	r.Script(name+".lua", text)
	return r.Add(name, name+".lua")
}

// Pass runs one stage, and leaves the world as it was.
func (r *Rig) Pass(stage protocol.Stage) {
	r.test.Helper()
	r.Next.Stage = stage
	r.Next.InTick = stage.InTick()
	r.Next.Delta = Step
	r.own[protocol.SignalInterrupt].Store(0)
	_, body := wire.Open(r.Next.Encode(&r.encoder))
	r.Next.Sources = nil
	r.Next.Events = nil
	message, err := r.group.Pass(&body)
	if err == nil {
		_, body = wire.Open(message)
		err = r.Result.Decode(&body)
	}
	if err != nil {
		r.test.Fatal(err)
	}
}

// Run runs one stage and applies its poses and vectors. Commands are left to the test.
func (r *Rig) Run(stage protocol.Stage) {
	r.test.Helper()
	r.Pass(stage)
	r.apply(&r.Result)
}

// Frames runs frames of one tick each. After StageStart, it runs only the stages that the group wants.
func (r *Rig) Frames(count int) {
	r.test.Helper()
	for range count {
		for stage := protocol.StageStart; stage <= protocol.StageLateUpdate; stage++ {
			if stage == protocol.StageStart || r.Result.Wants.Has(stage) {
				r.Run(stage)
			}
		}
		r.Next.Frame++
		r.Next.Time += Step
	}
}

// Expect fails the test unless exactly these lines were logged since the last
// Expect. A line is its message, and an error is "file:line: message".
func (r *Rig) Expect(want ...string) {
	r.test.Helper()
	if got := r.TakeLines(); !slices.Equal(got, want) {
		r.test.Errorf("the log has\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

// TakeLines empties the log and returns it as Expect spells it.
func (r *Rig) TakeLines() []string {
	var lines []string
	for _, line := range r.Logs {
		if line.Level == protocol.LevelError {
			line.Message = fmt.Sprintf("%s:%d: %s", r.paths[line.Origin.Script-1], line.Origin.Line, line.Message)
		}
		lines = append(lines, line.Message)
	}
	r.Logs = nil
	return lines
}
