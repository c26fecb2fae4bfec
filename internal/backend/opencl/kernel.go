package opencl

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
)

// buffersAtOnce is the step in which entry points take buffers. Nearly every launch has fewer.
const buffersAtOnce = 16

// A kernel is compiled at its first launch, when the sizes of its arguments are known.
type kernel struct {
	*source
	mu       sync.Mutex // a cl_kernel holds its arguments
	programs map[shape]program
	tables   driver.Pointer
}

func (k *kernel) Entry() string { return k.entry }

func (c current) Load(code *driver.Code) (driver.Kernel, error) {
	whole, err := code.C()
	if err != nil {
		return nil, err
	}
	s, err := newSource(code.Entry, whole, c.device.features)
	return &kernel{source: s, programs: map[shape]program{}}, err
}

func (c current) Unload(loaded driver.Kernel) (err error) {
	k := loaded.(*kernel)
	for _, p := range k.programs {
		err = errors.Join(err, c.free(p))
	}
	if k.tables != 0 {
		err = errors.Join(err, c.Free(k.tables))
	}
	return err
}

func (c current) Launch(loaded driver.Kernel, grid driver.Grid) error {
	k := loaded.(*kernel)
	needed := k.needs
	switch grid.Subnormals {
	case driver.Never:
		needed &^= Subnormals
	case driver.Possible:
		needed |= Subnormals
	}
	if err := c.device.features.check(needed); err != nil {
		return err
	}
	if k.IsUsers && c.device.gpuBit == 0 {
		if err := fitStack(&grid, k.StackBytes, threadStackBytes()); err != nil {
			return err
		}
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	var buffers []buffer
	for _, p := range grid.Uses {
		b := c.find(p)
		if b.handle == 0 { // which the driver would pass as a null pointer
			return fmt.Errorf("address %#x is in no buffer", p)
		}
		if !slices.Contains(buffers, b) {
			buffers = append(buffers, b)
		}
	}
	shape := shape{(len(buffers)/buffersAtOnce + 1) * buffersAtOnce, int(grid.Threads)} // with room for the tables
	p, err := c.programFor(k, shape, grid.Arguments)
	if err != nil {
		return err
	}
	buffers = append(buffers, c.find(k.tables))
	buffers = append(buffers, make([]buffer, shape.buffers-len(buffers))...)

	words := binary.NativeEndian.AppendUint64(nil, uint64(k.tables))
	for i, b := range buffers {
		words, err = binary.NativeEndian.AppendUint64(words, uint64(b.address)), cmp.Or(err, c.setBuffer(p.kernel, 2+i, b.handle))
	}
	for _, argument := range grid.Arguments {
		words = append(append(words, argument...), make([]byte, 8*wordsIn(argument)-len(argument))...)
	}
	var inMemory uintptr // which the driver keeps for as long as the launch needs it
	var packing error
	if shape.byValue(len(words) / 8) {
		packing = check("clSetKernelArg", c.setArgument.Call(p.kernel, 0, uintptr(len(words)), uintptr(unsafe.Pointer(&words[0]))))
	} else if inMemory, packing = c.bufferOf(words); packing == nil {
		packing = c.setBuffer(p.kernel, 0, inMemory)
	}
	if err = cmp.Or(err, packing, c.setBuffer(p.kernel, 1, c.movedFlags)); err == nil {
		err = c.enqueue(c.queue, p.kernel, uintptr(grid.Blocks), uintptr(grid.Threads))
	}
	return errors.Join(err, release("clReleaseMemObject", c.releaseBuffer, inMemory))
}

func (c current) programFor(k *kernel, shape shape, arguments [][]byte) (p program, err error) {
	p, compiled := k.programs[shape]
	if !compiled {
		var options string
		if k.needs&ExactDivision != 0 {
			options = "-cl-fp32-correctly-rounded-divide-sqrt"
		}
		if (c.device.features&Subnormals | k.needs&Float64) == 0 { // so that a Restricted driver acts the part; it would flush float64 too
			options += " -cl-denorms-are-zero"
		}
		if p, err = c.compile(k.withEntry(shape, arguments), options, k.IsUsers); err != nil {
			return p, err
		}
		k.programs[shape] = p
	}
	if k.hasTables && k.tables == 0 {
		k.tables, err = c.writeTables(p)
	}
	return p, err
}

func (c current) writeTables(p program) (tables driver.Pointer, err error) {
	writer, err := c.kernelOf(p, "pr_set_tables")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, release("clReleaseKernel", c.releaseKernel, writer)) }()
	size, err := c.runAlone(writer, 0)
	if err != nil {
		return 0, err
	}
	if tables, err = c.Alloc(size); err != nil {
		return 0, err
	}
	if _, err := c.runAlone(writer, c.find(tables).handle); err != nil {
		return 0, errors.Join(err, c.Free(tables))
	}
	return tables, nil
}

// setBuffer takes 0 for a null pointer.
func (c *context) setBuffer(kernel uintptr, index int, handle uintptr) error {
	return check("clSetKernelArg", c.setArgument.Call(kernel, uintptr(index), unsafe.Sizeof(handle), uintptr(unsafe.Pointer(&handle))))
}

func (c *context) enqueue(queue, kernel, blocks, threads uintptr) error {
	all := blocks * threads
	result := c.start.Call(queue, kernel, 1, 0, uintptr(unsafe.Pointer(&all)), uintptr(unsafe.Pointer(&threads)), 0, 0, 0)
	return current{c, queue}.queued("clEnqueueNDRangeKernel", result)
}
