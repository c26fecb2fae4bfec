package conformance

import (
	"cmp"
	"reflect"

	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/catalog"
)

// Guesser returns the sampler by which a GPU guesses the values of d, or nil.
func Guesser(d catalog.Distribution) any {
	sampler := cmp.Or(d.Info().Faster, d.Info().Sampler)
	if fill := fillcode.Find(reflect.TypeOf(sampler).Elem().Name(), d.Type().Size); fill == nil || fill.Macros["GUESSED"] == "" {
		return nil
	}
	return sampler
}
