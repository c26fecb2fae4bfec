package kernel_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/kernel"
)

// twoLaunches sums words of two launches, so that each must find its own place in the generator.
func twoLaunches(g *parand.Generator, sums *[2]uint64) func(kernel.Range) error {
	return func(part kernel.Range) error {
		return errors.Join(
			kernel.Run(g, part, func(t *kernel.Thread) { kernel.AtomicAdd(&sums[0], t.Rand.Uint64()) }),
			kernel.Run(g, part, func(t *kernel.Thread) { kernel.AtomicAdd(&sums[1], t.Rand.Uint64()) }))
	}
}

func TestPartsGiveTheResultOfOneLaunch(t *testing.T) {
	for _, threads := range []kernel.Range{{Start: 7, End: 10007}, {Start: 1<<64 - 5000, End: 1<<64 - 1}, {Start: 9, End: 9}} {
		var want [2]uint64
		whole := parand.New(1)
		check(t, twoLaunches(whole, &want)(threads))
		for _, size := range []uint64{0, 999, 1<<64 - 1} {
			var got [2]uint64
			var lefts []uint64
			g := parand.New(1)
			check(t, kernel.InParts(t.Context(), g, threads, size, twoLaunches(g, &got), func(left kernel.Range) error {
				if lefts = append(lefts, left.End-left.Start); g.Position() != 0 || left.End != threads.End {
					t.Errorf("a checkpoint has position %d and the threads %d", g.Position(), left)
				}
				g.Float64() // which must not matter
				return nil
			}))
			if got != want || g.Position() != whole.Position() || lefts[len(lefts)-1] != 0 || size == 0 && len(lefts) > 14 {
				t.Errorf("threads %d in parts of %d: got %x at position %d, want %x; left were %d", threads, size, got, g.Position(), want, lefts)
			}
		}
	}
}

func TestPartsStopAndResume(t *testing.T) {
	var got, want [2]uint64
	check(t, twoLaunches(parand.New(1), &want)(kernel.Threads(100)))
	g, left, reason := parand.New(1), kernel.Threads(100), errors.New("enough")
	ctx, cancel := context.WithCancelCause(t.Context())
	var starts []uint64
	for _, stop := range []func() error{func() error { return reason }, func() error { cancel(reason); return nil }} {
		err := kernel.InParts(ctx, g, left, 30, twoLaunches(g, &got), func(rest kernel.Range) error {
			left, starts = rest, append(starts, rest.Start)
			return stop()
		})
		if !errors.Is(err, reason) || g.Position() != 0 {
			t.Errorf("error %v at position %d", err, g.Position())
		}
	}
	if check(t, kernel.InParts(t.Context(), g, left, 30, twoLaunches(g, &got), nil)); got != want || !slices.Equal(starts, []uint64{30, 60}) {
		t.Errorf("got %x after stops at %d, want %x", got, starts, want)
	}
	if kernel.InParts(t.Context(), nil, left, 1, twoLaunches(g, &got), nil) == nil || kernel.InParts(t.Context(), g, left, 1, nil, nil) == nil ||
		kernel.InParts(t.Context(), g, kernel.Range{Start: 1}, 1, func(kernel.Range) error { return nil }, nil) == nil {
		t.Error("a wrong call has no error")
	}
}
