// Package memory reaches the arrays of a caller from C, on the host or on the caller's CUDA context and stream.
package memory

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/host"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/core/hidden"
)

// An Array is a parand_array.
type Array struct {
	Address uintptr
	Length  int
	Type    dtype.Type
	OnCUDA  bool
	Stream  uintptr
}

// Check refuses what cannot be an array.
func (a Array) Check(name string) error {
	switch {
	case a.Length < 0 || a.Length > math.MaxInt/a.Type.Size:
		return fmt.Errorf("%s has length %d, which no memory holds", name, uint(a.Length))
	case a.Length > 0 && a.Address == 0:
		return fmt.Errorf("the data of %s is a null pointer", name)
	case a.Length > 0 && a.Address%uintptr(a.Type.Size) != 0:
		return fmt.Errorf("the data of %s is at %#x, want a multiple of %d", name, a.Address, a.Type.Size)
	}
	return nil
}

// Values returns an array on the host.
func (a Array) Values() dtype.Values {
	if a.Length == 0 {
		return a.Type.Make(0)
	}
	return a.Type.At(host.At(driver.Pointer(a.Address)), a.Length)
}

// Slice returns an array on the host as a type of its size.
func Slice[T dist.Number](a Array) []T { return dtype.View[T](a.Values()) }

// Visit runs f on the context and stream of an array in CUDA's memory.
func (a Array) Visit(f func(*Visitor) error) error {
	c, err := a.Context()
	if err != nil {
		return err
	}
	v, err := c.borrowVisitor()
	if err != nil {
		return err
	}
	defer c.returnVisitor(v)
	return v.Do(a.Stream, func() error { return f(v) })
}

// Read waits for the stream, and copies the array to the host.
func (a Array) Read(to []byte) error {
	a.Length, a.Type = len(to), dtype.Of[uint8]()
	return a.Visit(func(v *Visitor) error {
		buffer, err := Buffer[uint8](v, a)
		if err != nil {
			return err
		}
		return buffer.CopyTo(to)
	})
}

// Wait waits for the stream, or for the whole context.
func (a Array) Wait(everyStream bool) error {
	return a.Visit(func(v *Visitor) error {
		if everyStream {
			return hidden.In(v.Device).Do("wait", driver.Current.WaitForAll)
		}
		return v.Queue.Wait(context.Background())
	})
}

// Precede makes another stream wait for the work that the array's has so far.
func (a Array) Precede(stream uintptr) error {
	var done *gpu.Event
	if err := a.Visit(func(v *Visitor) (err error) {
		done, err = v.Queue.Record()
		return err
	}); err != nil {
		return err
	}
	a.Stream = stream
	return errors.Join(a.Visit(func(v *Visitor) error { return v.Queue.After(done) }), done.Close())
}
