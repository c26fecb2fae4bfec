package curand_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/parand-go/parand/curand"
)

// This prints what curandGenerateUniform gives for the default generator and seed 1234.
func Example() {
	g, err := curand.New(curand.XORWOW)
	if err != nil {
		log.Fatal(err)
	}
	xs := make([]float32, 3)
	if err := errors.Join(g.SetSeed(1234), g.Uniform32(xs)); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f\n", xs)
	// Output: [0.1455 0.8202 0.5504]
}
