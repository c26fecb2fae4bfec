package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/catalog"
)

func TestEveryDistributionHasARowInEverySize(t *testing.T) {
	for _, e := range catalog.Entries {
		if e.Name == "perm" { // the row Choose
			continue
		}
		if _, known := offers[e.Name]; !known {
			t.Errorf("offers.go does not say which peers have %s", e.Name)
		}
		calls := report.Calls(e)
		for _, typeName := range e.Types() {
			size := strings.TrimLeft(typeName, "iu")
			if !slices.ContainsFunc(calls, func(call string) bool { return strings.HasPrefix(strings.TrimLeft(call, "iu"), size+" ") }) {
				t.Errorf("%s has no row for %s; give it arguments that fit in a //parand:bench line", e.Name, typeName)
			}
		}
		for _, call := range calls {
			if name := report.Unfilled(strings.Join(offersOf(e, call), " ")); name != "" {
				t.Errorf("a peer takes %s, which the row %q lacks", name, call)
			}
		}
	}
}

func TestSummaryCountsOnlyRowsWithAPeer(t *testing.T) {
	got := summary([]outcome{
		{name: "won", peer: "JAX", first: 2e6, ours: 10, theirs: 30}, {name: "alone", first: 9e6, ours: 10}, {name: "lost", peer: "CuPy", ours: 10, theirs: 5},
	})
	if want := "\nThe slowest first fill is alone, at 9 ms.\nparand wins 1 of the 2 rows that have a peer. The worst: lost (0.5), won (3).\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
