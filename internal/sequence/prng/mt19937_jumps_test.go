package prng

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/parand-go/parand/internal/numeric/gf2"
)

var update = flag.Bool("update", false, "write mt19937_jumps.bin")

func TestStoredPolynomialsOfMT19937(t *testing.T) {
	var e MT19937
	e.Seed(1, 0)
	modulus, jump := gf2.NewLargeModulus(e.polynomial()), gf2.Large{2}
	for range 2048 {
		jump = modulus.Square(jump)
	}
	want := slices.Concat(e.polynomial(), jump)
	if *update {
		if err := os.WriteFile("mt19937_jumps.bin", want, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if !bytes.Equal(mtPolynomials, want) || len(jump) != len(want)/2 {
		t.Error("mt19937_jumps.bin is wrong; run this test with -update")
	}
}
