package cuda

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
)

// Alloc allocates size > 0 bytes, aligned to at least 256.
func (c Current) Alloc(size uint64) (driver.Pointer, error) {
	var p driver.Pointer
	err := c.d.check("cuMemAlloc", c.d.alloc.Call(uintptr(unsafe.Pointer(&p)), uintptr(size)))
	return p, err
}

// Free frees p once all queued work is done.
func (c Current) Free(p driver.Pointer) error {
	return errors.Join(c.WaitForAll(), c.d.check("cuMemFree", c.d.free.Call(uintptr(p))))
}

// AllocHost allocates size > 0 bytes of host memory that is pinned for every context.
func (c Current) AllocHost(size uint64) (unsafe.Pointer, error) {
	const portable = 1
	var p unsafe.Pointer
	err := c.d.check("cuMemHostAlloc", c.d.allocHost.Call(uintptr(unsafe.Pointer(&p)), uintptr(size), portable))
	return p, err
}

// FreeHost frees what AllocHost gave, once all queued work is done.
func (c Current) FreeHost(p unsafe.Pointer) error {
	return errors.Join(c.WaitForAll(), c.d.check("cuMemFreeHost", c.d.freeHost.Call(uintptr(p))))
}

// Zero queues the clearing of size bytes.
func (c Current) Zero(p driver.Pointer, size uint64) error {
	return c.d.check("cuMemsetD8Async", c.d.memset.Call(uintptr(p), 0, uintptr(size), uintptr(c.stream)))
}

// QueueToDevice queues a copy from pinned memory.
func (c Current) QueueToDevice(dst driver.Pointer, src []byte) error {
	return c.d.check("cuMemcpyHtoDAsync", c.d.toDevice.Call(uintptr(dst), uintptr(unsafe.Pointer(&src[0])), uintptr(len(src)), uintptr(c.stream)))
}

// QueueToHost queues a copy to pinned memory.
func (c Current) QueueToHost(dst []byte, src driver.Pointer) error {
	return c.d.check("cuMemcpyDtoHAsync", c.d.toHost.Call(uintptr(unsafe.Pointer(&dst[0])), uintptr(src), uintptr(len(dst)), uintptr(c.stream)))
}

// CopyToDevice copies from any memory after the stream's work, and waits.
func (c Current) CopyToDevice(dst driver.Pointer, src []byte) error {
	defer runtime.KeepAlive(src)
	return errors.Join(c.QueueToDevice(dst, src), c.Wait())
}

// CopyToHost copies to any memory after the stream's work, and waits.
func (c Current) CopyToHost(dst []byte, src driver.Pointer) error {
	defer runtime.KeepAlive(dst)
	return errors.Join(c.QueueToHost(dst, src), c.Wait())
}
