// Package tally counts values into cells, on the CPU or on a GPU.
package tally

//go:generate go tool parand-compile

import (
	"math"
	"math/bits"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/kernel"
)

// NewSorter returns a Sorter for one column of points. It takes the first key of each cell except
// the lowest, in order.
func NewSorter(t dtype.Type, edges []uint64, column, dims int) *Sorter {
	s := &Sorter{Width: 8 * t.Size, First: column, Stride: dims}
	s.Usual, s.IfTopBit = t.KeyMasks()
	for i := range s.Ends {
		s.Ends[i] = math.MaxUint64
	}
	for i, edge := range edges {
		s.Ends[i] = edge - 1
	}
	return s
}

// Count adds the values to counts.
func (s *Sorter) Count(values dtype.Values, counts *[MaxCells]uint64) {
	switch values.Size {
	case 1:
		countOnHost(s, dtype.View[uint8](values), counts)
	case 2:
		countOnHost(s, dtype.View[uint16](values), counts)
	case 4:
		countOnHost(s, dtype.View[uint32](values), counts)
	default:
		countOnHost(s, dtype.View[uint64](values), counts)
	}
}

// countOnHost is cellOf for many values a step at a time, since each step waits for a load.
func countOnHost[T unsigned](s *Sorter, values []T, counts *[MaxCells]uint64) {
	var keys [64]uint64
	usual, flip, top := s.Usual, s.Usual^s.IfTopBit, uint(s.Width-1)%64
	for i := s.First; i < len(values); {
		n := 0
		for ; n < len(keys) && i < len(values); n, i = n+1, i+s.Stride {
			keys[n] = uint64(values[i]) ^ usual ^ flip&-(uint64(values[i])>>top)
		}
		var cells [len(keys)]uint8
		for step := uint8(MaxCells / 2); step > 0; step /= 2 {
			if s.Ends[step-1] == math.MaxUint64 {
				continue // there are fewer cells
			}
			for j, key := range &keys {
				_, isBeyond := bits.Sub64(s.Ends[cells[j]+step-1], key, 0)
				cells[j] += step & -uint8(isBeyond)
			}
		}
		for _, cell := range cells[:n] {
			counts[cell]++
		}
	}
}

// OnDevice holds counts in a device's memory. Closing the device frees them.
type OnDevice struct {
	sorter *Sorter
	device *gpu.Device
	counts *gpu.Buffer[uint64]
}

// On returns zero counts.
func (s *Sorter) On(d *gpu.Device) (*OnDevice, error) {
	counts, err := gpu.Alloc[uint64](d, deviceSets*MaxCells)
	return &OnDevice{s, d, counts}, err
}

func viewOf[T unsigned](values catalog.Buffer) *gpu.Buffer[T] {
	view := new(gpu.Buffer[T])
	*hidden.Of(view) = values.Region()
	return view
}

// Count adds the values to the counts.
func (o *OnDevice) Count(values catalog.Buffer) error {
	unused, threads := parand.New(0), kernel.Threads(deviceThreads)
	switch o.sorter.Width {
	case 8:
		return launchCount8(o.device, unused, threads, o.sorter, viewOf[uint8](values), o.counts)
	case 16:
		return launchCount16(o.device, unused, threads, o.sorter, viewOf[uint16](values), o.counts)
	case 32:
		return launchCount32(o.device, unused, threads, o.sorter, viewOf[uint32](values), o.counts)
	}
	return launchCount64(o.device, unused, threads, o.sorter, viewOf[uint64](values), o.counts)
}

// Totals returns the count of each cell.
func (o *OnDevice) Totals() (totals [MaxCells]uint64, err error) {
	all := make([]uint64, o.counts.Len())
	err = o.counts.CopyTo(all)
	for i, n := range all {
		totals[i%MaxCells] += n
	}
	return totals, err
}
