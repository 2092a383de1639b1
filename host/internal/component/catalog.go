// Package component declares the components that the host itself acts on, and
// keeps the catalog of all that a node can carry, the plugins' included.
package component

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/player"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The names of the host's components.
const (
	MeshName   = "Mesh"
	CameraName = "Camera"
	LightName  = "Light"
)

// Host is the owner of the host's own components. No slot can have this name.
const Host = "the host"

// Catalog holds every component that a node can carry. While no slot is being
// swapped it is safe for concurrent use.
type Catalog struct {
	names    []string
	entries  map[string]*entry
	revision uint64
}

type entry struct {
	declaration decl.Component
	owner       string
	// agree tests what no single field can: that the fields suit each other.
	agree func(decl.Values) error
}

// NewCatalog returns a catalog of the host's own components.
func NewCatalog() *Catalog {
	catalog := &Catalog{entries: map[string]*entry{}}
	catalog.put(&entry{declaration: Mesh(), owner: Host, agree: checkMesh})
	catalog.put(&entry{declaration: Camera(), owner: Host, agree: checkCamera})
	catalog.put(&entry{declaration: Light(), owner: Host, agree: checkLight})
	catalog.put(&entry{declaration: widgetComponent(), owner: Host})
	catalog.put(&entry{declaration: Animator(), owner: Host})
	catalog.put(&entry{declaration: particlesComponent(), owner: Host})
	catalog.put(&entry{declaration: multiplayer(), owner: Host})
	catalog.put(&entry{declaration: player.ControlsComponent(), owner: Host, agree: player.CheckControls})
	catalog.put(&entry{declaration: player.RigComponent(), owner: Host, agree: player.CheckRig})
	catalog.putLooks()
	return catalog
}

func (c *Catalog) put(added *entry) {
	c.names = append(c.names, added.declaration.Name)
	c.entries[added.declaration.Name] = added
}

// Add enters the components that a slot's plugin declares. If a name is
// declared twice it enters none of them.
func (c *Catalog) Add(slot string, components []decl.Component) error {
	own := map[string]bool{}
	for _, declared := range components {
		if taken := c.entries[declared.Name]; taken != nil {
			return fmt.Errorf("the component %s is declared twice, by %s and by %s", declared.Name, taken.owner, slot)
		}
		if own[declared.Name] {
			return fmt.Errorf("the component %s is declared twice by %s", declared.Name, slot)
		}
		own[declared.Name] = true
	}
	for _, declared := range components {
		c.put(&entry{declaration: declared, owner: slot})
	}
	return nil
}

// Remove takes out the components that a slot declared.
func (c *Catalog) Remove(slot string) {
	c.revision++
	c.names = slices.DeleteFunc(slices.Clone(c.names), func(name string) bool { return c.entries[name].owner == slot })
	maps.DeleteFunc(c.entries, func(_ string, held *entry) bool { return held.owner == slot })
}

// Revision rises each time that a slot's plugin is replaced by another build.
func (c *Catalog) Revision() uint64 {
	return c.revision
}

// With returns a copy of the catalog in which a slot declares other components.
func (c *Catalog) With(slot string, components []decl.Component) (*Catalog, error) {
	changed := &Catalog{names: c.names, entries: maps.Clone(c.entries)}
	changed.Remove(slot)
	return changed, changed.Add(slot, components)
}

// Lookup returns a component's declaration, which the caller must not change.
func (c *Catalog) Lookup(name string) (*decl.Component, bool) {
	found := c.entries[name]
	if found == nil {
		return nil, false
	}
	return &found.declaration, true
}

// Owner returns the slot that declared a component, [Host], or "" for an unknown name.
func (c *Catalog) Owner(name string) string {
	if found := c.entries[name]; found != nil {
		return found.owner
	}
	return ""
}

// Names returns every name in the order declared. The caller must not change it.
func (c *Catalog) Names() []string {
	return c.names
}

// Check tests a table of fields for the named component. The error is a
// [*decl.Refusal], for an unknown name too.
func (c *Catalog) Check(name string, given value.Value) (decl.Values, error) {
	found := c.entries[name]
	if found == nil {
		return decl.Values{}, &decl.Refusal{Message: fmt.Sprintf(
			"%s is not a component%s; the host and the plugins that are switched on declare %s",
			value.String(name), decl.DidYouMean(name, c.names), strings.Join(c.names, ", "))}
	}
	fields := found.declaration.Fields
	checked, err := decl.TableOf(fields...).Check(name, given)
	if err != nil {
		return decl.Values{}, err
	}
	values := decl.Read(fields, checked)
	if found.agree != nil {
		err = found.agree(values)
	}
	return values, err
}
