package opencl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
)

// Flags of a buffer.
const readWrite, allocateHost, copyHost = 1 << 0, 1 << 4, 1 << 5

// A buffer is a cl_mem, and where kernels find it.
type buffer struct {
	handle  uintptr
	address driver.Pointer
	size    uint64
}

const locatorSource = "__kernel void pr_main(__global char *p, __global ulong *address) { *address = (ulong)p; }"

var errMoved = errors.New("the driver has moved a buffer, perhaps for lack of memory, so work was left undone; open the device again")

func (c *context) bufferOf(content []byte) (uintptr, error) {
	return create("clCreateBuffer", c.createBuffer, c.handle, readWrite|copyHost, uintptr(len(content)), uintptr(unsafe.Pointer(&content[0])))
}

// number reads a buffer of 8 bytes. The caller holds service.
func (c *context) number(handle uintptr) (n uint64, err error) {
	const blocking = 1
	err = check("clEnqueueReadBuffer", c.read.Call(c.serviceQueue, handle, blocking, 0, 8, uintptr(unsafe.Pointer(&n)), 0, 0, 0))
	return n, err
}

// waited follows each wait, which is before anyone can see a result.
func (c *context) waited(call string, result int32) error {
	if result != success {
		return check(call, result)
	}
	return c.checkMoves()
}

func (c *context) checkMoves() error {
	c.service.Lock()
	defer c.service.Unlock()
	moved, err := c.number(c.movedFlags)
	if moved != 0 {
		return errMoved
	}
	return err
}

// runAlone runs one thread of a kernel that takes a buffer, and returns the number that it writes.
func (c *context) runAlone(kernel, handle uintptr) (uint64, error) {
	c.service.Lock()
	defer c.service.Unlock()
	if err := cmp.Or(c.setBuffer(kernel, 0, handle), c.setBuffer(kernel, 1, c.located)); err != nil {
		return 0, err
	}
	if err := c.enqueue(c.serviceQueue, kernel, 1, 1); err != nil {
		return 0, err
	}
	return c.number(c.located)
}

func (c *context) Alloc(size uint64) (driver.Pointer, error) {
	handle, err := create("clCreateBuffer", c.createBuffer, c.handle, readWrite, uintptr(size), 0)
	if err != nil {
		return 0, err
	}
	address, err := c.runAlone(c.locator.kernel, handle)
	c.mu.Lock()
	defer c.mu.Unlock()
	b := buffer{handle, driver.Pointer(address), size}
	i, taken := c.search(b.address)
	switch {
	case err != nil:
	case address == 0 || address%driver.Alignment != 0:
		err = fmt.Errorf("%w: the driver puts a buffer at %#x, want a multiple of %d above 0", errors.ErrUnsupported, address, driver.Alignment)
	case taken || i < len(c.buffers) && c.buffers[i].address < b.address+driver.Pointer(size):
		err = fmt.Errorf("%w: the driver gives two buffers one address", driver.ErrOutOfMemory)
	}
	if err != nil {
		return 0, errors.Join(err, release("clReleaseMemObject", c.releaseBuffer, handle))
	}
	c.buffers = slices.Insert(c.buffers, i, b)
	return b.address, nil
}

// search returns the place of the buffer that holds p. The caller holds mu.
func (c *context) search(p driver.Pointer) (int, bool) {
	return slices.BinarySearchFunc(c.buffers, p, func(b buffer, p driver.Pointer) int {
		if uint64(p-b.address) < b.size {
			return 0
		}
		return cmp.Compare(b.address, p)
	})
}

// find returns the zero buffer for an address in none, whose handle no copy takes.
func (c *context) find(p driver.Pointer) buffer {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if i, found := c.search(p); found {
		return c.buffers[i]
	}
	return buffer{}
}

func (c current) Free(p driver.Pointer) error {
	err := c.WaitForAll()
	c.mu.Lock()
	defer c.mu.Unlock()
	if i, found := c.search(p); found {
		err = errors.Join(err, release("clReleaseMemObject", c.releaseBuffer, c.buffers[i].handle))
		c.buffers = slices.Delete(c.buffers, i, i+1)
	}
	return err
}

// AllocHost maps a buffer for good, which is how drivers offer pinned memory.
func (c *context) AllocHost(size uint64) (unsafe.Pointer, error) {
	const blocking, readAndWrite = 1, 3
	handle, err := create("clCreateBuffer", c.createBuffer, c.handle, readWrite|allocateHost, uintptr(size), 0)
	if err != nil {
		return nil, err
	}
	address, err := create("clEnqueueMapBuffer", c.mapping, c.serviceQueue, handle, blocking, readAndWrite, 0, uintptr(size), 0, 0, 0)
	if err != nil {
		return nil, errors.Join(err, release("clReleaseMemObject", c.releaseBuffer, handle))
	}
	p := *(*unsafe.Pointer)(unsafe.Pointer(&address))
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pinned[p] = handle
	return p, nil
}

func (c current) FreeHost(p unsafe.Pointer) error {
	c.mu.Lock()
	handle := c.pinned[p]
	delete(c.pinned, p)
	c.mu.Unlock()
	return errors.Join(c.WaitForAll(), check("clEnqueueUnmapMemObject", c.unmap.Call(c.serviceQueue, handle, uintptr(p), 0, 0, 0)),
		check("clFinish", c.finish.Call(c.serviceQueue)), release("clReleaseMemObject", c.releaseBuffer, handle))
}

func (c current) Zero(p driver.Pointer, size uint64) error {
	var zeros [16]byte
	b := c.find(p)
	offset := uintptr(p - b.address)
	all := offset | uintptr(size) | uintptr(len(zeros))
	return c.queued("clEnqueueFillBuffer", c.fill.Call(c.queue, b.handle, uintptr(unsafe.Pointer(&zeros)), all&-all, offset, uintptr(size), 0, 0, 0))
}

func (c current) toDevice(blocking uintptr, dst driver.Pointer, src []byte) int32 {
	b := c.find(dst)
	return c.write.Call(c.queue, b.handle, blocking, uintptr(dst-b.address), uintptr(len(src)), uintptr(unsafe.Pointer(&src[0])), 0, 0, 0)
}

func (c current) toHost(blocking uintptr, dst []byte, src driver.Pointer) int32 {
	b := c.find(src)
	return c.read.Call(c.queue, b.handle, blocking, uintptr(src-b.address), uintptr(len(dst)), uintptr(unsafe.Pointer(&dst[0])), 0, 0, 0)
}

func (c current) QueueToDevice(dst driver.Pointer, src []byte) error {
	return c.queued("clEnqueueWriteBuffer", c.toDevice(0, dst, src))
}

func (c current) QueueToHost(dst []byte, src driver.Pointer) error {
	return c.queued("clEnqueueReadBuffer", c.toHost(0, dst, src))
}

// CopyToDevice also waits for the queue, since a blocking write only promises to be done with src.
func (c current) CopyToDevice(dst driver.Pointer, src []byte) error {
	return cmp.Or(check("clEnqueueWriteBuffer", c.toDevice(1, dst, src)), c.Wait())
}

func (c current) CopyToHost(dst []byte, src driver.Pointer) error {
	return c.waited("clEnqueueReadBuffer", c.toHost(1, dst, src))
}
