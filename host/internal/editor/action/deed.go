package action

import (
	"errors"
	"slices"
)

// Deed is a change outside the scene, such as one to files, that has been made and can be taken back.
// Each function does all of its work or none, and its error names what no longer fits.
type Deed struct {
	Undo, Redo func() error
}

// Reversed returns the deeds that take some back.
func Reversed(deeds []Deed) []Deed {
	turned := make([]Deed, 0, len(deeds))
	for _, each := range slices.Backward(deeds) {
		turned = append(turned, Deed{Undo: each.Redo, Redo: each.Undo})
	}
	return turned
}

// Perform does some deeds in order. If one fails, those before it are taken back.
func Perform(deeds []Deed) error {
	for index, each := range deeds {
		if err := each.Redo(); err != nil {
			for _, done := range slices.Backward(deeds[:index]) {
				err = errors.Join(err, done.Undo())
			}
			return err
		}
	}
	return nil
}
