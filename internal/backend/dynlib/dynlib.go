// Package dynlib calls C functions in shared libraries, without cgo. On
// platforms that purego lacks, and under the build tag nogpu, Open fails.
package dynlib

import (
	"errors"
	"fmt"
	"unsafe"
)

// A Library is a loaded shared library. It is never unloaded.
type Library struct {
	name   string
	handle uintptr
}

// A Func is a C function whose arguments and result are integers or pointers.
type Func uintptr

// Open loads the first of the named libraries that it can.
func Open(names ...string) (*Library, error) {
	var problems []error
	for _, name := range names {
		handle, err := open(name)
		if err == nil {
			return &Library{name, handle}, nil
		}
		problems = append(problems, err)
	}
	if len(problems) == 0 {
		return nil, errors.New("no library was named")
	}
	return nil, problems[0]
}

// Bind looks up each function by name.
func (l *Library) Bind(functions map[string]*Func) error {
	for name, f := range functions {
		address, err := lookup(l.handle, name)
		if err != nil {
			return fmt.Errorf("%s lacks %s: %w", l.name, name, err)
		}
		*f = Func(address)
	}
	return nil
}

// CString returns s with a zero byte after it.
func CString(s string) *byte { return &append([]byte(s), 0)[0] }

// GoString copies a zero-terminated string.
func GoString(p *byte) string {
	if p == nil {
		return ""
	}
	n := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(p), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(p, n))
}
