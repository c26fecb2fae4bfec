// Package fillcode holds the GPU code of fills. The samplers of package dist and the engines are
// translated to C (translated.h). A sampler is the internal struct whose method turns words into
// one value. Each is inserted into skeletons, which are kernels written in C, and compiled to PTX.
// OpenCL gets the C.
//
// Each kernel is a module of its own, so the driver compiles only what is used.
package fillcode

//go:generate go run ../../tools/genkernels

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A Fill describes the GPU code of one sampler for one size of value.
type Fill struct {
	Sampler string // the name of its type in package dist
	Size    int    // of a value, in bytes; 0 if one kernel takes any
	Words   int    // a value
	Rejects bool   // it may retry, which takes much more code
	Kind    Kind
	// A Scaling sampler multiplies a number above 2^-33 by one parameter, and adds another.
	Scaling bool
	// An Unpooled one was measured to be slower with ptx.PoolDoubles.
	Unpooled bool
	// An Unrolled one is short enough for a kernel to have a copy for each value of a store.
	Unrolled bool

	// The names in C of the sampler's struct and function, and of the stored type.
	Struct, Function, Value string
	Slice                   string // of a Point
	Context                 bool   // the function needs one, for its tables
	Staged                  Table  // if it has a staged kernel

	// Macros has more for the skeleton: a guess, the two steps of local.h, or the rest of a Family.
	Macros map[string]string
}

// A Kind says which skeletons a sampler is inserted into.
type Kind int

// The kinds.
const (
	Tuned   Kind = iota // one for each engine, and each size
	Fused               // philox.h for one size, and else those of its General
	General             // general.h, and quantiles.h if it can be a quantile
	Point               // general.h, for a vector
	Family              // check.h and each.h
	Task                // task.h
)

var bySampler = sync.OnceValue(func() map[string][]*Fill {
	all := map[string][]*Fill{}
	for i, f := range Fills {
		all[f.Sampler] = append(all[f.Sampler], &Fills[i])
	}
	return all
})

// Find returns the best Fill for a sampler and size, or nil. A size of 0 finds its General.
func Find(sampler string, size int) *Fill {
	for _, f := range bySampler()[sampler] {
		if f.Size == size || f.Size == 0 {
			return f
		}
	}
	for i, c := range Converters {
		if c.Sampler == sampler {
			return &Converters[i].Fill
		}
	}
	return nil
}

// An Engine is the GPU code of an engine other than Philox.
type Engine struct {
	Name    string
	Twister bool // a block of threads does the work of one thread
	Fused   bool // with the common samplers, rather than only storing its words
	// Macros are the skeleton's, for the names of things in C.
	Macros map[string]string
}

// FindEngine returns the Engine of a name.
func FindEngine(name string) Engine {
	return Engines[slices.IndexFunc(Engines, func(e Engine) bool { return e.Name == name })]
}

// An ID names a kernel. It is cheap to make and compare.
type ID struct {
	Skeleton, Engine, Sampler string
	Size                      int
	Shifted, Staged, Local    bool
}

// Name returns the name of the kernel's entry point and file.
func (id ID) Name() string {
	name := id.Skeleton
	if id.Engine != "" {
		name += "_" + strings.ReplaceAll(id.Engine, "-", "_")
	}
	if id.Sampler != "" {
		name += "_" + id.Sampler
	}
	if id.Size != 0 {
		name += fmt.Sprint("_", 8*id.Size)
	}
	if id.Shifted {
		name += "_shifted"
	}
	if id.Staged {
		name += "_staged"
	}
	if id.Local {
		name += "_local"
	}
	return name
}

// Threads returns the size of the kernel's blocks of threads.
func (id ID) Threads() uint64 {
	if id.Skeleton == "segments" || id.Skeleton == "mt19937" {
		return 128 // each has a share of shared memory
	}
	if id.Staged || id.Local {
		return 1024 // they share one stage
	}
	return 256
}
