package gpu

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/core/anyarray"
)

// runTask queues run.Run(operands, i) for each i below n, where run is a struct of the library
// whose method has been translated. The size of the values matters if it is generic.
func runTask(q device.Session, run any, size int, operands anyarray.DeviceSet, n uint64, failure driver.Pointer) error {
	value := reflect.New(reflect.TypeOf(run)).Elem()
	value.Set(reflect.ValueOf(run))
	kernel, err := kernelFor(value.Type(), size)
	for start, end := uint64(0), uint64(0); start < n && err == nil; start = end {
		end += q.Part(n-start, 1)
		err = q.Run(kernel.Task(start, end, uint64(failure)), value, reflect.ValueOf(&operands).Elem(), allTables())
	}
	return err
}

// firstFailure waits for a task, and returns the lowest index for which Run is false, or −1.
func firstFailure(q device.Session, run any, size int, operands anyarray.DeviceSet, n uint64) (int, error) {
	var complement uint64
	at, err := q.Scratch(8)
	if err == nil {
		err = errors.Join(q.Zero(at, 8), runTask(q, run, size, operands, n, at), q.CopyToHost(device.Bytes(unsafe.Pointer(&complement), 8), at))
	}
	return int(^complement), err
}

func arrayOf(r device.Region) anyarray.DeviceArray {
	return anyarray.OnDevice(uint64(r.Start), r.Length, r.Size)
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
