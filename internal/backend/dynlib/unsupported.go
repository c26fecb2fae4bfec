//go:build !((linux || darwin || windows) && (amd64 || arm64)) || nogpu

package dynlib

import "errors"

// Supported says whether this build can load libraries.
const Supported = false

var errUnsupported = errors.New("this build cannot load libraries: it is for another platform or has the nogpu tag")

func open(string) (uintptr, error) { return 0, errUnsupported }

func lookup(uintptr, string) (uintptr, error) { return 0, errUnsupported }

// Call is unreachable, since no library opens.
func (Func) Call(...uintptr) int32 { panic(errUnsupported) }

// CallForPointer is unreachable too.
func (Func) CallForPointer(...uintptr) uintptr { panic(errUnsupported) }

// Register is unreachable, since no library opens.
func Register[F any](*F, Func) { panic(errUnsupported) }
