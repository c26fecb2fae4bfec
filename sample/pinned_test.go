package sample_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/sample"
)

// The hash pins values that the other tests have shown to be right. They are API.
func TestPinned(t *testing.T) {
	g, hash, chosen := parand.New(42), sha256.New(), make([]uint64, 3)
	for _, n := range []uint64{3, 1000, 1 << 40, 1 << 63} {
		must(fmt.Fprint(hash, elementsOf(must(sample.NewPermutation(g, n)), 0, int(min(n, 1000)))))
		must(0, sample.ChooseWeighted(g, chosen, []float64{1, 2, 3, 4, 5, 6, 7}))
		must(fmt.Fprint(hash, chosen))
	}
	if got, want := fmt.Sprintf("%x", hash.Sum(nil)[:8]), "e9dbaa51cd0c1f23"; got != want {
		t.Errorf("hash %s, want %s", got, want)
	}
}
