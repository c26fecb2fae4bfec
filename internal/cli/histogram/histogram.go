// Package histogram counts any number of values without storing them, and compares the counts with the exact law.
package histogram

import (
	"cmp"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/law"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/cli/histogram/tally"
	"github.com/parand-go/parand/shard"
)

// MaxBins leaves room for the cells of the tails.
const MaxBins = 120

// A Job says what to count.
type Job struct {
	Call         catalog.Call
	Settings     sequences.Settings
	Skip, Points uint64
	Column       int
	Bins         int
	Axes         Axes
	Device       *gpu.Device // nil for the CPU
	// Counted is told of each batch of points, from any goroutine.
	Counted func(points uint64)
}

// Axes say which are logarithmic. With Auto, both are for positive values over many decades.
type Axes struct{ LogX, LogY, Auto bool }

// A Bin holds the values from its key up to the next bin's.
type Bin struct {
	Key      uint64
	Count    uint64
	Expected float64
}

// A Histogram has a first and a last bin for all that lies beyond the others.
type Histogram struct {
	Axes
	Type   dtype.Type
	Points uint64
	Bins   []Bin
	// Each is false if the bins reach that end of the type, so that its last bin is one like the others.
	HasLowerTail, HasUpperTail bool
	// HasCoarseGrid says that a few evenly spaced floats occur, each for the interval up to the next.
	HasCoarseGrid bool

	// NoLaw says why there are no expectations and no test.
	NoLaw error
	// PValue is that of Pearson's test over Cells, which are the bins and finer ones in the tails.
	PValue float64
	Cells  int
}

// Run counts the values.
func (j Job) Run() (*Histogram, error) {
	h := &Histogram{Type: j.Call.Type(), Points: j.Points, HasCoarseGrid: j.Call.Name() == "uniform" && j.Call.Type().Size == 2}
	exact, noLaw := j.Call.Law(j.Column)
	shape := shapeOf(j.Call, exact, j.Points)
	if h.NoLaw = noLaw; noLaw != nil {
		first, err := j.First(min(j.Points, 1<<16))
		if err != nil {
			return nil, err
		}
		shape = shape.sampled(first, j.Column, j.Settings.Dims)
	}
	shown, err := shape.bins(j.Bins, j.Axes, h)
	if err != nil {
		return nil, err
	}
	tested := shape.usable(append(shape.testEdges(), shown...))
	edges := slices.Compact(slices.Sorted(slices.Values(slices.Concat(tested, shown))))
	counts, err := j.count(tally.NewSorter(h.Type, edges, j.Column, j.Settings.Dims))
	if err != nil {
		return nil, err
	}

	shownCounts, starts := pool(counts[:], edges, shown), append([]uint64{0}, shown...)
	for i, p := range shape.probabilities(shown) {
		h.Bins = append(h.Bins, Bin{starts[i], shownCounts[i], p * float64(j.Points)})
	}
	h.PValue, h.Cells = law.ChiSquare(pool(counts[:], edges, tested), shape.probabilities(tested))
	return h, nil
}

// pool adds up the counts between edges into those between the edges that are kept.
func pool(counts, edges, kept []uint64) []uint64 {
	pooled := []uint64{counts[0]}
	for i, edge := range edges {
		if slices.Contains(kept, edge) {
			pooled = append(pooled, 0)
		}
		pooled[len(pooled)-1] += counts[i+1]
	}
	return pooled
}

// First returns the values of the first points. They are the same on every device.
func (j Job) First(points uint64) (dtype.Values, error) {
	const mostValues = 1 << 22
	points = min(points, max(1, mostValues/uint64(j.Settings.Dims)))
	values := j.Call.Type().Make(int(points) * j.Settings.Dims)
	source, err := j.open(j.Settings.Threads, 0)
	if err != nil {
		return values, err
	}
	return values, source.Fill(values)
}

func (j Job) open(threads int, point uint64) (sequences.Source, error) {
	j.Settings.Threads = threads
	source, err := j.Settings.Open(j.Call.Output)
	if err == nil {
		source.Seek(j.Skip + point)
	}
	return source, err
}

// inBatches calls count for each batch of the points, with its number of values.
func (j Job) inBatches(points uint64, batchValues int, count func(values int) error) error {
	for batch := uint64(batchValues / j.Settings.Dims); points > 0; points -= batch {
		batch = min(batch, points)
		if err := count(int(batch) * j.Settings.Dims); err != nil {
			return err
		}
		j.Counted(batch)
	}
	return nil
}

func (j Job) count(sorter *tally.Sorter) (totals [tally.MaxCells]uint64, err error) {
	if j.Device != nil {
		return j.countOnDevice(sorter)
	}
	batchValues := max(1<<14, j.Settings.Dims)
	workers := int(min(uint64(j.Settings.Threads), j.Points/(1<<16)+1))
	counts := make([][tally.MaxCells]uint64, workers)
	var group errgroup.Group
	for i := range workers {
		group.Go(func() error {
			part, err := shard.New(i, workers)
			if err != nil {
				return err
			}
			start, end := part.Range(j.Points)
			source, err := j.open(1, start)
			if err != nil {
				return err
			}
			values := j.Call.Type().Make(batchValues)
			return j.inBatches(end-start, batchValues, func(n int) error {
				err := source.Fill(values.Slice(0, n))
				sorter.Count(values.Slice(0, n), &counts[i])
				return err
			})
		})
	}
	err = group.Wait()
	for i := range counts {
		for cell, n := range counts[i] {
			totals[cell] += n
		}
	}
	return totals, err
}

func (j Job) countOnDevice(sorter *tally.Sorter) (none [tally.MaxCells]uint64, err error) {
	batchValues := max(int(min(1<<25, float64(j.Points)*float64(j.Settings.Dims))), j.Settings.Dims)
	source, err1 := j.open(j.Settings.Threads, 0)
	buffer, err2 := j.Call.Alloc(j.Device, batchValues)
	counts, err3 := sorter.On(j.Device)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return none, err
	}
	if err := j.inBatches(j.Points, batchValues, func(n int) error {
		if err := source.FillBuffer(buffer.Slice(0, n)); err != nil {
			return err
		}
		return counts.Count(buffer.Slice(0, n))
	}); err != nil {
		return none, err
	}
	return counts.Totals()
}
