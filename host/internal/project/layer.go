package project

import (
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// DefaultLayer is the layer that every project has.
const DefaultLayer = "Default"

// maxLayers leaves [DefaultLayer] the first bit of a 32-bit mask.
const maxLayers = 31

// readLayers returns the layers beside [DefaultLayer], which the file may list or not.
func readLayers(source *document, given value.Value) ([]string, error) {
	at := keyPath{"layers"}
	var layers []string
	for _, item := range given.Items() {
		name := item.Text()
		switch {
		case name == DefaultLayer:
		case strings.TrimSpace(name) == "":
			return nil, source.refuse(at, "`layers` holds the blank name %s; it takes names such as \"Enemies\"", item)
		case slices.Contains(layers, name):
			return nil, source.refuse(at, "`layers` holds %s twice", item)
		case len(layers) == maxLayers:
			return nil, source.refuse(at, "`layers` is over the limit of %d layers beside %s, from %s on", maxLayers, DefaultLayer, item)
		default:
			layers = append(layers, name)
		}
	}
	return layers, nil
}
