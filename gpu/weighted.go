package gpu

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/job/sampling"
	"github.com/parand-go/parand/sample"
)

// ChooseWeighted is [sample.ChooseWeighted] on a device, for buffers on one queue. It needs up to about
// 32 bytes there for each item that it chooses, and waits for the queue.
func ChooseWeighted[T dist.Integer, W dist.Float](g *parand.Generator, dst *Buffer[T], weights *Buffer[W]) error {
	if err := sampling.CheckIndices[T](uint64(weights.Len())); err != nil {
		return fmt.Errorf("gpu: %s: %w", chooseAction, err)
	}
	c := choice{g: g, dst: dst.region(), weights: weights.region()}
	if c.dst.IsOnHost() {
		return doWith(chooseAction, c.dst, []device.Region{c.weights}, func(device.Session) error {
			return sample.ChooseWeighted(g, dst.values(), weights.values())
		})
	}
	err := withTemporary(chooseAction, c.dst, int(unsafe.Sizeof(sampling.Tally{})), 1, func(tally device.Region) error {
		c.tally = tally
		return c.choose()
	})
	if err != nil {
		return err
	}
	return g.Skip(wordsPerWeight * uint64(weights.Len()))
}

const (
	chooseAction   = "choose"
	wordsPerWeight = 2
)

// A choice passes over the weights twice, and works out their times anew each time. The first
// pass finds a bound on the chosen times, and the second collects the few that are within it.
type choice struct {
	g                   *parand.Generator
	dst, weights, tally device.Region
}

func (c choice) choose() error {
	var octave, count int
	err := doWith(chooseAction, c.dst, []device.Region{c.weights, c.tally}, func(q device.Session) (err error) {
		octave, count, err = c.cut(q)
		return err
	})
	if err != nil || c.dst.Length == 0 {
		return err
	}
	return withTemporary(chooseAction, c.dst, 2*count, 8, func(both device.Region) error {
		return doWith(chooseAction, c.dst, []device.Region{c.weights, c.tally, both}, func(q device.Session) error {
			times, indices := both.Slice(0, count), both.Slice(count, 2*count)
			if err := c.pass(q, fillcode.Selection{Keys: uint64(times.Start), Indices: uint64(indices.Start), Room: uint64(count), LastOctave: uint64(octave)}); err != nil {
				return err
			}
			return storeEarliest(q, c.dst, times, indices)
		})
	})
}

func (c choice) cut(q device.Session) (octave, count int, err error) {
	if err := checkWordsLeft(c.g, uint64(c.weights.Length), wordsPerWeight); err != nil {
		return 0, 0, err
	}
	if err := c.pass(q, fillcode.Selection{}); err != nil {
		return 0, 0, err
	}
	tally := new(sampling.Tally)
	if err := q.CopyToHost(device.Bytes(unsafe.Pointer(tally), unsafe.Sizeof(*tally)), c.tally.Start); err != nil {
		return 0, 0, err
	}
	if bad := int(^tally.Failure); bad >= 0 {
		weight, err := elementOf(q, c.weights, bad)
		return 0, 0, cmp.Or(err, sampling.WeightError(bad, weight.Float(0)))
	}
	return tally.Cut(c.dst.Length)
}

func (c choice) pass(q device.Session, s fillcode.Selection) error {
	return sequenceOf(c.g).inBatches(q, c.g.Position(), uint64(c.weights.Length), wordsPerWeight, func(start, count uint64, w fillcode.Words) error {
		l := fillcode.Select(count, uint64(c.tally.Start), w)
		l.Subnormals, s.FirstIndex = driver.Possible, start // among the weights
		return q.Run(l, argumentOf(operandOf(c.weights, start)), argumentOf(s))
	})
}

// storeEarliest sets dst to the indices of the earliest times, in order.
func storeEarliest(q device.Session, dst, times, indices device.Region) error {
	// A sorting network takes some 80 launches for so many.
	const mostToRank = 4096
	if times.Length <= mostToRank {
		return runTask(q, sampling.Rank{K: dst.Length, Length: times.Length}, anyarray.DeviceSet{Out: arrayOf(dst), A: arrayOf(times), B: arrayOf(indices)}, times.Length)
	}
	for exchange, pairs := range sampling.Earliest(dst.Length, times.Length) {
		if err := runTask(q, exchange, anyarray.DeviceSet{Out: arrayOf(times), B: arrayOf(indices)}, pairs); err != nil {
			return err
		}
	}
	return runTask(q, sampling.Copy{}, anyarray.DeviceSet{Out: arrayOf(dst), A: arrayOf(indices)}, dst.Length)
}
