// Command foreign makes its own CUDA context, stream and memory through cgo, and has
// parand fill that memory on that stream.
package main

/*
#cgo LDFLAGS: -l:libcuda.so.1
#include <stddef.h>
typedef unsigned long long address;
int cuInit(unsigned);
int cuCtxCreate_v2(size_t *, unsigned, int);
int cuCtxGetCurrent(size_t *);
int cuCtxDestroy_v2(size_t);
int cuStreamCreate(size_t *, unsigned);
int cuStreamSynchronize(size_t);
int cuStreamDestroy_v2(size_t);
int cuMemAlloc_v2(address *, size_t);
int cuMemFree_v2(address);
int cuMemsetD8Async(address, unsigned char, size_t, size_t);
int cuMemcpyDtoHAsync_v2(void *, address, size_t, size_t);
*/
import "C"

import (
	"fmt"
	"log"
	"runtime"
	"slices"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func succeed(result C.int) {
	if _, _, line, _ := runtime.Caller(1); result != 0 {
		log.Fatalf("line %d: CUDA's result is %d", line, result)
	}
}

func main() {
	runtime.LockOSThread()
	const n, nonBlocking = 1 << 22, 1
	var context, stream, current C.size_t
	var memory C.address
	succeed(C.cuInit(0))
	succeed(C.cuCtxCreate_v2(&context, 0, 0))
	succeed(C.cuStreamCreate(&stream, nonBlocking))
	succeed(C.cuMemAlloc_v2(&memory, 4*n))
	succeed(C.cuMemsetD8Async(memory, 0xff, 4*n, stream))

	poisson, got, want := must(dist.NewPoisson[uint32](50)), make([]uint32, n), make([]uint32, n)
	device := must(gpu.Attach(uintptr(context)))
	buffer := must(gpu.Wrap[uint32](device, uintptr(memory), n)).On(must(device.AttachQueue(uintptr(stream))))
	fromElsewhere := make(chan error)
	go func() { fromElsewhere <- gpu.Fill(parand.New(1), buffer, poisson) }()
	must(0, <-fromElsewhere)
	must(0, buffer.Close())
	must(0, device.Close())

	// All that is ours must have outlived the Device.
	succeed(C.cuCtxGetCurrent(&current))
	succeed(C.cuMemcpyDtoHAsync_v2(unsafe.Pointer(&got[0]), memory, 4*n, stream))
	succeed(C.cuStreamSynchronize(stream))
	succeed(C.cuMemFree_v2(memory))
	succeed(C.cuStreamDestroy_v2(stream))
	succeed(C.cuCtxDestroy_v2(context))
	must(0, parand.Fill(parand.New(1), want, poisson))
	fmt.Println(current == context, device.CUDAContext() == uintptr(context), slices.Equal(got, want))
}
