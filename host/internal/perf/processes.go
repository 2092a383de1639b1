package perf

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

// markEvery is how many frames pass between two readings of the kernel's clocks.
const markEvery = 30

// Process is what the host, a plugin or a script group costs. What does not apply is 0.
type Process struct {
	Name string          `json:"name"`
	Kind supervisor.Kind `json:"kind"`
	// PID and MemoryMB are 0 while it has no process.
	PID int `json:"pid,omitempty"`
	// CPUMs is of all its threads, and WaitMs is how long the host waited for it. Both are means a frame.
	CPUMs  float64 `json:"cpuMs"`
	WaitMs float64 `json:"waitMs"`
	// MemoryMB is its resident set, shared memory included.
	MemoryMB      float64 `json:"memoryMB,omitempty"`
	MemoryLimitMB float64 `json:"memoryLimitMB,omitempty"`
	// BudgetMs is the CPU time that one pass may use, and WorstPassMs how long the longest took.
	BudgetMs    float64  `json:"budgetMs,omitempty"`
	WorstPassMs float64  `json:"worstPassMs,omitempty"`
	Overruns    int      `json:"overruns"`
	Restarts    int      `json:"restarts"`
	Scripts     []Script `json:"scripts,omitempty"`
}

// mark is every process's reading after some number of frames.
type mark struct {
	frames   int
	readings []supervisor.Reading
}

// marks are what the processes' figures are measured from.
type marks struct {
	frames              int
	first, older, newer mark
}

func (m *marks) begin(processes *supervisor.Supervisor) {
	if m.first.readings == nil {
		m.first = mark{0, processes.Readings(nil)}
	}
}

func (m *marks) restart(processes *supervisor.Supervisor) {
	m.older = mark{m.frames, processes.Readings(nil)}
	m.newer = mark{m.frames, processes.Readings(nil)}
}

func (m *marks) advance(processes *supervisor.Supervisor) {
	if m.frames-m.newer.frames >= markEvery {
		m.older, m.newer = m.newer, mark{m.frames, processes.Readings(m.older.readings)}
	}
}

// Include lists one more process after the game's own.
func (p *Profiler) Include(read func() supervisor.Reading) {
	p.setup.Supervisor.Outsider = read
}

// Processes returns the host, and then each child. The means cover the last 30
// to 60 frames that were collected, or until there are any the whole game.
func (p *Profiler) Processes() []Process {
	if p.history.count > 0 {
		return p.processesSince(p.marks.older, append(p.Scripts(), p.idleKeepers()...), func(group *Group) float64 { return group.passes.worst() })
	}
	return p.ProcessTotals()
}

// ProcessTotals is Processes with means over every frame so far, which leaves out start-up.
func (p *Profiler) ProcessTotals() []Process {
	return p.processesSince(p.marks.first, p.scriptTotals(), func(group *Group) float64 { return timing.Milliseconds(group.longest) })
}

func (p *Profiler) processesSince(since mark, scripts []Script, worstPass func(*Group) float64) []Process {
	const megabyte = 1 << 20
	frames := float64(p.marks.frames - since.frames)
	var rows []Process
	for _, now := range p.setup.Supervisor.Readings(nil) {
		row := Process{Name: now.Name, Kind: now.Kind, PID: now.PID, MemoryLimitMB: float64(now.MemoryLimitMB), Restarts: now.Restarts}
		var before supervisor.Reading
		if index := slices.IndexFunc(since.readings, func(then supervisor.Reading) bool { return then.Name == now.Name && then.Kind == now.Kind }); index >= 0 {
			before = since.readings[index]
		}
		if frames > 0 {
			row.CPUMs = timing.Milliseconds(max(now.CPU-before.CPU, 0)) / frames
			row.WaitMs = timing.Milliseconds(now.Waited-before.Waited) / frames
		}
		if now.PID != 0 {
			row.MemoryMB = float64(supervisor.ResidentBytes(now.PID)) / megabyte
		}
		for _, group := range p.roll.groups {
			if now.Kind == supervisor.KindScripts && group.name == now.Name {
				group.describe(&row, scripts)
				row.WorstPassMs = worstPass(group)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func (g *Group) describe(row *Process, scripts []Script) {
	row.MemoryLimitMB, row.BudgetMs, row.Overruns = float64(g.memoryLimitMB), timing.Milliseconds(g.budget), g.overruns
	for _, script := range scripts {
		if script.Group == g.name {
			row.Scripts = append(row.Scripts, script)
		}
	}
}
