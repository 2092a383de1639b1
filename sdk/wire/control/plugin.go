package control

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// The methods of a plugin, in the order the host calls them.
const (
	// MethodDescribe takes [Empty] and returns a [Description].
	MethodDescribe = "Describe"
	// MethodConfigure takes a [Configuration] and returns [Empty]. From then on
	// the plugin serves its link to the host.
	MethodConfigure = "Configure"
)

// Empty is a request or a response with nothing in it.
type Empty struct{}

// Description is what a plugin says about itself.
type Description struct {
	Manifest decl.Manifest `json:"manifest"`
	// Phases has bit n set if the plugin takes part in wire.Phase n.
	Phases uint32 `json:"phases"`
	// Subscribes asks for wire.KindDeliver, and for a link to each plugin that ServesFields.
	Subscribes   bool `json:"subscribes,omitempty"`
	ServesFields bool `json:"servesFields,omitempty"`
	// Rehearses says that the plugin heeds wire.Step.Rehearsal.
	Rehearses bool `json:"rehearses,omitempty"`
	// Format is zero unless the plugin keeps records.
	Format wire.Format `json:"format,omitzero"`
}

// Runs reports whether the plugin takes part in a phase.
func (d *Description) Runs(phase wire.Phase) bool {
	return d.Phases&(1<<phase) != 0
}

// Configuration is what a plugin is told before it starts.
type Configuration struct {
	Slot    string      `json:"slot"`
	Options value.Value `json:"options"`
	Seed    uint64      `json:"seed,string"`
	// Components is every component of the host and of all plugins.
	Components []decl.Component `json:"components"`
	Layers     []Layer          `json:"layers"`
}

// Layer is one of the project's layers.
type Layer struct {
	Name string `json:"name"`
	// Passes has bit n set if bodies on this layer and on layer n pass through each other.
	Passes uint32 `json:"passes,omitempty"`
}
