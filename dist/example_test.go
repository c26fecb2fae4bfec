package dist_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
)

func ExampleNewPoisson() {
	_, err := dist.NewPoisson[uint32](1e10)
	fmt.Println(err)
	// Output: poisson: lambda = 1e+10 gives values up to 10000881151, but the type holds only up to 4294967295; use a wider type
}

// A coin is a distribution of the program's own.
type coin struct{}

func (coin) Words() int { return 1 }

func (coin) Map(dst []int, words []uint32) {
	for i := range dst {
		dst[i] = int(words[i] >> 31)
	}
}

func ExampleDistribution() {
	flips := make([]int, 8)
	if err := parand.Fill(parand.New(0), flips, coin{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(flips)
	// Output: [0 1 1 1 1 0 1 0]
}

func ExampleParameterError() {
	d, _ := dist.NewGamma(2.5, 1.0)
	fmt.Println(d)

	_, err := dist.NewGamma(2.5, -1.0)
	var bad *dist.ParameterError
	if errors.As(err, &bad) {
		fmt.Println(bad.Parameter)
		fmt.Println(bad)
	}
	// Output:
	// gamma shape=2.5 scale=1
	// scale
	// gamma: scale = -1, want a finite number ≥ 0
}
