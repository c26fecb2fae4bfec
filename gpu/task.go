package gpu

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/core/anyarray"
)

// argumentOf returns a copy of a struct that a launch can take.
func argumentOf[T any](x T) reflect.Value {
	value := reflect.New(reflect.TypeOf(x)).Elem()
	value.Set(reflect.ValueOf(x))
	return value
}

// runTask queues task.Run(operands, i) for each i below n. That method has been translated.
func runTask[T interface{ Run(*anyarray.Set, int) }](q device.Session, task T, operands anyarray.DeviceSet, n int) error {
	kernel, err := kernelFor(reflect.TypeOf(task), 0)
	for start, end := uint64(0), uint64(0); start < uint64(n) && err == nil; start = end {
		end += q.Part(uint64(n)-start, 1)
		err = q.Run(kernel.Task(start, end), argumentOf(task), argumentOf(operands))
	}
	return err
}

func arrayOf(r device.Region) anyarray.DeviceArray {
	return anyarray.OnDevice(uint64(r.Start), r.Length, r.Size)
}

// operandOf returns the elements from i on, or the one that stands for all.
func operandOf(r device.Region, i uint64) fillcode.Operand {
	if r.Length == 1 {
		return fillcode.Operand{Address: uint64(r.Start), Size: uint32(r.Size)}
	}
	return fillcode.Operand{Address: uint64(r.Start) + i*uint64(r.Size), Size: uint32(r.Size), Each: ^uint32(0)}
}

// elementOf fetches one element, or the one that stands for all.
func elementOf(q device.Session, r device.Region, i int) (anyarray.Array, error) {
	if r.Length == 1 {
		i = 0
	}
	var element [1]uint64
	err := q.CopyToHost(device.Bytes(unsafe.Pointer(&element), uintptr(r.Size)), r.Slice(i, i+1).Start)
	return anyarray.OfSize(unsafe.Pointer(&element), 1, r.Size), err
}

// doWith runs f on the queue of dst, which the others must share.
func doWith(action string, dst device.Region, others []device.Region, f func(device.Session) error) error {
	var needed []*device.Resource
	for _, r := range append(others, dst) {
		if r.Memory == nil {
			return r.Do(action, nil) // says why
		}
		needed = append(needed, r.Memory)
	}
	return dst.Do(action, func(q device.Session) error {
		for _, r := range others {
			if r.Queue != dst.Queue {
				return errors.New("the buffers are on different queues")
			}
		}
		return f(q)
	}, needed...)
}
