//go:build (linux || darwin || windows) && (amd64 || arm64) && !nogpu

package dynlib

import "github.com/ebitengine/purego"

// Supported says whether this build can load libraries.
const Supported = true

// Call calls f and returns its result as a C int. An argument written as
// uintptr(unsafe.Pointer(p)) in the call itself stays in place until it returns.
//
//go:uintptrescapes
func (f Func) Call(args ...uintptr) int32 {
	result, _, _ := purego.SyscallN(uintptr(f), args...)
	return int32(result)
}

// CallForPointer is Call for a function that returns a pointer.
//
//go:uintptrescapes
func (f Func) CallForPointer(args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(uintptr(f), args...)
	return result
}

// Register makes the Go function variable that target points to call f. It is
// slower than Call, but can pass floats.
func Register[F any](target *F, f Func) { purego.RegisterFunc(target, uintptr(f)) }
