package main

import (
	"testing"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/catalog"
)

func TestEveryDistributionHasItsPeers(t *testing.T) {
	for _, e := range catalog.Entries {
		if _, known := numpyOffers[e.Name]; !known && e.Name != "perm" {
			t.Errorf("offers.go does not say whether NumPy has %s", e.Name)
		}
	}
	for _, row := range lawRows() {
		if name := report.Unfilled(row.numpy); name != "" {
			t.Errorf("NumPy takes %s, which the row %q lacks", name, row.name)
		}
	}
}
