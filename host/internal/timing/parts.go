package timing

import (
	"cmp"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// summaryBodies is how many bodies a Summary names.
const summaryBodies = 16

// Body names a node that physics spent time on.
type Body struct {
	Node value.Node
	Name string
}

// Cost is the time that something took, in milliseconds a frame.
type Cost struct {
	Name string  `json:"name"`
	Ms   float64 `json:"ms"`
}

// An account holds time in all, and in the latest frame that had any.
type account struct {
	name          string
	total, latest time.Duration
	frame         int
}

// A ledger keeps accounts in the order in which they were opened.
type ledger[Key comparable] struct {
	accounts []account
	places   map[Key]int
}

func (l *ledger[Key]) charge(key Key, name string, frame int, spent time.Duration) {
	place, known := l.places[key]
	if !known {
		if l.places == nil {
			l.places = map[Key]int{}
		}
		place = len(l.accounts)
		l.places[key] = place
		l.accounts = append(l.accounts, account{})
	}
	held := &l.accounts[place]
	if held.frame != frame {
		held.frame, held.latest = frame, 0
	}
	held.name = name
	held.total += spent
	held.latest += spent
}

// costs returns what each account that has any time is worth, costliest first.
func (l *ledger[Key]) costs(worth func(*account) float64) []Cost {
	var costs []Cost
	for index := range l.accounts {
		if ms := worth(&l.accounts[index]); ms > 0 {
			costs = append(costs, Cost{l.accounts[index].name, ms})
		}
	}
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Compare(b.Ms, a.Ms) })
	return costs
}

// A breakdown splits the buckets further. Its figures are the children's own.
type breakdown struct {
	parts       ledger[string]
	bodies      ledger[value.Node]
	timesBodies bool
	assets      assetCosts
}

// TimeBodies says whether the solver is to time each body, which slows it. Turning
// that off forgets the bodies.
func (m *Meter) TimeBodies(on bool) {
	if m.timesBodies = on; !on {
		m.bodies = ledger[value.Node]{}
	}
}

// TimesBodies reports what TimeBodies was last told.
func (m *Meter) TimesBodies() bool {
	return m.timesBodies
}

// ChargePart adds to the present frame's time in a named part of a bucket.
func (m *Meter) ChargePart(name string, spent time.Duration) {
	m.parts.charge(name, name, len(m.frames), spent)
}

// ChargeBody adds to the present frame's time for a body, if bodies are timed.
func (m *Meter) ChargeBody(body Body, spent time.Duration) {
	if m.timesBodies {
		m.bodies.charge(body.Node, body.Name, len(m.frames), spent)
	}
}

// LastParts returns the parts of the last finished frame, costliest first. Call it before the next frame's ticks.
func (m *Meter) LastParts() []Cost {
	return m.parts.costs(m.inLastFrame)
}

// LastBodies is LastParts for bodies.
func (m *Meter) LastBodies() []Cost {
	return m.bodies.costs(m.inLastFrame)
}

func (m *Meter) inLastFrame(held *account) float64 {
	if held.frame != len(m.frames)-1 {
		return 0
	}
	return Milliseconds(held.latest)
}

func (m *Meter) summarizeBreakdown(summary *Summary) {
	mean := func(held *account) float64 { return Milliseconds(held.total) / float64(len(m.frames)) }
	summary.Parts = map[string]float64{}
	for _, part := range m.parts.costs(mean) {
		summary.Parts[part.Name] = part.Ms
	}
	bodies := m.bodies.costs(mean)
	summary.Bodies = bodies[:min(len(bodies), summaryBodies)]
}
