package dist

import (
	"math"
	"testing"
)

// The probabilities are those of the ranks, from mpmath.
func TestZipfKeysKeepTheLawOfTheRanks(t *testing.T) {
	const n = 1 << 20
	d := must(NewZipfKeys(1000, 0.99, 0, 42))
	keys, counts := draw(d, n), make([]float64, 1000)
	for i, rank := range draw(must(NewZipf(1000, 0.99, 0)), n) {
		if counts[keys[i]]++; keys[i] != d.Key(rank) {
			t.Fatalf("rank %d gives key %d, want %d", rank, keys[i], d.Key(rank))
		}
	}
	for rank, p := range map[int]float64{1: 0.12938, 3: 0.04360} {
		if got := counts[d.Key(rank)] / n; math.Abs(got-p) > 4.5*math.Sqrt(p/n) {
			t.Errorf("the key of rank %d has %.5f, want %.5f", rank, got, p)
		}
	}
}

func TestZipfKeysAreOneToOneAndStayAsTheyGrow(t *testing.T) {
	before, other := must(NewZipfKeys(513, 1, 0, 42)), must(NewZipfKeys(1024, 1, 0, 43))
	for n := 514; n <= 1024; n++ {
		d, seen, moved, shared := must(NewZipfKeys(n, 1, 0, 42)), make([]bool, n), 0, 0
		for rank := 1; rank <= n; rank++ {
			key := d.Key(rank)
			if seen[key] {
				t.Fatalf("n = %d: key %d comes twice", n, key)
			}
			if seen[key] = true; rank < n && key != before.Key(rank) {
				moved++
			}
			if key == other.Key(rank) {
				shared++
			}
		}
		if before = d; moved > 1 || shared > 10 {
			t.Fatalf("n = %d: %d ranks have moved, and %d are as under another key", n, moved, shared)
		}
	}
}
