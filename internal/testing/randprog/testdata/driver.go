// The driver prints a line for each generated program: its calls that panic,
// its distinct outputs, its calls that are no pure function of the input, and
// a checksum of its outputs and panic messages.
package main

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
)

var edges = []uint64{
	0, 1, 1<<64 - 1, 1 << 7, 1 << 15, 1 << 31, 1<<31 - 1, 1 << 63, 1<<63 - 1,
	0x7f800000, 0xff800000, 0x7fc00000, 0x7ff << 52, 0xfff << 52, 0x7ff8 << 48,
}

type outcome struct {
	out     [words]uint64
	message string
}

// call runs a program on slices with spare capacity and with out set to old.
func call(program func(in, out []uint64), in [words]uint64, spare int, old uint64) (result outcome, wroteInput bool) {
	input, output := make([]uint64, words, words+spare), make([]uint64, words, words+spare)
	for i := range words {
		input[i], output[i] = in[i], old
	}
	defer func() {
		if problem := recover(); problem != nil {
			result.message = fmt.Sprint(problem)
		}
		result.out, wroteInput = [words]uint64(output), [words]uint64(input) != in
	}()
	program(input, output)
	return
}

func main() {
	random := rand.New(rand.NewPCG(1, 2))
	for _, program := range programs {
		panics, impure, outputs, checksum := 0, 0, map[[words]uint64]bool{}, fnv.New64a()
		for range calls {
			var in [words]uint64
			for i := range in {
				if in[i] = random.Uint64(); random.IntN(2) == 0 {
					in[i] = edges[random.IntN(len(edges))]
				}
			}
			result, wroteInput := call(program, in, 0, 0)
			if again, _ := call(program, in, 3, random.Uint64()); wroteInput || again != result {
				impure++
			}
			if result.message != "" {
				panics++
			}
			outputs[result.out] = true
			fmt.Fprint(checksum, result)
		}
		fmt.Println(panics, len(outputs), impure, checksum.Sum64())
	}
}
