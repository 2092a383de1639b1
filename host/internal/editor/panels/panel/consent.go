package panel

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/rack"
)

// AskToRun asks whether a plugin may run, if the request needs that, and calls then unless the user says no.
func (e *Editor) AskToRun(request rack.Request, then func(rack.Answer)) {
	if !request.NeedsConsent {
		then(rack.Answer{})
		return
	}
	allow := func(remember bool) func() {
		return func() { then(rack.Answer{Allow: true, Remember: remember}) }
	}
	e.Ask(Question{
		Title:   "Run this plugin?",
		Text:    fmt.Sprintf("The slot %s would be filled by %q.\n\nA plugin is native code with all your rights. It is not sandboxed, as scripts are.", request.Slot, request.Program),
		Answers: []Answer{{Label: "Don't run it"}, {Label: "Allow this time", Then: allow(false)}, {Label: "Allow always", Then: allow(true)}},
	})
}
