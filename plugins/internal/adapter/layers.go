package adapter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
)

const defaultLayer = "Default"

// layers numbers the project's layers. The zero value has only the default one.
type layers struct {
	others []string
}

// start takes the project's layers, and gives their matrix to the world.
func (l *layers) start(project []sdk.Layer, world solver.World) (err error) {
	for index, layer := range project {
		if index > 0 {
			l.others = append(l.others, layer.Name)
		}
		for other := range index + 1 {
			err = cmp.Or(err, world.SetLayersCollide(uint8(index), uint8(other), layer.Passes&(1<<other) == 0))
		}
	}
	return err
}

// index returns the number of a layer that a node has.
func (l *layers) index(name string) uint8 {
	return uint8(slices.Index(l.others, name) + 1)
}

// mask returns the layers with these names as bits. An unknown name is an error.
func (l *layers) mask(names []string) (mask uint32, err error) {
	for _, name := range names {
		index := l.index(name)
		if index == 0 && name != defaultLayer {
			return 0, fmt.Errorf("there is no layer %q; the project has %s", name, strings.Join(append([]string{defaultLayer}, l.others...), ", "))
		}
		mask |= 1 << index
	}
	return mask, nil
}
