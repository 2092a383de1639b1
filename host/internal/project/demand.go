package project

import (
	"path"
	"regexp"
	"slices"
)

// navigationSlot is built in, but is off in a project that has no use for it.
const navigationSlot = "navigation"

// navigationWords are what a script that uses navigation must spell out, in either style.
var navigationWords = regexp.MustCompile(`\b(nav|findPath|getNearestNavPoint|moveTo|followPath)\b`)

// ShippedSlots returns the slots that need no `use`: the [BuiltInSlots], and those that are on only in demand.
func ShippedSlots() []string {
	return append(BuiltInSlots(), navigationSlot)
}

// DemandedSlots returns the shipped slots that project.toml does not mention, and
// that a script does. With every set, it takes all of them to be wanted.
func (p *Project) DemandedSlots(every bool) []Slot {
	configured := slices.ContainsFunc(p.Config.Slots, func(slot Slot) bool { return slot.Name == navigationSlot })
	if configured || !every && !p.scriptsMention(navigationWords) {
		return nil
	}
	return []Slot{DefaultSlot(navigationSlot)}
}

// scriptsMention passes over a file that cannot be read: loading that will say what is wrong.
func (p *Project) scriptsMention(words *regexp.Regexp) bool {
	for file, err := range p.Walk(".") {
		if err != nil || path.Ext(file) != ".lua" {
			continue
		}
		if source, err := p.ReadScript(file); err == nil && words.Match(source) {
			return true
		}
	}
	return false
}
