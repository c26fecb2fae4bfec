package sample_test

import (
	"fmt"
	"log"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/sample"
)

func ExamplePermutation() {
	p, err := sample.NewPermutation(parand.New(42), 1e18)
	if err != nil {
		log.Fatal(err)
	}
	x := p.At(123_456_789)
	fmt.Println(x, p.Index(x))
	// Output: 264516936706157886 123456789
}

func ExampleShuffle() {
	suits := []string{"clubs", "diamonds", "hearts", "spades"}
	if err := sample.Shuffle(parand.New(42), suits); err != nil {
		log.Fatal(err)
	}
	fmt.Println(suits)
	// Output: [spades clubs diamonds hearts]
}

func ExampleChooseWeighted() {
	winners := make([]int, 3)
	if err := sample.ChooseWeighted(parand.New(42), winners, []float64{1, 0, 50, 2, 7}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(winners)
	// Output: [2 4 3]
}
