package dist

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func TestIntEqualsExactArithmetic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.Int64().Draw(t, "a"), rapid.Int64().Draw(t, "b")
		low, high := min(a, b), max(a, b)
		d := must(NewIntClosed(low, high))
		const n = 9 // whole vectors and one more
		words := rapid.SliceOfN(rapid.Uint32(), n*d.Words(), n*d.Words()).Draw(t, "words")
		got := make([]int64, n)
		d.Map(got, words)

		span := new(big.Int).Sub(big.NewInt(high), big.NewInt(low))
		span.Add(span, big.NewInt(1))
		for i := range got {
			want := new(big.Int)
			for j := d.Words() - 1; j >= 0; j-- {
				want.Lsh(want, 32).Or(want, big.NewInt(int64(words[i*d.Words()+j])))
			}
			want.Mul(want, span).Rsh(want, uint(32*d.Words())).Add(want, big.NewInt(low))
			if got[i] != want.Int64() {
				t.Fatalf("value %d is %d, want %d", i, got[i], want)
			}
		}
	})
}

func TestEmptyRangesAreRefused(t *testing.T) {
	_, open := NewInt[uint8](0, 0)
	_, closed := NewIntClosed(1, 0)
	if open == nil || closed == nil {
		t.Errorf("errors %v and %v, want two", open, closed)
	}
}
