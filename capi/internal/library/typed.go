package library

import (
	"cmp"
	"errors"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/capi/internal/memory"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/sample"
)

// An operation writes arrays[0] and reads the others, whose types have been checked.
type operation func(g *parand.Generator, arrays []memory.Array) error

// A signature picks an operation for one type of output: its name, and the type of its last array.
type signature struct {
	name string
	last dtype.Type
}

// typed has what can be done to one type of output.
type typed struct {
	buffer     func(*memory.Visitor, memory.Array) (catalog.Buffer, error)
	choose     func(n uint64) operation // nil for floats
	operations map[signature]operation
}

var byType = map[dtype.Type]typed{}

func init() {
	addInteger[uint8]()
	addInteger[uint16]()
	addInteger[uint32]()
	addInteger[uint64]()
	addInteger[int8]()
	addInteger[int16]()
	addInteger[int32]()
	addInteger[int64]()
	addNumber[dist.Float16](nil)
	addNumber[dist.BFloat16](nil)
	addFloat[float32]()
	addFloat[float64]()
}

func addNumber[T dist.Number](choose func(uint64) operation) {
	byType[dtype.Of[T]()] = typed{
		buffer: func(v *memory.Visitor, a memory.Array) (catalog.Buffer, error) {
			buffer, err := memory.Buffer[T](v, a)
			return catalog.BufferOf(buffer, v.Device), err
		},
		choose:     choose,
		operations: map[signature]operation{{"shuffle", dtype.Of[T]()}: onOne(sample.Shuffle[T], gpu.Shuffle[T])},
	}
	addOnTwo("bernoulli", parand.FillBernoulli[T, float32], gpu.FillBernoulli[T, float32])
	addOnTwo("bernoulli", parand.FillBernoulli[T, float64], gpu.FillBernoulli[T, float64])
}

func addFloat[T dist.Float]() {
	addNumber[T](nil)
	addOnThree("normal", parand.FillNormal[T], gpu.FillNormal[T])
	addOnThree("gamma", parand.FillGamma[T], gpu.FillGamma[T])
}

func addInteger[T dist.Integer]() {
	addNumber[T](func(n uint64) operation {
		return onOne(
			func(g *parand.Generator, out []T) error { return sample.Choose(g, out, n) },
			func(g *parand.Generator, out *gpu.Buffer[T]) error { return gpu.Choose(g, out, n) })
	})
	addCounts[T, float32]()
	addCounts[T, float64]()
}

func addCounts[T dist.Integer, P dist.Float]() {
	addOnTwo("poisson", parand.FillPoisson[T, P], gpu.FillPoisson[T, P])
	addOnThree("binomial", parand.FillBinomial[T, P], gpu.FillBinomial[T, P])
	addOnTwo("choose_weighted", sample.ChooseWeighted[T, P], gpu.ChooseWeighted[T, P])
}

func onOne[T dist.Number](onHost func(*parand.Generator, []T) error, onCUDA func(*parand.Generator, *gpu.Buffer[T]) error) operation {
	return onThree(
		func(g *parand.Generator, out, _, _ []T) error { return onHost(g, out) },
		func(g *parand.Generator, out, _, _ *gpu.Buffer[T]) error { return onCUDA(g, out) })
}

func addOnTwo[T, P dist.Number](name string, onHost func(*parand.Generator, []T, []P) error, onCUDA func(*parand.Generator, *gpu.Buffer[T], *gpu.Buffer[P]) error) {
	addOnThree(name,
		func(g *parand.Generator, out, _ []T, last []P) error { return onHost(g, out, last) },
		func(g *parand.Generator, out, _ *gpu.Buffer[T], last *gpu.Buffer[P]) error {
			return onCUDA(g, out, last)
		})
}

type (
	onSlices[T, P dist.Number]  = func(g *parand.Generator, out, middle []T, last []P) error
	onBuffers[T, P dist.Number] = func(g *parand.Generator, out, middle *gpu.Buffer[T], last *gpu.Buffer[P]) error
)

func addOnThree[T, P dist.Number](name string, onHost onSlices[T, P], onCUDA onBuffers[T, P]) {
	byType[dtype.Of[T]()].operations[signature{name, dtype.Of[P]()}] = onThree(onHost, onCUDA)
}

// onThree gives out in place of the arrays that a shorter call lacks.
func onThree[T, P dist.Number](onHost onSlices[T, P], onCUDA onBuffers[T, P]) operation {
	return func(g *parand.Generator, arrays []memory.Array) error {
		out, middle, last := arrays[0], arrays[len(arrays)/3], arrays[len(arrays)-1]
		switch {
		case out.OnCUDA:
		case middle.OnCUDA || last.OnCUDA:
			return errors.New("out is on the host, so its parameters must be there too")
		default:
			return onHost(g, memory.Slice[T](out), memory.Slice[T](middle), memory.Slice[P](last))
		}
		return out.Visit(func(v *memory.Visitor) error {
			a, err1 := memory.Buffer[T](v, out)
			b, err2 := memory.Buffer[T](v, middle)
			c, err3 := memory.Buffer[P](v, last)
			if err := cmp.Or(err1, err2, err3); err != nil {
				return err
			}
			return onCUDA(g, a, b, c)
		})
	}
}
