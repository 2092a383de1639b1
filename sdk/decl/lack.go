package decl

import (
	"errors"
	"fmt"
	"strings"
)

// Lack is something that plugins in a slot are expected to do, and this one does not.
// The host says so when the plugin starts, and `bulkhead plugin test` skips the checks that need it.
type Lack struct {
	// Name is one of these, and covers what is below it:
	//   - a function, "spherecast", or a table of them, "assembly". A call raises an error that gives the reason;
	//   - a component, "Joint", one field, "RigidBody.trigger", or one value, "RigidBody.shape.mesh".
	//     The first node that asks for it gets a warning;
	//   - a feature of the slot's contract, such as "contacts". Package conformance lists them.
	Name string `json:"name"`
	// Reason is a clause for the user: "its solver has no joints".
	Reason string `json:"reason"`
}

// Lacking returns the entry under Lacks that covers a name, or nil.
func (m *Manifest) Lacking(name string) *Lack {
	for index := range m.Lacks {
		if rest, found := strings.CutPrefix(name, m.Lacks[index].Name); found && (rest == "" || rest[0] == '.') {
			return &m.Lacks[index]
		}
	}
	return nil
}

// String gives the name and the reason.
func (l Lack) String() string {
	return fmt.Sprintf("%s (%s)", l.Name, l.Reason)
}

func validateLacks(lacks []Lack) error {
	for _, lack := range lacks {
		if lack.Name == "" || lack.Reason == "" {
			return errors.New("each entry under Lacks needs a name and a reason")
		}
	}
	return nil
}
