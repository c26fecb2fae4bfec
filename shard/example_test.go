package shard_test

import (
	"fmt"
	"log"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/shard"
)

func ExampleShard_Do() {
	die, err := dist.NewInt(1, 7)
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"0/1", "0/2", "1/2"} { // on a cluster, "auto"
		worker, err := shard.Parse(name)
		if err != nil {
			log.Fatal(err)
		}
		g := parand.New(42)
		var throws []int
		if err := worker.Do(g, 7, die, func(start, end uint64) error {
			throws = make([]int, end-start)
			return parand.Fill(g, throws, die)
		}); err != nil {
			log.Fatal(err)
		}
		fmt.Println(worker, throws)
	}
	// Output:
	// 0/1 [3 3 2 3 4 5 5]
	// 0/2 [3 3 2]
	// 1/2 [3 4 5 5]
}
