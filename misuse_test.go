package parand_test

import (
	"bytes"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
	"github.com/parand-go/parand/sample"
	"github.com/parand-go/parand/shard"
)

func wantError(t *testing.T, part string, errs ...error) {
	t.Helper()
	for i, err := range errs {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("call %d: error %v, want one with %q", i, err, part)
		}
	}
}

func TestNilIsAnError(t *testing.T) {
	xs, ks, normal := make([]float64, 2), make([]int, 2), must(dist.NewNormal(0.0, 1))
	wantError(t, "nil",
		parand.Fill(nil, xs, normal), parand.FillVectors(nil, xs, must(dist.NewSphere[float64](2))), parand.FillNormal(nil, xs, xs, xs),
		sample.Shuffle(nil, xs), sample.Choose(nil, ks, 5), sample.ChooseWeighted(nil, ks, []float64{1, 1}),
		kernel.Run(nil, kernel.Threads(1), func(*kernel.Thread) {}), must(shard.New(0, 1)).Do(nil, 1, normal, nil),
		qmc.Fill(nil, xs, normal), qmc.FillByDimension(nil, xs, normal), qmc.Levels(nil, xs, xs), qmc.Increments(nil, xs, xs),
	)
}

func TestOnlyExactOverlapIsTaken(t *testing.T) {
	const n = 8
	g, x, one, bridge := parand.New(1), slices.Repeat([]float64{1}, 2*n), []float64{1}, must(qmc.NewBridge([]float64{1, 2}, 1))
	ks := make([]int32, 2*n)
	wantError(t, "overlap",
		parand.FillNormal(g, x[1:n+1], x[:n], one), parand.FillNormal(g, x[:n], one, x[n-1:2*n-1]), parand.FillNormal(g, x, x[:1], one),
		parand.FillGamma(g, x, one, x[2*n-1:]), parand.FillBinomial(g, ks[:n], ks[1:n+1], one),
		qmc.Levels(bridge, x[2:n+2], x[:n]), qmc.Increments(bridge, x[:n], x[1:n+1]),
	)
	if g.Position() != 0 || slices.Min(x) != slices.Max(x) {
		t.Errorf("refused calls left %v, at position %d", x, g.Position())
	}
	if err := errors.Join(parand.FillNormal(g, x[:n], x[:n], x[n:]), qmc.Levels(bridge, x[:n], x[:n]), qmc.Levels(bridge, x[:n], x[n:])); err != nil {
		t.Error(err)
	}
}

func TestABridgeMustFitItsType(t *testing.T) {
	wide, xs := must(qmc.NewBridge([]float64{1e80, 2e80}, 1)), []float32{9, -9}
	wantError(t, "float32", qmc.Levels(wide, xs, xs), qmc.Increments(wide, xs, xs))
	if err := qmc.Increments(must(qmc.NewBridge([]float64{1e73, 2e73}, 1)), xs, xs); err != nil || math.IsInf(float64(xs[0]+xs[1]), 0) {
		t.Errorf("%v, with error %v", xs, err)
	}
}

// A hook is a distribution that calls a function for each chunk.
type hook func()

func (hook) Words() int               { return 1 }
func (h hook) Map([]uint32, []uint32) { h() }

// inHelper calls f on a goroutine other than the one that calls Fill, which waits until then.
func inHelper(f func()) hook {
	started := make(chan struct{})
	var isTaken atomic.Bool
	return func() {
		stack := make([]byte, 1<<14)
		if bytes.Contains(stack[:runtime.Stack(stack, false)], []byte("parand.Fill[")) {
			<-started
		} else if isTaken.CompareAndSwap(false, true) {
			close(started)
			f()
		}
	}
}

func TestAPanicInMapReachesTheCaller(t *testing.T) {
	failure := errors.New("in Map")
	for want, end := range map[error]func(){failure: func() { panic(failure) }, nil: runtime.Goexit} {
		g, ended := parand.New(1, parand.WithThreads(4)), make(chan any, 2)
		go func() {
			defer func() { ended <- recover() }()
			ended <- parand.Fill(g, make([]uint32, 1<<20), inHelper(end)) == nil
		}()
		if got := <-ended; got != any(want) || g.Position() != 0 {
			t.Errorf("Fill ended with %v at position %d, want %v", got, g.Position(), want)
		}
	}
}

func TestGoroutinesAreBounded(t *testing.T) {
	var most atomic.Int64
	count := hook(func() { most.Store(max(most.Load(), int64(runtime.NumGoroutine()))) })
	allowed := runtime.NumGoroutine() + max(runtime.GOMAXPROCS(0), 8)
	must(0, parand.Fill(parand.New(1, parand.WithThreads(math.MaxInt)), make([]uint32, 1<<25), count))
	if most.Load() > int64(allowed) {
		t.Errorf("%d goroutines ran, want up to %d", most.Load(), allowed)
	}
}
