package document

import "github.com/bulkhead-engine/bulkhead/host/internal/game"

// Company is other games that play along with the document's, as a room's clients do.
type Company interface {
	// Begin comes before the document's game begins to play. Its error refuses the play.
	Begin() error
	// Frame and IdleFrame follow the game's own, while the document is Busy.
	Frame(seconds float64)
	IdleFrame(seconds float64)
	// Abandon has no script run again. It may be called while a child is late.
	Abandon()
	// End comes before the document's game ends its play.
	End()
}

// alone is the company of a document that has none.
type alone struct{}

func (alone) Begin() error      { return nil }
func (alone) Frame(float64)     {}
func (alone) IdleFrame(float64) {}
func (alone) Abandon()          {}
func (alone) End()              {}

// PlayWith gives every later play a company.
func (d *Document) PlayWith(company Company) {
	d.company = company
}

// Lend lets another game's plugins read the scene's unsaved sculpting.
func (d *Document) Lend(other *game.Game) {
	other.Plugins().ServeFiles(d.sculptings.read)
}
