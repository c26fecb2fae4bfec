package conformance

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/sequences"
)

// Golden holds the Line of every Pin. Other tests have shown the pinned values to be right, and
// they must never change.
//
//go:embed testdata/golden.txt
var Golden string

// A Pin is some values of an instance on a sequence.
type Pin struct {
	Instance
	Settings sequences.Settings
	Start    uint64
	Values   int
	suffix   string
}

// Pins returns every instance on Philox, a few on each other sequence, and every table of quantiles.
func Pins() (pins []Pin, err error) {
	scalars, err1 := Instances()
	vectors, err2 := Vectors()
	for _, in := range slices.Concat(scalars, vectors) {
		s := sequences.Settings{Engine: sequences.Engines()[0], Seed: 0x0123456789abcdef, Stream: 0xfedcba9876543210, Dims: in.Dims()}
		pins = append(pins, Pin{in, s, 0, 40961 / s.Dims * s.Dims, ""})
	}
	for _, s := range Sequences() {
		for _, in := range Widest(scalars) {
			if slices.Contains([]string{"bits", "normal mean=0 sd=1", "poisson lambda=100", "poisson lambda=3e9"}, in.Call) && in.Type().Size >= 4 {
				pins = append(pins, Pin{in, s, 1001, 10007 * s.Dims, " on " + s.Engine + s.Scramble})
			}
		}
	}
	for _, in := range slices.Concat(Widest(scalars), vectors) {
		s := sequences.Settings{Engine: "sobol64", Scramble: "owen", Seed: 0x89abcdef, Dims: in.Dims()}
		if in.TakesSobol() && (in.Dims() > 1 || in.Info().Inverse != nil) {
			pins = append(pins, Pin{in, s, 1001, 2003 * s.Dims, " by its quantile"})
		}
	}
	return pins, cmp.Or(err1, err2)
}

// Name identifies the pin.
func (p Pin) Name() string { return p.Instance.Name() + p.suffix }

// Line returns the hash of the values, and the name.
func (p Pin) Line(values dtype.Values) string {
	return fmt.Sprintf("%.8x %s\n", sha256.Sum256(values.LittleEndian()), p.Name())
}

// IsGolden reports whether the values are the pinned ones.
func (p Pin) IsGolden(values dtype.Values) bool { return strings.Contains(Golden, p.Line(values)) }

// Widest keeps one instance of each integer case, since the width changes no value, and all others.
func Widest(instances []Instance) []Instance {
	return slices.DeleteFunc(slices.Clone(instances), func(in Instance) bool {
		return in.Type().Kind != dtype.Float && in.Type().Name() != in.Types[len(in.Types)-1]
	})
}
