// Command gen writes the assembly of package simd, for AVX2, AVX-512 and NEON.
//
// A routine is described once, as straight-line operations on vectors
// (stream.go, ops.go). A loop (routine.go) records several independent copies of
// that description, interleaves them to hide latency, and assigns registers
// (registers.go), spilling what does not fit. Descriptions therefore read like
// the Go they must equal, and name no register and no width.
package main

import (
	"log"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	build.ConstraintExpr("!purego")
	everywhere := []func(){philox, uniform32, uniform64, normal32, normal64, exp32, exp64}
	onX86 := []func(){
		retry, topBits, intNarrow, intWide, logarithms, exponential32, exponential64, gamma32, gamma64,
		cauchy, atan, feistel, alias, blocks, zipfNarrow, zipfWide,
	}
	onAVX2 := []func(){threefries, mrg32k3a, mt19937, xoshiro, periodics, sobolBlocks, boxMuller32, products}
	write(avx2, everywhere, onX86, onAVX2)
	write(avx512, everywhere, onX86)
	write(neon, everywhere)
	build.Generate()
	if err := writeFiles(); err != nil {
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
