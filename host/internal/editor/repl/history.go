package repl

import (
	"errors"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
)

// How many entries a history keeps, and the longest that it keeps.
const (
	maxEntries    = 200
	maxEntryBytes = 16 << 10
)

// History is the entries that were run, oldest first, and the user's place among them.
type History struct {
	Entries []string `json:"entries"`
	// back is how many entries up the user has gone, and draft is what they had typed before that.
	back  int
	draft string
}

// Add makes an entry the newest, and goes back to an empty draft.
func (h *History) Add(entry string) {
	if h.back, h.draft = 0, ""; len(entry) > maxEntryBytes {
		return
	}
	h.Entries = append(slices.DeleteFunc(h.Entries, func(old string) bool { return old == entry }), entry)
	h.Entries = h.Entries[max(len(h.Entries)-maxEntries, 0):]
}

// Move goes that many entries back from the text that is shown, or forward, and returns the text to show.
func (h *History) Move(back int, shown string) string {
	target := h.back + back
	if target < 0 || target > len(h.Entries) {
		return shown
	}
	if h.back == 0 {
		h.draft = shown
	}
	if h.back = target; target == 0 {
		return h.draft
	}
	return h.Entries[len(h.Entries)-target]
}

// Unfinished reports whether an entry lacks only more lines.
func Unfinished(source string) bool {
	unfinished := false
	for _, form := range []string{"return " + source, source} {
		const padding = "\n\n"
		_, err := syntax.Parse("", form+padding)
		fault, faulty := errors.AsType[*syntax.Error](err)
		if !faulty {
			return false
		}
		// A fault that lies past the source is its end. One in a long bracket goes away when that is closed.
		_, closed := syntax.Parse("", form+padding+"]]")
		inBracket := strings.Contains(form, "[[") && (closed == nil || closed.Error() != err.Error())
		unfinished = unfinished || inBracket || fault.Line > strings.Count(form, "\n")+1
	}
	return unfinished
}
