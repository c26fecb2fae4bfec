//go:build cgo && linux

package main

// #include "private.h"
// #include "curand/status.h"
import "C"

import (
	"errors"
	"fmt"
	"sync"

	"github.com/parand-go/parand/capi/internal/curandapi"
	"github.com/parand-go/parand/capi/internal/handles"
	"github.com/parand-go/parand/capi/internal/memory"
	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/host"
)

//export go_parand_private_curand
func go_parand_private_curand(call C.pr_curand_call, handle, pointer uintptr, number uint64, a, b float64) C.int {
	switch err := guard(func() error { return doCuRAND(call, handle, pointer, number, a, b) }); {
	case err == nil:
		return C.SUCCESS
	case errors.Is(err, handles.ErrBad), errors.Is(err, memory.ErrNotAllocated):
		return C.NOT_INITIALIZED
	case errors.Is(err, curand.ErrType):
		return C.TYPE_ERROR
	case errors.Is(err, curand.ErrOutOfRange):
		return C.OUT_OF_RANGE
	case errors.Is(err, curand.ErrLengthNotMultiple):
		return C.LENGTH_NOT_MULTIPLE
	case errors.Is(err, gpu.ErrOutOfMemory):
		return C.ALLOCATION_FAILED
	case errors.Is(err, gpu.ErrNoDriver), errors.Is(err, gpu.ErrNoDevice):
		if call == C.PR_CREATE_POISSON {
			return C.PREEXISTING_FAILURE
		}
		return C.INITIALIZATION_FAILED
	case errors.Is(err, errPanic):
		return C.INTERNAL_ERROR
	}
	return C.LAUNCH_FAILURE
}

func doCuRAND(call C.pr_curand_call, handle, pointer uintptr, number uint64, a, b float64) error {
	switch call {
	case C.PR_CREATE, C.PR_CREATE_HOST:
		return answer(pointer, func() (uintptr, error) {
			g, err := curandapi.New(curand.Type(int32(number)), call == C.PR_CREATE)
			if err != nil {
				return 0, err
			}
			return handles.Add(g), nil
		})
	case C.PR_DESTROY:
		return handles.Close[*curandapi.Generator]("generator", handle)
	case C.PR_CREATE_POISSON:
		return answer(pointer, func() (uintptr, error) { return curandapi.NewPoissonHistogram(a) })
	case C.PR_DESTROY_POISSON:
		return memory.Free(pointer)
	case C.PR_VECTORS_32, C.PR_VECTORS_64, C.PR_CONSTANTS_32, C.PR_CONSTANTS_64:
		return answer(pointer, func() (uintptr, error) {
			table := sobolTables[tableName{call, int32(number)}]
			if table == nil {
				return 0, fmt.Errorf("%w: there is no set %d of that width", curand.ErrOutOfRange, int32(number))
			}
			return table(), nil
		})
	case C.PR_VERSION:
		return answer(pointer, func() (C.int, error) { return C.int(curand.Version()), nil })
	}
	g, err := handles.Get[*curandapi.Generator]("generator", handle)
	if err != nil {
		return err
	}
	return g.Do(func(g *curandapi.Generator) error {
		switch call {
		case C.PR_SET_STREAM:
			g.Stream = pointer
			return nil
		case C.PR_SET_SEED:
			return g.SetSeed(number)
		case C.PR_SET_OFFSET:
			return g.SetOffset(number)
		case C.PR_SET_ORDERING:
			return g.SetOrdering(curand.Ordering(int32(number)))
		case C.PR_SET_DIMENSIONS:
			return g.SetDimensions(int(number))
		case C.PR_SEEDS:
			return g.GenerateSeeds()
		}
		return outputs[call](g, curandapi.Request{Address: pointer, Length: int(number), A: a, B: b})
	})
}

var outputs = [...]func(*curandapi.Generator, curandapi.Request) error{
	C.PR_WORDS_32: (*curandapi.Generator).Words32, C.PR_WORDS_64: (*curandapi.Generator).Words64,
	C.PR_UNIFORM_32: (*curandapi.Generator).Uniform32, C.PR_UNIFORM_64: (*curandapi.Generator).Uniform64,
	C.PR_NORMAL_32: (*curandapi.Generator).Normal32, C.PR_NORMAL_64: (*curandapi.Generator).Normal64,
	C.PR_LOG_NORMAL_32: (*curandapi.Generator).LogNormal32, C.PR_LOG_NORMAL_64: (*curandapi.Generator).LogNormal64,
	C.PR_POISSON: (*curandapi.Generator).Poisson,
}

// answer stores a result through the caller's pointer.
func answer[T uintptr | C.int](pointer uintptr, find func() (T, error)) error {
	if pointer == 0 {
		return fmt.Errorf("%w: the place for the result is a null pointer", curand.ErrOutOfRange)
	}
	result, err := find()
	if err == nil {
		*(*T)(host.At(driver.Pointer(pointer))) = result
	}
	return err
}

// A tableName has the number of a curandDirectionVectorSet_t, or 0 for constants.
type tableName struct {
	call C.pr_curand_call
	set  int32
}

var sobolTables = map[tableName]func() uintptr{
	{C.PR_VECTORS_32, 101}: keptInC(func() [][32]uint32 { return curand.DirectionVectors32(false) }),
	{C.PR_VECTORS_32, 102}: keptInC(func() [][32]uint32 { return curand.DirectionVectors32(true) }),
	{C.PR_VECTORS_64, 103}: keptInC(func() [][64]uint64 { return curand.DirectionVectors64(false) }),
	{C.PR_VECTORS_64, 104}: keptInC(func() [][64]uint64 { return curand.DirectionVectors64(true) }),
	{C.PR_CONSTANTS_32, 0}: keptInC(curand.ScrambleConstants32),
	{C.PR_CONSTANTS_64, 0}: keptInC(curand.ScrambleConstants64),
}

// keptInC never frees a table, since callers keep its address.
func keptInC[T [32]uint32 | [64]uint64 | uint32 | uint64](table func() []T) func() uintptr {
	return sync.OnceValue(func() uintptr { return uintptr(C.CBytes(device.BytesOf(table()))) })
}
