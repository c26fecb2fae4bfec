package gpu_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/gpu/internal/subject"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/kernel"
)

var guesses = flag.Float64("guesses", 1e5, "values of each guessing sampler to compare with its exact path")

// The device's own instructions make the guesses here, where package dist has only models of them.
func TestGuessesEqualTheExactPath(t *testing.T) {
	var guessing []catalog.Distribution
	for _, e := range catalog.Entries {
		for _, typeName := range []string{"f32", "u32"} {
			if d, err := catalog.Build(strings.Fields(e.Name+" "+e.Benchmarks[0]), typeName); err == nil && conformance.Guesser(d) != nil {
				guessing = append(guessing, d)
			}
		}
	}
	guessing = append(guessing, build("u32 geometric p=0.001"), build("f32 weibull shape=0.2 scale=3"), build("f32 logistic location=-5 scale=3"))
	withKernels(t, func(t *testing.T, device *gpu.Device) {
		if device.Info().Name == "cpu" {
			t.Skip("the CPU does not guess")
		}
		n := int(min(*guesses, 1<<28))
		words, guessed, exact := must(gpu.Alloc[uint32](device, 2*n)), must(gpu.Alloc[uint32](device, n)), must(gpu.Alloc[uint32](device, n))
		for _, d := range guessing {
			g, h, differences, done := parand.New(5), parand.New(5), uint64(0), 0.0
			for ; done < *guesses; done += float64(n) {
				check(t, gpu.Fill(h, words, dist.NewBits[uint32]()))
				check(t, gpu.FillBothWays(g, guessed, exact, words, d.Info().Owner))
				check(t, subject.LaunchCompare(device, parand.New(0), kernel.Threads(uint64(n)), guessed, exact, &differences))
			}
			if t.Logf("%v: %d of %g differ", d, differences, done); differences != 0 {
				t.Fail()
			}
		}
	})
}
