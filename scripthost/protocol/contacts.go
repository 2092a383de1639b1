package protocol

import "github.com/bulkhead-engine/bulkhead/sdk/wire"

// CommandListen says how much the group's scripts on Node want to hear of its contacts. Ticket is a [Hearing].
const CommandListen CommandKind = 80

// Hearing is how much is told of a node's contacts.
type Hearing uint8

// The degrees of hearing.
const (
	HearNothing Hearing = iota
	// HearChanges is told when a contact begins and ends.
	HearChanges
	// HearAll is also told in every tick between.
	HearAll
)

// ContactPhase is how far a contact has got.
type ContactPhase uint64

// The phases, in the order in which a tick delivers them.
const (
	ContactExit ContactPhase = iota
	ContactEnter
	ContactStay
)

// Contact is one call of a contact hook. It is with its Obstacle if Other is zero.
type Contact struct {
	wire.ObstacleContact
	Phase ContactPhase
}
