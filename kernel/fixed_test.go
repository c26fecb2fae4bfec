package kernel_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/kernel"
)

func TestFixedSumEqualsBigIntegers(t *testing.T) {
	if size := unsafe.Sizeof(kernel.FixedSum{}); size > 24 {
		t.Errorf("it takes %d bytes", size)
	}
	for _, c := range []struct{ resolution, low, high float64 }{{1e-9, -1, 1}, {0.25, 0, 2e18}, {3, -2.7e19, 1}, {1e-300, -1e-290, 1e-285}} {
		sums, units := must(kernel.NewFixedSums(2, c.resolution)), new(big.Int)
		var mu sync.Mutex
		check(t, kernel.Run(parand.New(1, parand.WithThreads(4)), kernel.Threads(20000), func(t *kernel.Thread) {
			x := c.low + t.Rand.Float64()*(c.high-c.low)
			sums[t.Index%2].Add(x)
			mu.Lock()
			defer mu.Unlock()
			units.Add(units, big.NewInt(int64(math.RoundToEven(x/c.resolution))))
		}))
		want, _ := new(big.Float).SetPrec(200).Mul(new(big.Float).SetInt(units), big.NewFloat(c.resolution)).Float64()
		if check(t, sums[0].Merge(sums[1])); sums[0].Value() != want {
			t.Errorf("%v: got %v, want %v", c, sums[0].Value(), want)
		}
	}
}

func TestFixedSumRefusesWhatItCannotHold(t *testing.T) {
	sums := must(kernel.NewFixedSums(1, 0.5))
	for _, x := range []float64{0x1p62, -0x1p62, math.Inf(1), math.NaN()} {
		err := kernel.Run(parand.New(1), kernel.Threads(9), func(*kernel.Thread) { sums[0].Add(x) })
		if failure, _ := errors.AsType[*kernel.Error](err); failure == nil || !strings.Contains(err.Error(), "overflows") || sums[0].Value() != 0 {
			t.Errorf("adding %v: error %v", x, err)
		}
	}
	if err := kernel.Run(parand.New(1), kernel.Threads(1), func(*kernel.Thread) { new(kernel.FixedSum).Add(1) }); !strings.Contains(fmt.Sprint(err), "NewFixedSums") {
		t.Errorf("a zero value: error %v", err)
	}
	for _, resolution := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		if _, err := kernel.NewFixedSums(1, resolution); err == nil {
			t.Errorf("resolution %v is accepted", resolution)
		}
	}
	if sums[0].Merge(must(kernel.NewFixedSums(1, 1))[0]) == nil {
		t.Error("another resolution merges")
	}
	doublings := 0
	for sums[0].Add(0.5); doublings < 200 && sums[0].Merge(sums[0]) == nil; {
		doublings++
	}
	if doublings != 126 || sums[0].Value() != 0x1p125 {
		t.Errorf("it doubled %d times, to %v", doublings, sums[0].Value())
	}
}
