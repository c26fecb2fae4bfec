package gpu

import (
	"errors"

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
		if q.IsHost() {
			return sample.FillPermutation(dst.values(), p, start)
		}
		permute := sampling.Permute{Network: *hidden.Of(p), Start: start}
		return runTask(q, permute, anyarray.DeviceSet{Out: arrayOf(r)}, r.Length)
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
	if r.IsOnHost() {
		return r.Do("shuffle", func(device.Session) error { return sample.Shuffle(g, xs.values()) })
	}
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
				if err := runTask(q, sampling.Copy{}, anyarray.DeviceSet{Out: arrayOf(old), A: arrayOf(r)}, r.Length); err != nil {
					return err
				}
				gather := sampling.Gather{Network: *hidden.Of(p), Parts: size / r.Size}
				return runTask(q, gather, anyarray.DeviceSet{Out: arrayOf(r), A: arrayOf(old)}, r.Length)
			})
		})
	})
}
