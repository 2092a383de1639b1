package decl

import "fmt"

// Storage is a component's tier: who sees its fields, and how often they are worked on.
type Storage string

// The tiers.
const (
	// Temporal fields are state of the simulation that every player must agree on. Every change is sent to them.
	Temporal Storage = "temporal"
	// Volatile fields may change in every frame, and stay on one machine.
	Volatile Storage = "volatile"
	// Cold fields are settings. They stay on one machine, and no system visits them in a tick or a frame.
	Cold Storage = "cold"
)

// StaysLocal reports whether changes to the fields are kept from the other players. With no tier, they are not.
func (c *Component) StaysLocal() bool { return c.Storage == Volatile || c.Storage == Cold }

func (s Storage) validate() error {
	if s != "" && s != Temporal && s != Volatile && s != Cold {
		return fmt.Errorf("the storage %q is not accepted; it takes %s, %s or %s", s, Temporal, Volatile, Cold)
	}
	return nil
}
