package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/internal/testing/mpitest"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/shard"
)

// The price is from 16 scrambles of 2^19 of SciPy's Sobol points, through principal components.
const price, priceError = 6.156040, 4e-6

func TestMain(m *testing.M) {
	if mpitest.IsWorker() {
		main()
		return
	}
	m.Run()
}

const paths = 1 << 18

var onCPU = sync.OnceValue(func() *totals { return must(simulate(must(gpu.Open("cpu")), call, paths, shard.Shard{})) })

func TestPriceIsRight(t *testing.T) {
	for maxError, got := range map[float64]*kernel.Moments{0.02: &onCPU().Pseudo, 0.001: onCPU().sobolEstimates()} {
		if !(math.Abs(got.Mean()-price) < 4*(got.StdErr()+priceError) && got.StdErr() < maxError) {
			t.Errorf("the price is %g ± %g, want %g", got.Mean(), got.StdErr(), price)
		}
	}
}

func checkEqualsCPU(t *testing.T, got *totals, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	exact := func(t *totals) []byte {
		return append(must(t.Pseudo.MarshalBinary()), must(t.sobolEstimates().MarshalBinary())...)
	}
	if !bytes.Equal(exact(got), exact(onCPU())) {
		t.Errorf("got\n%v\nand on one CPU\n%v", got, onCPU())
	}
}

func TestDevicesAgree(t *testing.T) {
	gputest.Each(t, func(t *testing.T, device *gpu.Device) {
		got, err := simulate(device, call, paths, shard.Shard{})
		checkEqualsCPU(t, got, err)
	})
}

func TestMPIRanksAgree(t *testing.T) {
	dir := t.TempDir()
	mpitest.Run(t, dir, "-paths", fmt.Sprint(paths), "-shard", "auto", "-save", ".")
	got, err := merge(dir)
	checkEqualsCPU(t, got, err)
	must(0, os.Remove(partPath(dir, 2)))
	if _, err := merge(dir); !strings.Contains(fmt.Sprint(err), "worker 2 has not finished") {
		t.Errorf("without a part: error %v", err)
	}
}
