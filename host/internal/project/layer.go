package project

import (
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// DefaultLayer is the layer that every project has.
const DefaultLayer = protocol.DefaultLayer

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

// readMatrix returns every layer, with the pairs that do not collide marked both ways.
func readMatrix(source *document, layers []string, pairs value.Value) ([]control.Layer, error) {
	at := keyPath{"pass_through"}
	names := append([]string{DefaultLayer}, layers...)
	matrix := make([]control.Layer, len(names))
	for index, name := range names {
		matrix[index].Name = name
	}
	for _, pair := range pairs.Items() {
		if len(pair.Items()) != 2 {
			return nil, source.refuse(at, "`pass_through` holds %s; it takes pairs of layers, as in [[\"Ghosts\", \"Default\"]]", pair)
		}
		var ends [2]int
		for end, item := range pair.Items() {
			if ends[end] = slices.Index(names, item.Text()); ends[end] < 0 {
				return nil, source.refuse(at, "`pass_through` names the layer %s; the project has %s", item, strings.Join(names, ", "))
			}
		}
		matrix[ends[0]].Passes |= 1 << ends[1]
		matrix[ends[1]].Passes |= 1 << ends[0]
	}
	return matrix, nil
}
