// Package libcurand binds the real cuRAND, for tests and benchmarks only.
package libcurand

import (
	"fmt"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/dynlib"
)

// A Library is a loaded libcurand.
type Library struct{ library *dynlib.Library }

// Open loads the library at a path.
func Open(path string) (*Library, error) {
	library, err := dynlib.Open(path)
	if err != nil {
		return nil, err
	}
	return &Library{library}, nil
}

// A Status is a curandStatus_t other than success.
type Status int32

func (s Status) Error() string { return fmt.Sprintf("cuRAND's status is %d", int32(s)) }

func errorOf(status int32) error {
	if status == 0 {
		return nil
	}
	return Status(status)
}

// Call calls a function whose arguments are integers and pointers.
//
//go:uintptrescapes
func (l *Library) Call(name string, args ...uintptr) error {
	var f dynlib.Func
	if err := l.library.Bind(map[string]*dynlib.Func{name: &f}); err != nil {
		return err
	}
	return errorOf(f.Call(args...))
}

// Version returns the version as NVIDIA writes it.
func (l *Library) Version() (string, error) {
	var v int32
	err := l.Call("curandGetVersion", uintptr(unsafe.Pointer(&v)))
	return fmt.Sprintf("%d.%d.%d", v/1000, v%1000/100, v%100), err
}

// A Generator is a curandGenerator_t.
type Generator struct {
	*Library
	Handle uintptr
}

// New returns a generator of a curandRngType_t. One for a device needs a current context.
func (l *Library) New(rngType int, onDevice bool) (Generator, error) {
	name, handle := "curandCreateGeneratorHost", uintptr(0)
	if onDevice {
		name = "curandCreateGenerator"
	}
	err := l.Call(name, uintptr(unsafe.Pointer(&handle)), uintptr(rngType))
	return Generator{l, handle}, err
}

// Set calls a function that takes the generator and at most one number.
func (g Generator) Set(name string, value uint64) error {
	return g.Call(name, g.Handle, uintptr(value))
}

// Bound returns a function that calls one of the curandGenerate family, with up to two
// parameters. C ignores those that it does not take.
func (g Generator) Bound(name string, a, b float64) (func(dst uintptr, n int) error, error) {
	var address dynlib.Func
	if err := g.library.Bind(map[string]*dynlib.Func{name: &address}); err != nil {
		return nil, err
	}
	if name == "curandGenerateNormal" || name == "curandGenerateLogNormal" {
		var single func(handle, dst uintptr, n int, a, b float32) int32
		dynlib.Register(&single, address)
		return func(dst uintptr, n int) error { return errorOf(single(g.Handle, dst, n, float32(a), float32(b))) }, nil
	}
	var double func(handle, dst uintptr, n int, a, b float64) int32
	dynlib.Register(&double, address)
	return func(dst uintptr, n int) error { return errorOf(double(g.Handle, dst, n, a, b)) }, nil
}
