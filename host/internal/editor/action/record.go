// Package action keeps the records of what the editor was asked to do, and of what came of it.
package action

import (
	"cmp"
	"errors"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Kind is the sort of action that a record is of.
type Kind string

// The kinds. Whatever is none of the others is a Command, and its record's Name says which.
const (
	Drag      Kind = "drag"
	Grab      Kind = "grab"
	Delete    Kind = "delete"
	Duplicate Kind = "duplicate"
	Command   Kind = "command"
	Select    Kind = "select"
)

// Outcome is how an action ended.
type Outcome string

// The outcomes.
const (
	Committed Outcome = "committed"
	Partial   Outcome = "partial"
	Refused   Outcome = "refused"
	Cancelled Outcome = "cancelled"
	Noop      Outcome = "noop"
)

// Record is one finished action. It never changes once it is published.
type Record struct {
	Action Kind `json:"action"`
	// Name is the command or the edit, such as "rename".
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
	// Reason is empty after a clean commit.
	Reason   Reason `json:"reason,omitempty"`
	Detail   string `json:"detail,omitempty"`
	Entities []Row  `json:"entities"`
	// Committed counts the rows that came out as asked, Changed those that are not as they were, and Refused those that failed.
	Committed int `json:"committed"`
	Changed   int `json:"changed"`
	Refused   int `json:"refused"`
	// Seq counts from 1. AtMs is when the action ended, from the start of the log.
	Seq        uint64  `json:"seq"`
	AtMs       float64 `json:"atMs"`
	DurationMs float64 `json:"durationMs"`
	// Gesture is nil for all but a drag.
	*Gesture
}

// Gesture is what a gizmo made of the pointer.
type Gesture struct {
	// Unit is "metres", "radians" or "factor".
	Unit string `json:"unit"`
	// PointerAsked is before snapping and Applied after: tables of x, y and z, of radians, or of factor.
	PointerAsked  value.Value `json:"pointerAsked"`
	Applied       value.Value `json:"applied"`
	Snapping      bool        `json:"snapping"`
	SnapIncrement float64     `json:"snapIncrement"`
}

// Row is what an action did to one node. A nil State is a node that is not there.
type Row struct {
	ID        string `json:"id"`
	Before    *State `json:"before"`
	Requested *State `json:"requested"`
	After     *State `json:"after"`
	Reason    Reason `json:"reason,omitempty"`
	Detail    string `json:"detail,omitempty"`
	// Changed says that the node is not as it was.
	Changed bool `json:"changed"`
}

// State is a node at one moment, in its parent's space.
type State struct {
	Name     string     `json:"name"`
	Parent   string     `json:"parent,omitempty"`
	Position [3]float64 `json:"position"`
	// Rotation is yaw, pitch and roll in radians.
	Rotation [3]float64 `json:"rotation"`
	Scale    [3]float64 `json:"scale"`
	// Value is the part that the action was about, if that is none of the above: a field, say.
	Value value.Value `json:"value"`
}

// Triple spells a vector as a State does.
func Triple(vector geom.Vec3) [3]float64 {
	return [3]float64{vector.X, vector.Y, vector.Z}
}

// Err returns nil if nothing went wrong, which covers an action that was cancelled or had nothing to do.
func (r *Record) Err() error {
	if r.Outcome != Refused && r.Outcome != Partial {
		return nil
	}
	return errors.New(r.Detail)
}

// ID returns that of the first row, which for an action that makes a node is the new one's. It is "" if there is none.
func (r *Record) ID() string {
	if len(r.Entities) == 0 {
		return ""
	}
	return r.Entities[0].ID
}

// End gives a record an outcome that does not follow from its rows.
func (r *Record) End(outcome Outcome, reason Reason, detail string) *Record {
	r.Outcome, r.Reason, r.Detail = outcome, reason, detail
	return r
}

// tally counts the rows, and lets them decide the outcome if nothing else has.
func (r *Record) tally() {
	var fault *Row
	r.Committed, r.Changed, r.Refused = 0, 0, 0
	for index := range r.Entities {
		row := &r.Entities[index]
		if row.Changed {
			r.Changed++
		}
		switch row.Reason {
		case "":
			r.Committed++
		case Unchanged:
		case WriteDiverged, UserCancelled, PivotLost:
			fault = cmp.Or(fault, row)
		default:
			r.Refused++
			fault = cmp.Or(fault, row)
		}
	}
	switch {
	case r.Outcome != "":
	case fault != nil && r.Refused == len(r.Entities):
		r.End(Refused, fault.Reason, fault.Detail)
	case fault != nil:
		r.End(Partial, fault.Reason, fault.Detail)
	case r.Committed == 0:
		r.End(Noop, Unchanged, "")
	default:
		r.Outcome = Committed
	}
	r.Detail = cmp.Or(r.Detail, r.Reason.Meaning())
}
