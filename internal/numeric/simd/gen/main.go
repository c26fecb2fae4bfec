// Command gen writes the assembly of package simd, for AVX2, AVX-512 and NEON.
//
// A routine is described once, as straight-line operations on vectors
// (stream.go, ops.go). A loop (routine.go) records several independent copies of
// that description, interleaves them to hide latency, and assigns registers
// (registers.go), spilling what does not fit. Descriptions therefore read like
// the Go they must equal, and name no register and no width.
//
// A *step* needs no description. It is a function of package dist with the directive //simd:each, and is
// translated from its Go (step*.go).
package main

import (
	"errors"
	"log"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	build.ConstraintExpr("!purego")
	steps, err := translateSteps("../../../../dist")
	if err != nil {
		log.Fatal(err)
	}
	everywhere := []func(){
		philox, keyed, uniform32, uniform64, normal32, normal64, exp32, exp64, topBits, intNarrow, intWide, exponential32, exponential64,
		gamma32, gamma64, feistel, smallFeistel, alias, blocks, pieces, zipfNarrow, zipfWide, conversions, halves, owens, xoshiros, addRows, steps.describe,
	}
	notOnAVX512 := []func(){threefries, mrg32k3a, mt19937, periodics, sobolBlocks, boxMuller32, products}
	write(avx2, everywhere, notOnAVX512)
	write(avx512, everywhere)
	write(neon, everywhere, notOnAVX512)
	build.Generate()
	if err := errors.Join(writeFiles(), steps.writeCallers()); err != nil {
		log.Fatal(err)
	}
}

func write(t *target, lists ...[]func()) {
	isa = t
	for _, list := range lists {
		for _, describe := range list {
			describe()
		}
	}
}
