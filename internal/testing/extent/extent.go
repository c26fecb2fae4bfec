// Package extent says how much of a large matrix of cases the tests run: a sample, or with
// "go test -tags full" all of it.
package extent

import "testing"

// Pick returns one of two amounts.
func Pick[T any](sampled, full T) T {
	if Full {
		return full
	}
	return sampled
}

// Sample returns all the cases, or n that are evenly spread among them.
func Sample[T any](n int, cases []T) (kept []T) {
	if Full || len(cases) <= n {
		return cases
	}
	for i := range n {
		kept = append(kept, cases[(2*i+1)*len(cases)/(2*n)])
	}
	return kept
}

// OnlyFull skips a slow test, unless all are wanted.
func OnlyFull(t *testing.T) {
	t.Helper()
	if !Full {
		t.Skip("slow; run it with -tags full")
	}
}
