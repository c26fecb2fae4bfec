package main

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/selfcheck"
)

func TestCheckPasses(t *testing.T) {
	if report := succeed(t, "check"); strings.Count(report, " ok ") < 4 || strings.Contains(report, "FAILED") {
		t.Error(report)
	}
}

// A stuck source has lost one bit of its values: the highest but one.
type stuck struct{ catalog.Source }

func (s stuck) Fill(dst catalog.Values) error {
	err := s.Source.Fill(dst)
	if dst.Size == 4 {
		for i := range dst.Len() {
			catalog.View[uint32](dst)[i] &^= 1 << 30
		}
	}
	return err
}

func TestCheckFailsForABrokenGenerator(t *testing.T) {
	for _, tt := range []struct {
		open  func(catalog.Settings, catalog.Distribution) (catalog.Source, error)
		fails []string
	}{
		{func(s catalog.Settings, d catalog.Distribution) (catalog.Source, error) {
			source, err := s.Open(d)
			return stuck{source}, err
		}, []string{"known answers", "golden hashes", "fit"}},
		{func(s catalog.Settings, d catalog.Distribution) (catalog.Source, error) {
			s.Stream &^= 1 // neighbours share a stream
			return s.Open(d)
		}, []string{"known answers", "golden hashes", "correlation"}},
	} {
		var report strings.Builder
		err := runChecks(&report, selfcheck.Checker{Open: tt.open}, nil)
		for _, check := range tt.fails {
			if err == nil || !regexp.MustCompile(check+".* FAILED ").MatchString(report.String()) {
				t.Errorf("error %v, want %s to fail:\n%s", err, check, &report)
			}
		}
	}
}

func TestBenchHasARatioForEachPeer(t *testing.T) {
	var table strings.Builder
	if err := runBench(&table, nil, time.Millisecond); err != nil {
		t.Fatal(err)
	}
	if rows := regexp.MustCompile(`(?m)^[uf]\d\d .* \d+ +\d+ +\d+\.\d +\d+$`).FindAllString(table.String(), -1); len(rows) != 6 {
		t.Error(&table)
	}
}
