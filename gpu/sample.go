package gpu

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/job/kernelrun"
	"github.com/parand-go/parand/internal/job/sampling"
	"github.com/parand-go/parand/sample"
)

// FillPermutation queues [sample.FillPermutation] on a device.
func FillPermutation[T dist.Integer](dst *Buffer[T], p *sample.Permutation, start uint64) error {
	r := dst.region()
	return r.Do("fill", func(q device.Session) error {
		if p == nil {
			return errors.New("the permutation is nil")
		}
		if err := sampling.CheckFill[T](r.Length, start, p.Len()); err != nil {
			return err
		}
		permute := sampling.Permute{Network: *hidden.Of(p), Start: start}
		return runTask(q, permute, 0, anyarray.DeviceSet{Out: arrayOf(r)}, uint64(r.Length), 0)
	})
}

// Choose queues [sample.Choose] on a device.
func Choose[T dist.Integer](g *parand.Generator, dst *Buffer[T], n uint64) error {
	return kernelrun.OrUndo(g, func() error {
		p, err := sample.NewPermutation(g, n)
		if err != nil {
			return err
		}
		return FillPermutation(dst, p, 0)
	})
}

// withTemporary runs f with n zeros of a size on the queue of like, and waits for the work on them.
func withTemporary(action string, like device.Region, n, size int, f func(device.Region) error) error {
	if like.Memory == nil || like.Queue == nil {
		return like.Do(action, nil) // says why
	}
	r, err := like.Queue.Device.Alloc(action, n, size)
	if err != nil {
		return err
	}
	r.Queue = like.Queue
	return errors.Join(f(r), r.Memory.Close())
}

// Shuffle is [sample.Shuffle] on a device. It needs memory there for a copy, and waits for the queue.
func Shuffle[T any](g *parand.Generator, xs *Buffer[T]) error {
	r := xs.region()
	// An item moves in the widest parts that are aligned.
	size := sizeOf[T]()
	all := size | int(r.Start%8) | 8
	r.Size = all & -all
	r.Length *= size / r.Size
	return kernelrun.OrUndo(g, func() error {
		p, err := sample.NewPermutation(g, uint64(xs.Len()))
		if err != nil {
			return err
		}
		return withTemporary("shuffle", r, r.Length, r.Size, func(old device.Region) error {
			return doWith("shuffle", r, []device.Region{old}, func(q device.Session) error {
				if err := runTask(q, sampling.Copy{}, 0, anyarray.DeviceSet{Out: arrayOf(old), A: arrayOf(r)}, uint64(r.Length), 0); err != nil {
					return err
				}
				gather := sampling.Gather{Network: *hidden.Of(p), Parts: size / r.Size}
				return runTask(q, gather, 0, anyarray.DeviceSet{Out: arrayOf(r), A: arrayOf(old)}, uint64(r.Length), 0)
			})
		})
	})
}

// ChooseWeighted is [sample.ChooseWeighted] on a device, for buffers on one queue. It needs
// 16 bytes there for each weight, and waits for the queue.
func ChooseWeighted[T dist.Integer, W dist.Float](g *parand.Generator, dst *Buffer[T], weights *Buffer[W]) error {
	const action = "choose"
	n := weights.Len()
	if err := sampling.CheckIndices[T](uint64(n)); err != nil {
		return fmt.Errorf("gpu: %s: %w", action, err)
	}
	exponential, _ := dist.NewExponential(1.0)
	return kernelrun.OrUndo(g, func() error {
		return withTemporary(action, dst.region(), 2*n, 8, func(both device.Region) error {
			times, indices := both.Slice(0, n), both.Slice(n, 2*n)
			if err := fill(g, times, exponential, 1); err != nil {
				return err
			}
			return doWith(action, dst.region(), []device.Region{weights.region(), both}, func(q device.Session) error {
				return chooseEarliest(q, dst.region(), weights.region(), times, indices)
			})
		})
	})
}

func chooseEarliest(q device.Session, dst, weights, times, indices device.Region) error {
	k, n := dst.Length, weights.Length
	operands := anyarray.DeviceSet{Out: arrayOf(times), A: arrayOf(weights), B: arrayOf(indices)}
	if i, err := firstFailure(q, sampling.Times{}, 0, operands, uint64(n)); err != nil {
		return err
	} else if i >= 0 {
		weight, err := elementOf(q, weights, i)
		return cmp.Or(err, sampling.WeightError(i, weight.Float(0)))
	}
	for exchange, pairs := range sampling.Earliest(min(k, n), n) {
		if err := runTask(q, exchange, 0, operands, uint64(pairs), 0); err != nil {
			return err
		}
	}
	positive, err := firstFailure(q, sampling.Arrives{}, 0, operands, uint64(min(k, n)))
	switch {
	case err != nil:
		return err
	case positive >= 0:
		return sampling.TooFewError(k, positive)
	case n < k:
		return sampling.TooFewError(k, n)
	}
	return runTask(q, sampling.Copy{}, 0, anyarray.DeviceSet{Out: arrayOf(dst), A: arrayOf(indices)}, uint64(k), 0)
}
