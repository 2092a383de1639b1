package pattern

import "strings"

// pollInterval is the work between polls, in items tried and bytes scanned.
const pollInterval = 4096

// noMatch is the position of a match that has failed.
const noMatch = -1

// Span is the bytes of a subject from Start up to, and not including, End.
type Span struct {
	Start, End int
}

// choice is a repetition that could still take another number of characters.
type choice struct {
	item int
	// position is where it now ends, and least where a greedy one may end at the earliest.
	position, least int
}

// Matcher is the working memory of a search. Searches that reuse one allocate nothing.
type Matcher struct {
	// Poll is called every few microseconds of work. It may panic to end the search.
	Poll func()
	// Captures are those of the last match. A position capture sets only Start.
	Captures [MaxCaptures]Span

	choices []choice
	work    int
}

// Find returns the first match that starts at from or later. It passes over one
// that ends at previousEnd, so that a series of searches finds no empty match
// right behind another match; give -1 for the first of a series.
func (m *Matcher) Find(pattern *Pattern, subject string, from, previousEnd int) (match Span, found bool, err error) {
	for start := from; start <= len(subject); start++ {
		end, err := m.matchAt(pattern, subject, start)
		if err != nil {
			return Span{}, false, err
		}
		if end != noMatch && end != previousEnd {
			return Span{start, end}, true, nil
		}
		if pattern.Anchored {
			break
		}
	}
	return Span{}, false, nil
}

// matchAt need not undo captures when it backtracks, since it passes every later item again.
func (m *Matcher) matchAt(pattern *Pattern, subject string, position int) (int, error) {
	m.choices = m.choices[:0]
	for next := 0; next < len(pattern.items); next++ {
		if m.work++; m.work >= pollInterval {
			m.work = 0
			m.Poll()
		}
		current := &pattern.items[next]
		switch current.operation {
		case malformed:
			return noMatch, pattern.fault
		case one:
			if position < len(subject) && current.members.has(subject[position]) {
				position++
			} else {
				position = noMatch
			}
		case optional, longest, longestNotEmpty:
			position = m.takeMost(current, next, subject, position)
		case shortest:
			m.choices = append(m.choices, choice{item: next, position: position})
		default:
			position = m.stepWithoutChoice(pattern, current, subject, position)
		}
		if position == noMatch {
			if next, position = m.backtrack(pattern, subject); position == noMatch {
				break
			}
		}
	}
	return position, nil
}

func (m *Matcher) takeMost(current *item, index int, subject string, start int) int {
	least, most := start, len(subject)
	switch current.operation {
	case longestNotEmpty:
		least++
	case optional:
		most = min(most, start+1)
	}
	end := start
	for end < most && current.members.has(subject[end]) {
		end++
	}
	m.work += end - start
	if end < least {
		return noMatch
	}
	if end > least {
		m.choices = append(m.choices, choice{item: index, position: end, least: least})
	}
	return end
}

// backtrack moves the latest choice that can move, and returns its item and where that now ends.
func (m *Matcher) backtrack(pattern *Pattern, subject string) (index, position int) {
	for len(m.choices) > 0 {
		latest := &m.choices[len(m.choices)-1]
		repeated := &pattern.items[latest.item]
		if repeated.operation != shortest {
			if latest.position > latest.least {
				latest.position--
				return latest.item, latest.position
			}
		} else if latest.position < len(subject) && repeated.members.has(subject[latest.position]) {
			latest.position++
			return latest.item, latest.position
		}
		m.choices = m.choices[:len(m.choices)-1]
	}
	return 0, noMatch
}

func (m *Matcher) stepWithoutChoice(pattern *Pattern, current *item, subject string, position int) int {
	capture := &m.Captures[current.capture]
	switch current.operation {
	case openCapture, positionCapture:
		capture.Start = position
	case closeCapture:
		capture.End = position
	case backReference:
		if pattern.Captures[current.capture] == Position {
			return noMatch
		}
		earlier := subject[capture.Start:capture.End]
		m.work += len(earlier)
		if !strings.HasPrefix(subject[position:], earlier) {
			return noMatch
		}
		return position + len(earlier)
	case balanced:
		return m.skipBalanced(current, subject, position)
	case frontier:
		if current.members.has(byteAt(subject, position-1)) || !current.members.has(byteAt(subject, position)) {
			return noMatch
		}
	case subjectEnd:
		if position < len(subject) {
			return noMatch
		}
	}
	return position
}

func (m *Matcher) skipBalanced(current *item, subject string, start int) int {
	if start == len(subject) || subject[start] != current.opening {
		return noMatch
	}
	depth := 1
	for position := start + 1; position < len(subject); position++ {
		m.work++
		switch subject[position] {
		case current.closing:
			if depth--; depth == 0 {
				return position + 1
			}
		case current.opening:
			depth++
		}
	}
	return noMatch
}

// byteAt reads zero beyond either end.
func byteAt(subject string, position int) byte {
	if position < 0 || position >= len(subject) {
		return 0
	}
	return subject[position]
}
