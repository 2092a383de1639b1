package document

import (
	"errors"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// AddPlugin starts a program that the user has allowed, in a new slot. Its components can be added at once, and
// the nodes that have them already are given to it. It is refused unless the document is [Document.Editable].
func (d *Document) AddPlugin(slot, program string) (err error) {
	if obstacle := d.obstacle(); obstacle != "" {
		return errors.New("no plugin can be started now: " + obstacle)
	}
	d.finishGestures()
	d.occupied(func() { err = d.game.AddPlugin(slot, program) })
	d.catchUp()
	return err
}

// GroundHeight returns the Y of the topmost terrain at a place in the world, and whether there is any.
func (d *Document) GroundHeight(x, z float64) (y float64, found bool) {
	height, err := d.call("terrain.height", value.Number(x), value.Number(z))
	return height.Number(), err == nil && !height.IsNil()
}
