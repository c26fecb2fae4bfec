package opencl

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/dynlib"
	"github.com/parand-go/parand/internal/backend/ptx"
	"github.com/parand-go/parand/internal/core/diskcache"
)

// A program is built, and has the kernel pr_main.
type program struct{ handle, kernel uintptr }

func (c *context) free(p program) error {
	return errors.Join(release("clReleaseKernel", c.releaseKernel, p.kernel), release("clReleaseProgram", c.releaseProgram, p.handle))
}

// compile takes the program from the cache if it can.
func (c *context) compile(source, options string, isUsers bool) (program, error) {
	defer dynlib.GuardSignals()()
	options += " -w -cl-std=CL1.2"
	mend := isUsers && c.device.isNVIDIA
	entry := c.cacheEntry(source, options, mend)
	if binary := entry.Load(); binary != nil {
		if p, err := c.buildBinary(binary, options); err == nil {
			return p, nil
		}
	}
	p, err := c.buildSource(source, options)
	if err != nil || entry == "" && !mend {
		return p, err
	}
	binary, err := c.binaryOf(p)
	if mend { // NVIDIA's binary is PTX, which goes to the same assembler as CUDA's
		if err := errors.Join(err, c.free(p)); err != nil {
			return program{}, err
		}
		binary = []byte(ptx.Fence(string(binary)))
		if p, err = c.buildBinary(binary, options); err != nil {
			return p, err
		}
	}
	if err == nil {
		entry.Store(binary)
	}
	return p, nil
}

func (c *context) cacheEntry(source, options string, mend bool) diskcache.Entry {
	if mend {
		return diskcache.For("opencl", c.device.identity, options, source, ptx.FenceDigest())
	}
	return diskcache.For("opencl", c.device.identity, options, source)
}

func (c *context) buildSource(source, options string) (program, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	text := dynlib.CString(source)
	pinner.Pin(text)
	handle, err := create("clCreateProgramWithSource", c.fromSource, c.handle, 1, uintptr(unsafe.Pointer(&text)), 0)
	if err != nil {
		return program{}, err
	}
	return c.finishProgram(handle, options)
}

func (c *context) buildBinary(binary []byte, options string) (program, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	start, size := &binary[0], len(binary)
	pinner.Pin(start)
	handle, err := create("clCreateProgramWithBinary", c.fromBinary, c.handle, 1, uintptr(unsafe.Pointer(&c.device.id)),
		uintptr(unsafe.Pointer(&size)), uintptr(unsafe.Pointer(&start)), 0)
	if err != nil {
		return program{}, err
	}
	return c.finishProgram(handle, options)
}

func (c *context) finishProgram(handle uintptr, options string) (p program, err error) {
	p.handle = handle
	if err = check("clBuildProgram", c.build.Call(handle, 1, uintptr(unsafe.Pointer(&c.device.id)), uintptr(unsafe.Pointer(dynlib.CString(options))), 0, 0)); err != nil {
		err = fmt.Errorf("%w: %s", err, c.buildLog(handle))
	} else {
		p.kernel, err = c.kernelOf(p, "pr_main")
	}
	if err != nil {
		return program{}, errors.Join(err, c.free(p))
	}
	return p, nil
}

func (c *context) kernelOf(p program, name string) (uintptr, error) {
	return create("clCreateKernel", c.createKernel, p.handle, uintptr(unsafe.Pointer(dynlib.CString(name))))
}

func (c *context) buildLog(handle uintptr) string {
	const log, longest = 0x1183, 2000
	var size uintptr
	c.buildInfo.Call(handle, c.device.id, log, 0, 0, uintptr(unsafe.Pointer(&size)))
	text := make([]byte, size+1)
	c.buildInfo.Call(handle, c.device.id, log, size, uintptr(unsafe.Pointer(&text[0])), 0)
	text[min(size, longest)] = 0
	return cmp.Or(strings.TrimSpace(dynlib.GoString(&text[0])), "the compiler says no more")
}

func (c *context) binaryOf(p program) ([]byte, error) {
	const binarySizes, binaries = 0x1165, 0x1166
	var size uintptr
	if err := check("clGetProgramInfo", c.programInfo.Call(p.handle, binarySizes, 8, uintptr(unsafe.Pointer(&size)), 0)); err != nil || size == 0 {
		return nil, cmp.Or(err, errors.New("the driver gives no compiled program"))
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	binary := make([]byte, size)
	start := &binary[0]
	pinner.Pin(start)
	return binary, check("clGetProgramInfo", c.programInfo.Call(p.handle, binaries, 8, uintptr(unsafe.Pointer(&start)), 0))
}
