package device

import (
	"errors"
	"reflect"
	"slices"
	"unsafe"

	"github.com/parand-go/parand/internal/cuda"
)

// A tableCache keeps device copies of the tables that kernels' arguments point to. Tables
// are immutable, and an entry keeps its own alive, so an address identifies one.
type tableCache struct {
	entries []table // least recently used first
}

type table struct {
	host   unsafe.Pointer
	size   uintptr
	device cuda.Pointer
}

// maxTables bounds the memory that distributions no longer in use can hold.
const maxTables = 64

// marshal returns a struct as a kernel argument. The translated struct has Go's
// layout, so that is a copy in which pointers lead to the device's tables.
func (tc *tableCache) marshal(c cuda.Current, v reflect.Value) (unsafe.Pointer, error) {
	size := v.Type().Size()
	argument := unsafe.Pointer(&make([]uint64, size/8+1)[0])
	copy(Bytes(argument, size), Bytes(v.Addr().UnsafePointer(), size))
	return argument, tc.redirect(c, v, argument)
}

// redirect replaces the pointers in copied, a copy of v.
func (tc *tableCache) redirect(c cuda.Current, v reflect.Value, copied unsafe.Pointer) (err error) {
	switch v.Kind() {
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil; i++ {
			err = tc.redirect(c, v.Field(i), unsafe.Add(copied, v.Field(i).UnsafeAddr()-v.UnsafeAddr()))
		}
	case reflect.Pointer:
		*(*cuda.Pointer)(copied), err = tc.upload(c, v.UnsafePointer(), v.Type().Elem().Size())
	case reflect.Slice:
		*(*cuda.Pointer)(copied), err = tc.upload(c, v.UnsafePointer(), v.Type().Elem().Size()*uintptr(v.Len()))
	}
	return err
}

func (tc *tableCache) upload(c cuda.Current, host unsafe.Pointer, size uintptr) (cuda.Pointer, error) {
	if size == 0 || host == nil {
		return 0, nil
	}
	for i, t := range slices.Backward(tc.entries) {
		if t.host == host && t.size == size {
			tc.entries = append(slices.Delete(tc.entries, i, i+1), t)
			return t.device, nil
		}
	}
	device, err := c.Alloc(uint64(size))
	if err != nil {
		return 0, err
	}
	if err := c.CopyToDevice(device, Bytes(host, size)); err != nil {
		return 0, errors.Join(err, c.Free(device))
	}
	tc.entries = append(tc.entries, table{host, size, device})
	return device, nil
}

// trim frees all but the keep most recently used tables.
func (tc *tableCache) trim(c cuda.Current, keep int) (err error) {
	excess := max(0, len(tc.entries)-keep)
	for _, t := range tc.entries[:excess] {
		err = errors.Join(err, c.Free(t.device))
	}
	tc.entries = slices.Delete(tc.entries, 0, excess)
	return err
}
