package wire

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// ContactFlags are the yes-or-no facts about a contact.
type ContactFlags uint64

// The flags of a contact.
const (
	// ContactTrigger marks an overlap in which nothing is pushed.
	ContactTrigger ContactFlags = 1 << iota
	// ContactEnded says that the two no longer touch. Either may have been destroyed.
	ContactEnded
	// ContactOld says that they already touched when Node began to listen.
	ContactOld
)

// Contact is a touch between two nodes, as one of them feels it.
type Contact struct {
	Node, Other value.Node
	// Point is in world space, and Normal is a unit vector out of Other.
	Point, Normal geom.Vec3
	// Impulse is the push along Normal over the tick, in N·s.
	Impulse float64
	// Speed is how fast the two were closing as the tick began, in m/s.
	Speed float64
	Flags ContactFlags
}

// ObstacleName is one solid of a published item: the item's Source and the solid's ID.
type ObstacleName struct {
	Source, ID uint64
}

// ObstacleContact is a touch between a node and a solid that has none. Other is zero.
type ObstacleContact struct {
	Contact
	Obstacle ObstacleName
}

// Sane reports whether every number is sane.
func (c *Contact) Sane() bool {
	return c.Point.Sane() && c.Normal.Sane() && geom.Sane(c.Impulse) && geom.Sane(c.Speed)
}
