package timing

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// NamedBodies is how many bodies a frame or a Summary names.
const NamedBodies = 16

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

// A ledger keeps accounts in the order in which they were opened.
type ledger[Key comparable] struct {
	accounts []Cost
	places   map[Key]int
}

func (l *ledger[Key]) charge(key Key, name string, spent time.Duration) {
	place, known := l.places[key]
	if !known {
		if l.places == nil {
			l.places = map[Key]int{}
		}
		place = len(l.accounts)
		l.places[key] = place
		l.accounts = append(l.accounts, Cost{})
	}
	l.accounts[place].Name = name
	l.accounts[place].Ms += Milliseconds(spent)
}

func (l *ledger[Key]) empty() {
	l.accounts = l.accounts[:0]
	clear(l.places)
}

// ranked replaces a list with the accounts that have any time, spread over some frames, costliest first.
func (l *ledger[Key]) ranked(costs []Cost, frames int) []Cost {
	costs = costs[:0]
	for _, account := range l.accounts {
		if account.Ms > 0 {
			costs = append(costs, Cost{account.Name, account.Ms / float64(frames)})
		}
	}
	Rank(costs)
	return costs
}

// A breakdown splits the buckets further, over the whole game and in the latest frame.
type breakdown struct {
	parts, latestParts   ledger[string]
	bodies, latestBodies ledger[value.Node]
	// totalsBodies and watchesBodies say which of the bodies' ledgers are wanted.
	totalsBodies, watchesBodies bool
	assets                      assetCosts
	// inParts is indexed by Bucket, and holds how much of each one's total its parts have.
	inParts []time.Duration
	// remainder spans the present frame's untimed time. It is charged only if it has been named.
	remainder Part
}

func (b *breakdown) beginBreakdown() {
	b.latestParts.empty()
	b.latestBodies.empty()
}

// TimeBodies says whether the summary is to name the costliest bodies. Timing them slows the solver.
func (m *Meter) TimeBodies(on bool) {
	m.totalsBodies = on
}

// WatchBodies has the bodies timed for LastBodies alone, which keeps nothing of earlier frames.
func (m *Meter) WatchBodies(on bool) {
	m.watchesBodies = on
}

// TimesBodies reports whether the solver is to time each body.
func (m *Meter) TimesBodies() bool {
	return m.totalsBodies || m.watchesBodies
}

// ChargePart adds time that something else has measured to a named part of the present bucket.
func (m *Meter) ChargePart(name string, spent time.Duration) {
	m.chargeIn(m.current, name, spent)
}

func (m *Meter) chargeIn(bucket Bucket, name string, spent time.Duration) {
	if !m.began.IsZero() {
		m.inParts[bucket] += spent
		m.parts.charge(name, name, spent)
		m.latestParts.charge(name, name, spent)
	}
}

// Part is a named part of a bucket that is being timed.
type Part struct {
	meter  *Meter
	name   string
	bucket Bucket
	before time.Duration
}

// BeginPart starts to time a part of the present bucket. What goes to other buckets, or to other
// parts, before it ends is left out. To time a function: defer meter.BeginPart(name).End().
func (m *Meter) BeginPart(name string) Part {
	return Part{m, name, m.current, m.unnamed(m.current)}
}

// End charges the part. Call it in the frame in which the part began.
func (p Part) End() {
	p.meter.chargeIn(p.bucket, p.name, max(p.meter.unnamed(p.bucket)-p.before, 0))
}

// NameUntimed has the present frame end by giving a name to all its untimed time that has none.
func (m *Meter) NameUntimed(name string) {
	m.remainder.name = name
}

// unnamed returns all the time that a bucket has had outside its parts.
func (m *Meter) unnamed(bucket Bucket) time.Duration {
	spent := m.totals[bucket] - m.inParts[bucket]
	if bucket == m.current && !m.began.IsZero() {
		spent += time.Since(m.since)
	}
	return spent
}

// ChargeBody adds to the present frame's time for a body.
func (m *Meter) ChargeBody(body Body, spent time.Duration) {
	if m.totalsBodies {
		m.bodies.charge(body.Node, body.Name, spent)
	}
	if m.TimesBodies() {
		m.latestBodies.charge(body.Node, body.Name, spent)
	}
}

// LastParts replaces a list with the parts of the last finished frame, costliest first. Call it before the next one begins.
func (m *Meter) LastParts(costs []Cost) []Cost {
	return m.latestParts.ranked(costs, 1)
}

// LastBodies is LastParts for the costliest bodies.
func (m *Meter) LastBodies(costs []Cost) []Cost {
	costs = m.latestBodies.ranked(costs, 1)
	return costs[:min(len(costs), NamedBodies)]
}

func (m *Meter) summarizeBreakdown(summary *Summary) {
	summary.Parts = map[string]float64{}
	for _, part := range m.parts.ranked(nil, m.frames.count) {
		summary.Parts[part.Name] = part.Ms
	}
	bodies := m.bodies.ranked(nil, m.frames.count)
	summary.Bodies = bodies[:min(len(bodies), NamedBodies)]
}
