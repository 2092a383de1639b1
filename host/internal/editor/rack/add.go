package rack

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
)

// permit says why the program may not run, or records the consent if it is to last.
func (r Request) permit(answer Answer) error {
	switch {
	case r.NeedsConsent && !answer.Allow:
		return slots.ErrNotAllowed
	case r.NeedsConsent && answer.Remember:
		return r.grant.Remember()
	}
	return r.err
}

// Add has start run the program in a slot that the game does not have yet, if the answer allows that.
func (r Request) Add(answer Answer, start func(slot, program string) error) error {
	if err := r.permit(answer); err != nil {
		return fmt.Errorf("the slot %s was not given %s: %w", r.Slot, r.use, err)
	}
	return start(r.Slot, r.Program)
}
