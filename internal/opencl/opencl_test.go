package opencl

import (
	"errors"
	"os"
	"testing"

	"github.com/parand-go/parand/internal/driver"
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

// No driver can be made to move a buffer, so the test changes where we think it is.
func TestAMovedBufferIsAnError(t *testing.T) {
	d, err := System()
	if (err != nil || d.Count() == 0) && os.Getenv("CI") == "" {
		t.Skip("needs an OpenCL device")
	}
	t.Setenv("PARAND_CACHE", "off")
	opened := must(d.Open(0)).(*context)
	c := current{opened, uintptr(opened.first)}
	text := "#define PR_HIDDEN __local uint *shared, __global void *tables,\n" + driver.StartOfGo + driver.EndOfGo + "void nothing(PR_HIDDEN char unused) {}"
	k := must(c.Load(&driver.Code{Entry: "nothing", C: func() (driver.Source, error) { return driver.Source{Text: text, Parameters: []string{"char"}}, nil }}))
	p := must(c.Alloc(1024))
	for _, want := range []error{nil, errMoved} {
		err := c.Launch(k, driver.Grid{Blocks: 1, Threads: 1, Arguments: [][]byte{{0}}, Uses: []driver.Pointer{p + 512}})
		if got := c.Wait(); err != nil || !errors.Is(got, want) {
			t.Errorf("errors %v and %v, want %v", err, got, want)
		}
		c.buffers[0].address += 128
	}
	if err := errors.Join(c.Unload(k), c.Free(p+512), c.Release()); err != nil {
		t.Error(err)
	}
}
