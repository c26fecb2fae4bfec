package main

import (
	"math"
	"testing"
)

var small = workload{seed: 1, clients: 16, rounds: 3, perRound: 4000, firstKeys: 900, newKeysPerRound: 50}

func TestGoroutinesDoNotChangeTheRequests(t *testing.T) {
	digests := map[string]bool{}
	for _, goroutines := range []int{1, 3, 16} {
		for seed := range uint64(2) {
			w := small
			w.seed = seed
			digest, err := w.digest(goroutines)
			if err != nil {
				t.Fatal(err)
			}
			digests[digest] = true
		}
	}
	if len(digests) != 2 {
		t.Errorf("two seeds give %d digests", len(digests))
	}
}

// The hottest of 1,000 keys has a probability of 0.12938, by mpmath.
func TestClientsShareTheirHotKeyInAGrowingStore(t *testing.T) {
	counts := []map[int64]float64{{}, {}, {}}
	for client := range small.clients {
		if err := small.play(client, func(round int, key int64, _ []byte) { counts[round][key]++ }); err != nil {
			t.Fatal(err)
		}
	}
	for round, size := range []int64{900, 950, 1000} {
		var last int64
		for key := range counts[round] {
			last = max(last, key)
		}
		if last != size-1 {
			t.Errorf("round %d reaches key %d, want %d", round, last, size-1)
		}
	}
	keys, err := small.keysIn(2)
	if err != nil {
		t.Fatal(err)
	}
	n := float64(small.clients * small.perRound)
	if share := counts[2][keys.Key(1)] / n; math.Abs(share-0.12938) > 4.5*math.Sqrt(0.12938/n) {
		t.Errorf("the hottest key has a share of %.5f", share)
	}
}
