package main

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/cuda"
	"github.com/parand-go/parand/internal/dynlib"
)

// A curand is the loaded library, with a generator for every pseudo-random
// engine and ordering that it accepts. The default comes first.
type curand struct {
	library    *dynlib.Library
	version    string
	generators []curandGenerator
	// byEngine has the default ordering of each engine, by our name for it.
	byEngine map[string]curandGenerator
}

type curandGenerator struct {
	name   string
	handle uintptr
}

// A constant is a value from curand.h.
type constant struct {
	name  string
	value uintptr
}

var (
	engines   = []constant{{"XORWOW", 101}, {"MRG32k3a", 121}, {"MTGP32", 141}, {"MT19937", 142}, {"Philox", 161}}
	orderings = []constant{{"default", 101}, {"seeded", 102}, {"legacy", 103}, {"dynamic", 104}}
)

func openCurand(path string) (*curand, error) {
	library, err := dynlib.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; name its libcurand.so.10 with -curand", err)
	}
	var version, create, order, prepare, destroy dynlib.Func
	if err := library.Bind(map[string]*dynlib.Func{
		"curandGetVersion": &version, "curandCreateGenerator": &create, "curandSetGeneratorOrdering": &order,
		"curandGenerateSeeds": &prepare, "curandDestroyGenerator": &destroy,
	}); err != nil {
		return nil, err
	}
	var v int32
	version.Call(uintptr(unsafe.Pointer(&v)))
	c := &curand{library: library, version: fmt.Sprintf("%d.%d.%d", v/1000, v%1000/100, v%100)}
	for _, engine := range engines {
		for _, ordering := range orderings {
			g := curandGenerator{name: engine.name + " " + ordering.name}
			if status := create.Call(uintptr(unsafe.Pointer(&g.handle)), engine.value); status != 0 {
				return nil, fmt.Errorf("curandCreateGenerator failed with status %d", status)
			}
			if order.Call(g.handle, ordering.value) == 0 && prepare.Call(g.handle) == 0 {
				c.generators = append(c.generators, g)
			} else {
				destroy.Call(g.handle)
			}
		}
	}
	c.byEngine = map[string]curandGenerator{}
	for name, engine := range map[string]uintptr{"xorwow": 101, "mrg32k3a": 121, "mtgp32": 141, "mt19937": 142, "sobol32": 201, "sobol64": 203} {
		g := curandGenerator{name: name}
		if status := create.Call(uintptr(unsafe.Pointer(&g.handle)), engine); status != 0 {
			return nil, fmt.Errorf("curandCreateGenerator failed with status %d", status)
		}
		c.byEngine[name] = g
	}
	return c, nil
}

// generatorsFor returns none without cuRAND, or for an output that it lacks.
func (c *curand) generatorsFor(function string) []curandGenerator {
	if c == nil || function == "" {
		return nil
	}
	return c.generators
}

// fill returns a function that queues n values with standard parameters. C
// ignores the arguments that a function does not take.
func (c *curand) fill(g curandGenerator, function string, dst cuda.Pointer, n int, lambda float64) func() error {
	var address dynlib.Func
	report.Check(c.library.Bind(map[string]*dynlib.Func{function: &address}))
	var single func(uintptr, cuda.Pointer, int, float32, float32) int32
	var double func(uintptr, cuda.Pointer, int, float64, float64) int32
	dynlib.Register(&single, address)
	dynlib.Register(&double, address)
	return func() error {
		var status int32
		if lambda != 0 || strings.HasSuffix(function, "Double") {
			status = double(g.handle, dst, n, lambda, 1)
		} else {
			status = single(g.handle, dst, n, 0, 1)
		}
		if status != 0 {
			return fmt.Errorf("%s with %s failed with status %d", function, g.name, status)
		}
		return nil
	}
}
