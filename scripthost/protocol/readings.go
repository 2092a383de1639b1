package protocol

import "github.com/bulkhead-engine/bulkhead/sdk/value"

// MaxReadings is how many of the variables in a player's control scripts the server tells of at a time.
const MaxReadings = 24

// Reading is a number or a boolean that a control script keeps on the server.
type Reading struct {
	Node value.Node
	// Path names the script on the node, and the variable in the script.
	Path   uint32
	Kind   ReadingKind
	Number float64
}

// ReadingKind says what a variable holds.
type ReadingKind uint32

// The kinds.
const (
	ReadingNumber ReadingKind = iota
	ReadingFalse
	ReadingTrue
)
