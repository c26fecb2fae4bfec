package catalog

import (
	"fmt"
	"math/big"

	"github.com/parand-go/parand/dist"
)

// Entries lists every distribution.
var Entries = []Entry{
	{
		Name: "bits", Summary: "random bits", DefaultType: "u32",
		builders: integers(bits[uint8], bits[uint16], bits[uint32], bits[uint64], bits[int8], bits[int16], bits[int32], bits[int64]),
	},
	{
		Name: "uniform", Summary: "floats from low to high; ends is closed-open, open-closed or open", DefaultType: "f64",
		Parameters: []Parameter{{"low", "0"}, {"high", "1"}, {"ends", "closed-open"}},
		builders:   floats(uniform[float32], uniform[float64]),
	},
	{
		Name: "int", Summary: "integers from low up to high, which is excluded", DefaultType: "i64",
		Parameters: []Parameter{{"low", ""}, {"high", ""}},
		builders: integers(bounded[uint8], bounded[uint16], bounded[uint32], bounded[uint64],
			bounded[int8], bounded[int16], bounded[int32], bounded[int64]),
	},
	{
		Name: "normal", Summary: "the normal (Gaussian) law", DefaultType: "f64",
		Parameters: []Parameter{{"mean", "0"}, {"sd", "1"}},
		builders:   floats(normal[float32], normal[float64]),
	},
	{
		Name: "lognormal", Summary: "exp of a normal with mean mu and deviation sigma", DefaultType: "f64",
		Parameters: []Parameter{{"mu", "0"}, {"sigma", "1"}},
		builders:   floats(logNormal[float32], logNormal[float64]),
	},
	{
		Name: "poisson", Summary: "counts with mean lambda, from 0 to 1e18", DefaultType: "i64",
		Parameters: []Parameter{{"lambda", ""}},
		builders: integers(poisson[uint8], poisson[uint16], poisson[uint32], poisson[uint64],
			poisson[int8], poisson[int16], poisson[int32], poisson[int64]),
	},
	{
		Name: "zipf", Summary: "ranks k from 1 to n, in proportion to (k+q)^-s", DefaultType: "i64",
		Parameters: []Parameter{{"n", ""}, {"s", ""}, {"q", "0"}},
		builders: integers(zipf[uint8], zipf[uint16], zipf[uint32], zipf[uint64],
			zipf[int8], zipf[int16], zipf[int32], zipf[int64]),
	},
}

//nolint:unparam // it has the signature of a constructor
func bits[T dist.Sized](*arguments) (dist.Distribution[T], error) { return dist.NewBits[T](), nil }

func uniform[T dist.Float](a *arguments) (dist.Distribution[T], error) {
	ends, ok := map[string]dist.Ends{
		"closed-open": dist.ClosedOpen, "open-closed": dist.OpenClosed, "open": dist.Open,
	}[a.values["ends"]]
	if !ok {
		a.reject("ends", "closed-open, open-closed or open")
	}
	return dist.NewUniformEnds(float[T](a, "low"), float[T](a, "high"), ends)
}

// bounded takes a high that is one past the largest value of T.
func bounded[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	low, last := integer[T](a, "low"), new(big.Int).Sub(a.integer("high"), big.NewInt(1))
	if last.Cmp(a.integer("low")) < 0 {
		a.reject("high", fmt.Sprintf("more than low = %d", low))
	}
	return dist.NewIntClosed(low, narrow[T](a, "high", last))
}

func normal[T dist.Float](a *arguments) (dist.Distribution[T], error) {
	return dist.NewNormal(float[T](a, "mean"), float[T](a, "sd"))
}

func logNormal[T dist.Float](a *arguments) (dist.Distribution[T], error) {
	return dist.NewLogNormal(float[T](a, "mu"), float[T](a, "sigma"))
}

func poisson[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewPoisson[T](float[float64](a, "lambda"))
}

func zipf[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewZipf(integer[T](a, "n"), float[float64](a, "s"), float[float64](a, "q"))
}
