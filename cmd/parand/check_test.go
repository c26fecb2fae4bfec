package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/cli/selfcheck"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/testing/extent"
)

func TestCheckPasses(t *testing.T) {
	report := succeed(t, extent.Pick("check --device cpu", "check"))
	if strings.Count(report, " ok ") < 4 || strings.Contains(report, "FAILED") || !strings.Contains(report, "--all tries the other") {
		t.Error(report)
	}
	if devices, _ := gpu.Devices(); extent.Full && strings.Count(report, "translated kernels") != len(devices) {
		t.Errorf("want probes on %d devices:\n%s", len(devices), report)
	}
}

func TestCheckAllLeavesNoHashOut(t *testing.T) {
	extent.OnlyFull(t)
	pins := strings.Count(conformance.Golden, "\n")
	if report := succeed(t, "check --all --device cpu"); strings.Count(report, fmt.Sprintf(" %d of %[1]d ran", pins)) != len(simd.Levels()) {
		t.Errorf("want %d hashes on each path:\n%s", pins, report)
	}
}

// A stuck source has lost one bit of its values: the highest but one.
type stuck struct{ sequences.Source }

func (s stuck) Fill(dst dtype.Values) error {
	err := s.Source.Fill(dst)
	if dst.Size == 4 {
		for i := range dst.Len() {
			dtype.View[uint32](dst)[i] &^= 1 << 30
		}
	}
	return err
}

func TestCheckFailsForABrokenGenerator(t *testing.T) {
	extent.OnlyFull(t)
	for _, tt := range []struct {
		open  func(sequences.Settings, catalog.Output) (sequences.Source, error)
		fails []string
	}{
		{func(s sequences.Settings, d catalog.Output) (sequences.Source, error) {
			source, err := s.Open(d)
			return stuck{source}, err
		}, []string{"known answers", "golden hashes", "fit"}},
		{func(s sequences.Settings, d catalog.Output) (sequences.Source, error) {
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
