package device

import (
	"errors"
	"reflect"
	"slices"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
)

// A table is a device's copy of something that kernels' arguments point to. That is
// immutable, and host keeps it alive, so an address identifies it.
type table struct {
	*Resource
	host   unsafe.Pointer
	size   uintptr
	device driver.Pointer
}

// maxTables bounds the memory that distributions no longer in use can hold.
const maxTables = 64

// marshal returns a struct as a kernel argument. The translated struct has Go's
// layout, so that is a copy in which pointers lead to the device's tables.
func (s Session) marshal(v reflect.Value) ([]byte, error) {
	size := v.Type().Size()
	q := s.queue
	start := len(q.words)
	q.words = append(q.words, make([]uint64, size/8+1)...) // earlier arguments keep the old array, if it moves
	argument := unsafe.Pointer(&q.words[start])
	copy(Bytes(argument, size), Bytes(v.Addr().UnsafePointer(), size))
	return Bytes(argument, size), s.redirect(v, argument)
}

// redirect replaces the pointers in copied, a copy of v.
func (s Session) redirect(v reflect.Value, copied unsafe.Pointer) (err error) {
	switch v.Kind() {
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil; i++ {
			err = s.redirect(v.Field(i), unsafe.Add(copied, v.Field(i).UnsafeAddr()-v.UnsafeAddr()))
		}
	case reflect.Pointer:
		*(*driver.Pointer)(copied), err = s.Table(v.UnsafePointer(), v.Type().Elem().Size())
	case reflect.Slice:
		*(*driver.Pointer)(copied), err = s.Table(v.UnsafePointer(), v.Type().Elem().Size()*uintptr(v.Len()))
	}
	return err
}

// Table returns the device's copy of immutable memory.
func (s Session) Table(host unsafe.Pointer, size uintptr) (driver.Pointer, error) {
	if size == 0 || host == nil {
		return 0, nil
	}
	d := s.queue.Device
	d.loading.Lock()
	defer d.loading.Unlock()
	t, err := s.findTable(host, size)
	if err != nil {
		return 0, err
	}
	d.tables, s.queue.tables = append(d.tables, t), append(s.queue.tables, t.Resource)
	return t.device, d.acquire(t.Resource)
}

// findTable takes a table out of the list, or uploads it.
func (s Session) findTable(host unsafe.Pointer, size uintptr) (t table, err error) {
	d := s.queue.Device
	for i, t := range slices.Backward(d.tables) {
		if t.host == host && t.size == size {
			d.tables = slices.Delete(d.tables, i, i+1)
			return t, nil
		}
	}
	if err := s.evictTables(); err != nil {
		return t, err
	}
	t = table{host: host, size: size}
	if t.Resource, t.device, err = d.alloc(s.Current, uint64(size)); err != nil {
		return t, err
	}
	if err := s.On(d.utility).CopyToDevice(t.device, Bytes(host, size)); err != nil {
		return t, errors.Join(err, t.release(s.Current))
	}
	return t, nil
}

// evictTables frees many at once, since only the first has to wait for queued work.
func (s Session) evictTables() (err error) {
	d := s.queue.Device
	if len(d.tables) < maxTables {
		return nil
	}
	excess := len(d.tables) - maxTables/2
	d.tables = slices.DeleteFunc(d.tables, func(t table) bool {
		d.mu.Lock()
		inUse := t.users > 0
		if d.mu.Unlock(); inUse || excess == 0 {
			return false
		}
		excess, err = excess-1, errors.Join(err, t.release(s.Current))
		return true
	})
	return err
}
