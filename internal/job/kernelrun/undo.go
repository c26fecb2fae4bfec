package kernelrun

import (
	"errors"

	"github.com/parand-go/parand"
)

// OrUndo runs f, and on an error puts g back as it was.
func OrUndo(g *parand.Generator, f func() error) error {
	if g == nil {
		return errors.New("parand: the generator is nil")
	}
	before, _ := g.MarshalBinary() // it cannot fail; seeking back would drop a reader's bytes
	err := f()
	if err != nil {
		_ = g.UnmarshalBinary(before)
	}
	return err
}
