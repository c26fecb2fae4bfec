package device

import (
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/host"
)

// A Region is a run of values in device memory, and the queue for work on them.
type Region struct {
	Memory *Resource // nil for the zero Region
	Queue  *Queue
	Start  driver.Pointer
	Length int
	Size   int // of a value
}

// Bytes returns the region's size in bytes.
func (r Region) Bytes() uint64 { return uint64(r.Length) * uint64(r.Size) }

// Slice returns a part of the region. The bounds must be in range.
func (r Region) Slice(start, end int) Region {
	r.Start, r.Length = r.Start+driver.Pointer(start*r.Size), end-start
	return r
}

// Do runs f on the region's queue.
func (r Region) Do(action string, f func(Session) error, needed ...*Resource) error {
	if r.Memory == nil {
		return fmt.Errorf("gpu: %s: the buffer did not come from Alloc", action)
	}
	return r.Queue.Do(action, f, with(make([]*Resource, 0, few), needed, r.Memory)...)
}

func checkLength(n, size int) error {
	switch {
	case n < 0:
		return errors.New("want 0 or more")
	case n > math.MaxInt/size:
		return driver.ErrOutOfMemory
	}
	return nil
}

// Alloc returns a region of n zeros.
func (d *Device) Alloc(action string, n, size int) (r Region, err error) {
	err = d.Do(action, func(c driver.Current) (err error) {
		r = Region{Queue: d.Default, Length: n, Size: size}
		if err := checkLength(n, size); err != nil {
			return err
		}
		if n == 0 {
			r.Memory = &Resource{Device: d, kind: "buffer"}
			return nil
		}
		if r.Memory, r.Start, err = d.alloc(c, r.Bytes()); err != nil {
			return err
		}
		c = c.On(d.utility)
		if err := errors.Join(c.Zero(r.Start, r.Bytes()), c.Wait()); err != nil {
			return errors.Join(err, r.Memory.release(c))
		}
		return nil
	})
	return r, err
}

func (d *Device) alloc(c driver.Current, size uint64) (*Resource, driver.Pointer, error) {
	p, err := c.Alloc(size)
	if err != nil {
		return nil, 0, err
	}
	memory := d.keep("buffer", func(c driver.Current) error { return c.Free(p) })
	memory.address = p
	return memory, p, nil
}

// Wrap returns a region of memory that other code owns.
func (d *Device) Wrap(action string, start driver.Pointer, n, size, alignment int) (r Region, err error) {
	err = d.Do(action, func(c driver.Current) error {
		current, err := borrower(c)
		if err != nil {
			return err
		}
		r = Region{Queue: d.Default, Start: start, Length: n, Size: size}
		if err := checkLength(n, size); err != nil {
			return errors.New("the length is out of range")
		}
		if err := current.CheckForeign(start, r.Bytes()); err != nil {
			return err
		}
		if n > 0 && uint64(start)%uint64(alignment) != 0 {
			return fmt.Errorf("address %#x is not a multiple of %d", start, alignment)
		}
		r.Memory = &Resource{Device: d, kind: "buffer"}
		return nil
	})
	return r, err
}

// AllocHost returns n values of pinned memory, all zero.
func (d *Device) AllocHost(action string, n, size int) (memory *Resource, p unsafe.Pointer, err error) {
	err = d.Do(action, func(c driver.Current) (err error) {
		if err := checkLength(n, size); err != nil {
			return err
		}
		if p, err = c.AllocHost(uint64(max(n*size, 1))); err != nil {
			return err
		}
		clear(Bytes(p, uintptr(n*size)))
		memory = d.keep("pinned memory", func(c driver.Current) error { return c.FreeHost(p) })
		return nil
	})
	return memory, p, err
}

// Bytes returns host memory as a byte slice, without copying.
func Bytes(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// BytesOf returns a slice's memory as bytes, without copying.
func BytesOf[T any](values []T) []byte {
	return Bytes(unsafe.Pointer(unsafe.SliceData(values)), uintptr(len(values))*unsafe.Sizeof(*new(T)))
}

// OnHost returns the start of a region of a device whose IsHost is set.
func (r Region) OnHost() unsafe.Pointer { return host.At(r.Start) }

// IsOnHost reports whether the region's work goes to such a device.
func (r Region) IsOnHost() bool { return r.Queue != nil && r.Queue.Device.IsHost }
