package component

import "github.com/bulkhead-engine/bulkhead/sdk/decl"

// Declarations returns every component in the order declared, to send to a child.
func (c *Catalog) Declarations() []decl.Component {
	declarations := make([]decl.Component, len(c.names))
	for index, name := range c.names {
		declarations[index] = c.entries[name].declaration
	}
	return declarations
}
