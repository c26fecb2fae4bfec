package opencl

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/ptx"
	"github.com/parand-go/parand/internal/core/diskcache"
	"github.com/parand-go/parand/internal/testing/extent"
)

func TestNamesOfTheLoader(t *testing.T) {
	for goos, want := range map[string]string{
		"linux": "libOpenCL.so.1", "windows": "OpenCL.dll", "darwin": "/System/Library/Frameworks/OpenCL.framework/OpenCL",
	} {
		if got := LibraryName(goos); got != want {
			t.Errorf("%s: got %s", goos, got)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T) current {
	t.Helper()
	d, err := System()
	if (err != nil || d.Count() == 0) && os.Getenv("CI") == "" {
		t.Skip("needs an OpenCL device")
	}
	t.Setenv("PARAND_CACHE", "off")
	opened := must(d.Open(0)).(*context)
	t.Cleanup(func() {
		if err := opened.Release(); err != nil {
			t.Error(err)
		}
	})
	return current{opened, uintptr(opened.first)}
}

// emptyKernel returns a function that launches a kernel that does nothing.
func emptyKernel(t *testing.T, c current) (launch func(uses ...driver.Pointer) error) {
	t.Helper()
	text := "#define PR_HIDDEN __local uint *shared, __global void *tables,\n" + driver.StartOfGo + driver.EndOfGo + "void nothing(PR_HIDDEN char unused) {}"
	k := must(c.Load(&driver.Code{Entry: "nothing", C: func() (driver.Source, error) { return driver.Source{Text: text, Parameters: []string{"char"}}, nil }}))
	t.Cleanup(func() {
		if err := c.Unload(k); err != nil {
			t.Error(err)
		}
	})
	return func(uses ...driver.Pointer) error {
		return c.Launch(k, driver.Grid{Blocks: 1, Threads: 1, Arguments: [][]byte{{0}}, Uses: uses})
	}
}

// No driver can be made to move a buffer, so the test changes where we think it is.
func TestAMovedBufferIsAnError(t *testing.T) {
	extent.OnlyFull(t)
	for name, tt := range map[string]struct {
		count int
		move  func(a, b *buffer)
	}{
		"one moves":            {2, func(a, _ *buffer) { a.address += 128 }},
		"two swap":             {2, func(a, b *buffer) { a.handle, b.handle = b.handle, a.handle }},
		"two of many swap too": {60, func(a, b *buffer) { a.handle, b.handle = b.handle, a.handle }},
	} {
		t.Run(name, func(t *testing.T) {
			c := open(t)
			launch := emptyKernel(t, c)
			var uses []driver.Pointer
			for range tt.count {
				uses = append(uses, must(c.Alloc(1024))+512)
			}
			if err := errors.Join(launch(uses...), c.Wait()); err != nil {
				t.Errorf("before the move: %v", err)
			}
			tt.move(&c.buffers[0], &c.buffers[1])
			if err, got := launch(uses...), c.Wait(); err != nil || !errors.Is(got, errMoved) {
				t.Errorf("errors %v and %v, want none and %v", err, got, errMoved)
			}
			// Freeing is a wait too, after which pinned memory may be read.
			for _, p := range uses {
				if err := c.Free(p); !errors.Is(err, errMoved) {
					t.Errorf("Free: error %v", err)
				}
			}
			if len(c.buffers) != 0 {
				t.Errorf("%d buffers were not freed", len(c.buffers))
			}
		})
	}
}

func TestALaunchRefusesAnUnknownAddress(t *testing.T) {
	c := open(t)
	p := must(c.Alloc(1024))
	if err := c.Free(p); err != nil {
		t.Fatal(err)
	}
	if err := emptyKernel(t, c)(p); err == nil || !strings.Contains(err.Error(), "no buffer") {
		t.Errorf("error %v", err)
	}
}

func TestAllocNeedsOnlyTheAlignmentOfKernels(t *testing.T) {
	c := open(t)
	for address, want := range map[string]error{"0": errors.ErrUnsupported, "(ulong)p + 8": errors.ErrUnsupported, "(ulong)p | 16": nil} {
		if err := c.free(c.locator); err != nil {
			t.Fatal(err)
		}
		c.locator = must(c.compile(strings.Replace(locatorSource, "(ulong)p", address, 1), "", false))
		if _, err := c.Alloc(1024); !errors.Is(err, want) {
			t.Errorf("address %s: error %v", address, err)
		}
	}
}

func TestTheCacheKnowsOurRewrites(t *testing.T) {
	t.Setenv("PARAND_CACHE", t.TempDir())
	c := &context{device: Device{identity: "a card"}}
	if got := c.cacheEntry("source", "options", true); got == c.cacheEntry("source", "options", false) || got != diskcache.For("opencl", "a card", "options", "source", ptx.FenceDigest()) {
		t.Errorf("the entry %s does not depend on the fences", got)
	}
}

func TestWorkGroupsFitTheStack(t *testing.T) {
	const stack = 8 << 20
	for itemBytes, want := range map[int64]driver.Grid{
		100: {Blocks: 3, Threads: 255}, 32 << 10: {Blocks: 13, Threads: 63}, 4 << 20: {Blocks: 765, Threads: 1},
	} {
		got := driver.Grid{Blocks: 3, Threads: 255}
		if err := fitStack(&got, itemBytes, stack); err != nil || got.Blocks != want.Blocks || got.Threads != want.Threads {
			t.Errorf("items of %d bytes: %d groups of %d, and error %v", itemBytes, got.Blocks, got.Threads, err)
		}
	}
	if err := fitStack(&driver.Grid{Blocks: 1, Threads: 1}, stack, stack); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("an item that fills the stack: error %v", err)
	}
}

func TestErrorsHaveTheirNames(t *testing.T) {
	for result, want := range map[int32]string{-54: "call: CL_INVALID_WORK_GROUP_SIZE", -9999: "call: OpenCL error -9999"} {
		if got := check("call", result).Error(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNeedsOfAKernel(t *testing.T) {
	const common = "#define PR_RAISE(p, x) atom_max(p, x)\n"
	for _, tt := range []struct {
		function, kernel string
		want             Features
	}{
		{"a + 1", "f(1);", 0},
		{"a + 1", "\tPR_RAISE(p, f(1));", Atomics64},
		{"pr_f32_from_bits(a) < pr_f32_from_bits(2)", "f(1);", Subnormals},
		{"pr_f64_from_bits(a) < pr_f64_from_bits(2)", "f(1);", Float64},
	} {
		text := driver.StartOfGo + "PR_FUNC int f(int a) {\n\treturn " + tt.function + ";\n}\n" + driver.EndOfGo + common + tt.kernel
		if got := must(newSource("k", driver.Source{Text: text}, 0)).needs; got != tt.want {
			t.Errorf("%s in %q: needs %04b, want %04b", tt.function, tt.kernel, got, tt.want)
		}
	}
}
