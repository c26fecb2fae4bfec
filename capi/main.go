//go:build cgo && linux

// Command capi is libparand.so, which build.sh builds. It converts between C and Go, and its internal packages do the work.
package main

// #cgo LDFLAGS: -ldl -lm
// #include "private.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime/debug"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/capi/internal/handles"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/cuda"
	"github.com/parand-go/parand/qmc"
)

func main() {}

var errPanic = errors.New("internal error")

// guard runs a call from C, and keeps the message of an error or a panic for the thread.
func guard(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errPanic, cause)
		}
		if err != nil {
			C.pr_set_error(C.CString(err.Error()))
		}
	}()
	return call()
}

func run(call func() error) C.parand_status {
	err := guard(call)
	_, isDrivers := errors.AsType[cuda.Error](err)
	switch {
	case err == nil:
		return C.PARAND_OK
	case errors.Is(err, handles.ErrBad):
		return C.PARAND_BAD_HANDLE
	case errors.Is(err, parand.ErrExhausted), errors.Is(err, qmc.ErrExhausted):
		return C.PARAND_EXHAUSTED
	case errors.Is(err, gpu.ErrNoDriver), errors.Is(err, gpu.ErrNoDevice):
		return C.PARAND_NO_DEVICE
	case errors.Is(err, gpu.ErrOutOfMemory):
		return C.PARAND_OUT_OF_MEMORY
	case isDrivers:
		return C.PARAND_DEVICE_FAILED
	case errors.Is(err, errPanic):
		return C.PARAND_INTERNAL
	}
	return C.PARAND_INVALID
}

// go_adopt_thread prepares the goroutine that runs all calls of one C thread. A host's signal handler
// without SA_ONSTACK runs on that goroutine's stack, so the stack is grown now, and build.sh keeps it from shrinking.
//
//export go_adopt_thread
func go_adopt_thread() {
	debug.SetPanicOnFault(true)
	useStack(0)
}

//go:noinline
func useStack(i int) byte {
	var room [128 << 10]byte
	room[i]++
	return room[i/2]
}

//export go_freeze
func go_freeze(size *C.size_t) (frozen unsafe.Pointer) {
	_ = guard(func() error { // the child reports a null result
		data, err := handles.Freeze()
		if err == nil {
			frozen, *size = C.CBytes(data), C.size_t(len(data))
		}
		return err
	})
	return frozen
}

//export go_inherit
func go_inherit(frozen unsafe.Pointer, size C.size_t) C.parand_status {
	return run(func() error { return handles.Inherit(unsafe.Slice((*byte)(frozen), size)) })
}
