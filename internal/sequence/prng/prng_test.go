package prng

import (
	"testing"

	"github.com/parand-go/parand/internal/numeric/simd"
)

func TestUnseededTwisterDoesNotSpoilJumps(t *testing.T) {
	new(MT19937).polynomial()
	var e MT19937
	if e.Seed(1, 0); e.polynomial().Degree() != 19937 {
		t.Errorf("the polynomial has degree %d, want 19937", e.polynomial().Degree())
	}
}

// Step reduces by folding, which is easiest to get wrong near the moduli.
func TestMRG32k3aStepAtTheEdges(t *testing.T) {
	edges := func(m uint32) []uint32 { return []uint32{0, 1, 2, 209, 22853, m / 2, m - 22853, m - 2, m - 1} }
	kind := mrg32k3a()
	for i, oldest := range edges(k3aM1) {
		for j, other := range edges(k3aM1) {
			stepped := MRG32k3a{mrg{triple{oldest, other, 5}, triple{edges(k3aM2)[i], 5, edges(k3aM2)[j]}}}
			jumped := stepped
			stepped.Step()
			if jumped.jump(kind, 1, 0); stepped != jumped {
				t.Errorf("a step gives %v, and the matrix %v", stepped, jumped)
			}
		}
	}
}

// The components then agree, so z is m1 and the scaled word would be 2^32.
func TestMRG32k3aSaturates(t *testing.T) {
	for level := range simd.EachLevel() {
		e, words := MRG32k3a{mrg{triple{0, 0, 1}, triple{0, 1, 0}}}, make([]uint32, simd.MRGLanes*simd.MRGLaneWords)
		if e.Fill(words); words[0] != 1<<32-1 {
			t.Errorf("SIMD %v: got %#x, want all ones", level, words[0])
		}
	}
}

func TestARunGivesTheWordsOfItsEngine(t *testing.T) {
	for _, y := range []uint32{0, 1, k3aM2 / 2, 1<<31 - 1, 1 << 31, k3aM2 - 1} {
		e := MRG32k3a{mrg{triple{0, k3aM1 - 1, 1}, triple{y, 1, y}}}
		run := e.Run()
		for i := range 100_000 {
			if got, want := run.Next(), e.Next(); got != want {
				t.Fatalf("from y = %d, word %d is %#x, want %#x", y, i, got, want)
			}
		}
	}
}
