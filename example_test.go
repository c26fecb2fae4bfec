package parand_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"sync"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
)

func ExampleFill() {
	normal, err := dist.NewNormal[float32](0, 1)
	if err != nil {
		log.Fatal(err)
	}
	xs := make([]float32, 1_000_000)
	if err := parand.Fill(parand.New(42), xs, normal); err != nil {
		log.Fatal(err)
	}
	fmt.Println(xs[:3])
	// Output: [0.28704193 -0.07882351 -1.4521371]
}

// Each worker draws its own keys, the same in every run.
func ExampleGenerator_Split() {
	zipf, err := dist.NewZipf(1_000_000, 0.99, 0)
	if err != nil {
		log.Fatal(err)
	}
	g, keys := parand.New(42), make([][3]int, 2)
	var workers sync.WaitGroup
	for w := range keys {
		workers.Go(func() {
			sampler := parand.NewSampler(g.Split(uint64(w)), zipf)
			for i := range keys[w] {
				keys[w][i] = sampler.Next()
			}
		})
	}
	workers.Wait()
	fmt.Println(keys)
	// Output: [[8 1 73] [105 140 5171]]
}

func ExampleGenerator_Source() {
	r := rand.New(parand.New(0).Source())
	fmt.Printf("%x\n", r.Uint64())
	// Output: e169c58d6627e8d5
}

func ExampleGenerator_MarshalBinary() {
	die, err := dist.NewIntClosed(1, 6)
	if err != nil {
		log.Fatal(err)
	}
	g := parand.New(42)
	parand.Draw(g, die)
	state, err := g.MarshalBinary()
	if err != nil {
		log.Fatal(err)
	}

	var resumed parand.Generator
	if err := resumed.UnmarshalBinary(state); err != nil {
		log.Fatal(err)
	}
	fmt.Println(resumed.Position(), parand.Draw(&resumed, die) == parand.Draw(g, die))
	// Output: 2 true
}

func ExampleFillPoisson() {
	photons := make([]uint32, 4)
	if err := parand.FillPoisson(parand.New(42), photons, []float32{0, 1, 100, 1e6}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(photons)
	// Output: [0 0 95 999885]
}

func ExampleFillVectors() {
	dice, err := dist.NewMultinomial(60, []float64{1, 1, 1, 1, 1, 1})
	if err != nil {
		log.Fatal(err)
	}
	counts := make([]int, 2*dice.Dims())
	if err := parand.FillVectors(parand.New(42), counts, dice); err != nil {
		log.Fatal(err)
	}
	fmt.Println(counts[:6], counts[6:])
	// Output: [11 12 13 11 7 6] [12 13 7 12 11 5]
}
