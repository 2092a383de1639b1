package sdk

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Node names one node of the world.
type Node = value.Node

// Plugin is what every plugin implements. It takes on more by implementing the
// other interfaces of this package. A misspelt method is silently not one of
// them, so have the compiler check: var _ sdk.ForcesPhase = (*wind)(nil).
type Plugin interface {
	// Declare is called once, before anything else.
	Declare() decl.Manifest
	// Start is called once, with the checked options. The world may still be
	// empty. An error stops the project from loading.
	Start(engine *Engine) error
}

// Change is a set of things that happened to a node.
type Change = table.Change

// The changes that a [Watcher] hears of.
const (
	// Added is the first that a plugin hears of a node. It comes alone.
	Added = table.ChangeCreated
	// RecordChanged covers the name, tags, layer and components.
	RecordChanged = table.ChangeRecord
	// Reparented says that the node has another parent.
	Reparented = table.ChangeParent
	// Moved, Turned and Scaled are of the pose in world space, so they also
	// follow from a change to an ancestor.
	Moved  = table.ChangePosition
	Turned = table.ChangeRotation
	Scaled = table.ChangeScale
	// VelocitySet, AngularVelocitySet and AsleepSet say that a script or an
	// edit wrote that part of the node's [Motion].
	VelocitySet        = table.ChangeVelocity
	AngularVelocitySet = table.ChangeAngularVelocity
	AsleepSet          = table.ChangeAsleep
	// ListeningChanged says that [World.Listens] may have changed.
	ListeningChanged = table.ChangeListens
)

// Watcher is a plugin that follows the enabled nodes that carry one of its own
// components or one that its manifest watches.
//
// The calls come before each phase and each answer, at most one NodeChanged for
// a node, in an order that is the same on every run. What [SolvePhase] reports,
// or a [Frame] carries, is not among the changes; read [World] for it.
type Watcher interface {
	// NodeChanged reports a node that is new or has changed.
	NodeChanged(node Node, change Change)
	// NodeRemoved reports a node that was destroyed or disabled, or lost the
	// component. Removals come before the other changes.
	NodeRemoved(node Node)
}
