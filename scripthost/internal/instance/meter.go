package instance

import (
	"sync/atomic"
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/memory"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/uplink"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// meter shares a pass's time out among scripts, and gives the strikes. The host
// says when the budget is spent; the meter only says by whom. It reads the clock
// when the script changes, not for each instance.
type meter struct {
	host      *uplink.Uplink
	signal    *atomic.Uint32
	epoch     time.Time
	lastStamp time.Duration
	running   *Script
	// entered holds the scripts that have run in this pass.
	entered []*Script
	// allocations is nil unless they are being counted.
	allocations *memory.Counter

	state *vm.State
	// cues are the overruns that a replayed pass has yet to have, and step is where the latest interrupt came.
	cues []protocol.Cue
	step uint64
}

func newMeter(host *uplink.Uplink, state *vm.State) meter {
	return meter{host: host, state: state, signal: host.Running(), epoch: time.Now()}
}

// await has the pass overrun at the cues.
func (m *meter) await(cues []protocol.Cue) {
	if m.cues, m.state.InterruptAt = cues, 0; len(cues) > 0 {
		m.state.InterruptAt = cues[0].Step
	}
}

// culprit returns whom to blame for an interrupt at the present step, or nil.
func (m *meter) culprit() *Script {
	if !m.state.Taped() {
		return m.heaviest()
	}
	if m.step = m.state.Steps; len(m.cues) > 0 && m.step == m.cues[0].Step {
		cued := m.cues[0].Script
		m.await(m.cues[1:])
		for _, script := range m.entered {
			if uint64(script.ID) == cued && !script.blamed {
				return script
			}
		}
	}
	return m.heaviest()
}

func (m *meter) enter(script *Script, hook Hook) {
	if script != m.running {
		m.charge()
		m.running = script
		m.signal.Store(script.ID)
		if script.ran == 0 {
			m.entered = append(m.entered, script)
		}
	}
	script.ran |= 1 << hook
	script.lastHook = hook
}

func (m *meter) charge() {
	now := time.Since(m.epoch)
	var allocated uint64
	if m.allocations != nil {
		allocated = m.allocations.Lap()
	}
	if m.running != nil {
		m.running.used += now - m.lastStamp
		m.running.cost.Spent += now - m.lastStamp
		m.running.cost.Allocated += allocated
	}
	m.lastStamp = now
}

// heaviest returns the script that has used most of the present budget, or nil if none has run.
func (m *meter) heaviest() *Script {
	m.charge()
	var heaviest *Script
	for _, script := range m.entered {
		if !script.blamed && (heaviest == nil || script.used > heaviest.used) {
			heaviest = script
		}
	}
	return heaviest
}

// interrupted decides the fate of the running hook. One that merely came after
// the culprit carries on from where it is, on the fresh budget.
func (m *meter) interrupted() (abandon bool) {
	culprit := m.culprit()
	if culprit == m.running || culprit == nil {
		return true
	}
	m.blame(culprit, 0)
	return false
}

func (m *meter) blame(script *Script, line uint32) {
	script.blamed = true
	script.strikes[script.lastHook]++
	strikes := script.strikes[script.lastHook]
	script.Stopped = script.Stopped || strikes >= protocol.MaxStrikes
	m.host.Overrun(protocol.Overrun{
		Origin: protocol.Origin{Script: script.ID, Line: line}, Hook: script.hookName(script.lastHook), Strikes: strikes, Step: m.step,
	})
	m.charge()
	for _, entered := range m.entered {
		entered.used = 0
	}
}

func (m *meter) endPass() {
	// The last hook may have spent the budget inside a Go function and then returned.
	if m.state.Steps++; m.host.Interrupt().Load() != 0 || m.state.Steps == m.state.InterruptAt {
		if culprit := m.culprit(); culprit != nil {
			m.blame(culprit, 0)
		}
	}
	if m.running != nil {
		m.charge()
	}
	for _, script := range m.entered {
		script.cost.Script = uint64(script.ID)
		m.host.Costs.Scripts = append(m.host.Costs.Scripts, script.cost)
		script.cost = protocol.ScriptCost{}
		for hook := range hookCount {
			if script.ran.has(hook) && (!script.blamed || hook != script.lastHook) {
				script.strikes[hook] = 0
			}
		}
		script.used = 0
		script.ran = 0
		script.blamed = false
	}
	m.entered = m.entered[:0]
	m.running = nil
	m.signal.Store(0)
}
