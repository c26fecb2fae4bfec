package kernel_test

import (
	"fmt"
	"log"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
)

// claims adds what an insurer pays in one year.
func claims(t *kernel.Thread, yearly *kernel.Moments) {
	var paid float64
	for range dist.DrawPoisson[int](&t.Rand, 3) {
		paid += dist.DrawLogNormal(&t.Rand, 0.0, 1)
	}
	yearly.Add(paid)
}

func ExampleRun() {
	var yearly kernel.Moments
	if err := kernel.Run(parand.New(42), kernel.Threads(1e5), func(t *kernel.Thread) { claims(t, &yearly) }); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.6f ± %.3f\n", yearly.Mean(), yearly.StdErr()) // the exact mean is 3√e = 4.946
	// Output: 4.946368 ± 0.015
}
