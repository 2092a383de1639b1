package panel

import (
	"cmp"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/autosave"
)

// AskToSave asks what is to become of some unsaved work.
func (e *Editor) AskToSave(what string, save, lose func()) {
	e.Ask(Question{
		Title:   "Unsaved changes",
		Text:    fmt.Sprintf("Save the changes to %s? Otherwise they are lost.", what),
		Answers: []Answer{{Label: "Save", Then: save}, {Label: "Don't save", Then: lose}},
	})
}

// Recovery is one kind of work that outlasts a crash.
type Recovery struct {
	// Title is the dialog's, and Untitled names work that has no file.
	Title, Untitled string
	// Recover opens an offer, and reports whether there is room for another.
	Recover func(autosave.Offer) (more bool)
}

// OfferRecovery asks about each offer in turn. Cancel leaves the rest for the next run.
func (e *Editor) OfferRecovery(kind Recovery, offers []autosave.Offer) {
	if len(offers) == 0 {
		return
	}
	offer := offers[0]
	e.Ask(Question{
		Title: kind.Title,
		Text: fmt.Sprintf("The editor ended with unsaved changes to %s, last kept on %s. Recover opens them, and changes no file until you save.",
			cmp.Or(offer.Scene, kind.Untitled), offer.Time.Local().Format("2 January at 15:04")),
		Answers: []Answer{
			{Label: "Recover", Then: func() {
				if kind.Recover(offer) {
					e.OfferRecovery(kind, offers[1:])
				}
			}},
			{Label: "Discard", Then: func() {
				e.Report(offer.Delete())
				e.OfferRecovery(kind, offers[1:])
			}},
		},
	})
}
