package gpu_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/dynlib"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/internal/testing/hostcc"
)

var foreign = flag.String("foreign", "", "testdata/foreign, already built, for a machine without Go")

func TestInsideACgoProgramsContext(t *testing.T) {
	run := func(t *testing.T, environment ...string) {
		command := exec.Command("go", "run", "./testdata/foreign")
		if *foreign != "" {
			command = exec.Command(*foreign)
		}
		command.Env = slices.Concat(os.Environ(), environment, []string{"CGO_ENABLED=1"})
		if output, err := command.CombinedOutput(); string(output) != "true true true\n" {
			t.Errorf("%v: %s", err, output)
		}
	}
	t.Run("host", func(t *testing.T) {
		hostcc.Require(t)
		dir := filepath.Dir(must(hostLibrary()))
		run(t, "LIBRARY_PATH="+dir, "LD_LIBRARY_PATH="+dir)
	})
	t.Run("cuda", func(t *testing.T) {
		gputest.Card(t)
		run(t)
	})
}

func function(t *testing.T, library *dynlib.Library, name string) (f dynlib.Func) {
	t.Helper()
	check(t, library.Bind(map[string]*dynlib.Func{name: &f}))
	return f
}

func normals(n int) (*dist.Normal[float32], []float32) {
	normal, values := must(dist.NewNormal[float32](0, 1)), make([]float32, n)
	return normal, must(values, parand.Fill(parand.New(1), values, normal))
}

func TestWithTheCUDARuntime(t *testing.T) {
	device := gputest.Card(t)
	cudart, err := dynlib.Open("libcudart.so.13", "libcudart.so.12", "/usr/local/cuda/lib64/libcudart.so")
	if err != nil {
		t.Skipf("needs the CUDA runtime: %v", err)
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	succeed := func(result int32) {
		if t.Helper(); result != 0 {
			t.Fatalf("the runtime's result is %d", result)
		}
	}
	const n, nonBlocking, toHost, onDevice = 1 << 26, 1, 2, 3
	var stream, plain, pooled uintptr
	succeed(function(t, cudart, "cudaStreamCreateWithFlags").Call(uintptr(unsafe.Pointer(&stream)), nonBlocking))
	succeed(function(t, cudart, "cudaMalloc").Call(uintptr(unsafe.Pointer(&plain)), 4*n))
	succeed(function(t, cudart, "cudaMallocAsync").Call(uintptr(unsafe.Pointer(&pooled)), 4*n, stream))
	normal, want := normals(n)
	queue, ours, got := must(device.AttachQueue(stream)), must(gpu.Alloc[float32](device, n)), make([]float32, n)
	for _, theirs := range []uintptr{plain, pooled} {
		// Only their stream orders these.
		succeed(function(t, cudart, "cudaMemsetAsync").Call(theirs, 0xff, 4*n, stream))
		check(t, gpu.Fill(parand.New(1), must(gpu.Wrap[float32](device, theirs, n)).On(queue), normal))
		succeed(function(t, cudart, "cudaMemcpyAsync").Call(ours.Pointer(), theirs, 4*n, onDevice, stream))
		succeed(function(t, cudart, "cudaMemcpyAsync").Call(uintptr(unsafe.Pointer(&got[0])), ours.Pointer(), 4*n, toHost, stream))
		if succeed(function(t, cudart, "cudaStreamSynchronize").Call(stream)); !slices.Equal(got, want) {
			t.Error("the values differ from the CPU's")
		}
		clear(got)
	}
	check(t, device.Close())
	succeed(function(t, cudart, "cudaFree").Call(plain))
	succeed(function(t, cudart, "cudaFreeAsync").Call(pooled, stream))
	succeed(function(t, cudart, "cudaStreamDestroy").Call(stream))
}

func TestWrapChecksTheMemory(t *testing.T) {
	onCUDA(t, func(t *testing.T, device *gpu.Device) {
		owner := must(gpu.Alloc[uint32](device, 1024))
		view := must(gpu.Wrap[uint16](device, owner.Slice(1, 3).Pointer(), 4))
		check(t, errors.Join(view.CopyFrom([]uint16{7, 7, 9, 9}), view.Close()))
		if got := read(t, owner)[:4]; !slices.Equal(got, []uint32{0, 0x70007, 0x90009, 0}) {
			t.Errorf("got %#x", got)
		}
		wrap := func(pointer uintptr, n int) error { _, err := gpu.Wrap[uint32](device, pointer, n); return err }
		for want, err := range map[string]error{
			"no memory at 0x0": wrap(0, 1), "has only 4092 bytes": wrap(owner.Pointer()+4, 1024),
			"multiple of 4": wrap(owner.Pointer()+1, 1), "out of range": wrap(owner.Pointer(), -1),
		} {
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("error %v, want %q", err, want)
			}
		}
	})
}

const mebibyte = 1 << 20

// checkPartlyMapped takes a range of 64 MiB, of which 6 are mapped and 4 writable.
func checkPartlyMapped(t *testing.T, device *gpu.Device, start uintptr) {
	t.Helper()
	check(t, errors.Join(must(gpu.Wrap[byte](device, start+1, 4*mebibyte-1)).Zero(), device.Wait(t.Context())))
	wrap := func(from uintptr, n int) error { _, err := gpu.Wrap[byte](device, start+from, n); return err }
	for want, err := range map[string]error{
		"may not write": wrap(0, 4*mebibyte+1), "no memory at": wrap(6*mebibyte, 1), "allocation has only": wrap(0, 64*mebibyte+1),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func checkAllWritable(t *testing.T, device *gpu.Device, start uintptr) {
	t.Helper()
	if _, err := gpu.Wrap[byte](device, start, 64*mebibyte); !strings.Contains(fmt.Sprint(err), "only 6291456 bytes") {
		t.Errorf("error %v, want the size of what is mapped", err)
	}
}

func TestWrapChecksWhatIsMapped(t *testing.T) {
	t.Run("host", func(t *testing.T) {
		device := openHost(t)
		start, restrict := must(gpu.Alloc[byte](device, 64*mebibyte)).Pointer(), function(t, must(dynlib.Open(must(hostLibrary()))), "hostRestrict")
		restrict.Call(start, 6*mebibyte, 4*mebibyte)
		checkPartlyMapped(t, device, start)
		restrict.Call(start, 6*mebibyte, 6*mebibyte)
		checkAllWritable(t, device, start)
	})
	t.Run("cuda", func(t *testing.T) {
		device, cuda := gputest.Card(t), must(dynlib.Open("libcuda.so.1"))
		succeed := func(result int32) {
			if t.Helper(); result != 0 {
				t.Fatalf("the driver's result is %d", result)
			}
		}
		const pinned, onDevice, readWrite, page = 1, 1, 3, 2 * mebibyte
		properties, access := [8]int32{pinned, 0, onDevice}, [3]int32{onDevice, 0, readWrite}
		var start, memory uintptr
		succeed(function(t, cuda, "cuMemAddressReserve").Call(uintptr(unsafe.Pointer(&start)), 64*mebibyte, 0, 0, 0))
		for i := range uintptr(3) {
			succeed(function(t, cuda, "cuMemCreate").Call(uintptr(unsafe.Pointer(&memory)), page, uintptr(unsafe.Pointer(&properties)), 0))
			succeed(function(t, cuda, "cuMemMap").Call(start+i*page, page, 0, memory, 0))
			succeed(function(t, cuda, "cuMemRelease").Call(memory))
		}
		succeed(function(t, cuda, "cuMemSetAccess").Call(start, 2*page, uintptr(unsafe.Pointer(&access)), 1))
		checkPartlyMapped(t, device, start)
		succeed(function(t, cuda, "cuMemSetAccess").Call(start, 3*page, uintptr(unsafe.Pointer(&access)), 1))
		checkAllWritable(t, device, start)
		succeed(function(t, cuda, "cuMemUnmap").Call(start, 3*page))
		succeed(function(t, cuda, "cuMemAddressFree").Call(start, 64*mebibyte))
	})
}

func TestWrapTakesPinnedMemoryOfAnyDevice(t *testing.T) {
	pinned := must(gpu.AllocPinned[int32](openHostNamed(t, "cuda:1"), 4))
	check(t, must(gpu.Wrap[int32](openHost(t), uintptr(unsafe.Pointer(&pinned.Values()[0])), 4)).CopyFrom([]int32{1, 2, 3, 4}))
	same(t, pinned.Values(), []int32{1, 2, 3, 4})
}

func TestWhatCannotBeShared(t *testing.T) {
	first, second := openHost(t), openHostNamed(t, "cuda:1")
	queue, buffer := must(second.NewQueue()), must(gpu.Alloc[int32](first, 1))
	_, noContext := gpu.AttachWith(hostDriver, 0)
	_, otherContext := first.AttachQueue(queue.CUDAStream())
	_, perThread := first.AttachQueue(2)
	_, otherOwner := gpu.Wrap[int32](second, buffer.Pointer(), 1)
	for want, err := range map[string]error{
		"want a CUcontext": noContext, "another context": otherContext, "between threads": perThread, "belongs to cuda:0": otherOwner,
		"buffer belongs to another Device": buffer.On(queue).Zero(), "queue is nil": buffer.On(nil).Zero(),
		"event belongs to another Device":  first.DefaultQueue().After(must(queue.Record())),
		"pinned memory belongs to another": buffer.QueueCopyTo(must(gpu.AllocPinned[int32](second, 1))),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	attached := must(gpu.AttachWith(hostDriver, second.CUDAContext()))
	if check(t, attached.Close()); attached.Info() != second.Info() {
		t.Errorf("attached to %v, want %v", attached.Info(), second.Info())
	}
}
