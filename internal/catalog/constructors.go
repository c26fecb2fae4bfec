package catalog

import (
	"fmt"
	"math/big"

	"github.com/parand-go/parand/dist"
)

// from1 to from4 pass a constructor the floats of an entry, in order.

func from1[T dist.Float, D dist.Distribution[T]](construct func(T) (D, error)) constructor[T] {
	return func(a *arguments) (dist.Distribution[T], error) {
		return construct(float[T](a, a.names[0]))
	}
}

func from2[T dist.Float, D dist.Distribution[T]](construct func(T, T) (D, error)) constructor[T] {
	return func(a *arguments) (dist.Distribution[T], error) {
		return construct(float[T](a, a.names[0]), float[T](a, a.names[1]))
	}
}

func from3[T dist.Float, D dist.Distribution[T]](construct func(T, T, T) (D, error)) constructor[T] {
	return func(a *arguments) (dist.Distribution[T], error) {
		return construct(float[T](a, a.names[0]), float[T](a, a.names[1]), float[T](a, a.names[2]))
	}
}

func from4[T dist.Float, D dist.Distribution[T]](construct func(T, T, T, T) (D, error)) constructor[T] {
	return func(a *arguments) (dist.Distribution[T], error) {
		return construct(float[T](a, a.names[0]), float[T](a, a.names[1]), float[T](a, a.names[2]), float[T](a, a.names[3]))
	}
}

//nolint:unparam // it has the signature of a constructor
func bits[T dist.Sized](*arguments) (dist.Distribution[T], error) { return dist.NewBits[T](), nil }

func (a *arguments) ends() dist.Ends {
	for ends := dist.ClosedOpen; ends <= dist.Open; ends++ {
		if ends.String() == a.values["ends"] {
			return ends
		}
	}
	a.reject("ends", "closed-open, open-closed or open")
	return 0
}

func uniform[T dist.Float](a *arguments) (dist.Distribution[T], error) {
	return dist.NewUniformEnds(float[T](a, "low"), float[T](a, "high"), a.ends())
}

func uniform16[T dist.Half](a *arguments) (dist.Distribution[T], error) {
	return dist.NewUniform16Ends[T](float[float32](a, "low"), float[float32](a, "high"), a.ends())
}

func normal16[T dist.Half](a *arguments) (dist.Distribution[T], error) {
	return dist.NewNormal16[T](float[float32](a, "mean"), float[float32](a, "sd"))
}

// bounded takes a high that is one past the largest value of T.
func bounded[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	low, last := integer[T](a, "low"), new(big.Int).Sub(a.integer("high"), big.NewInt(1))
	if last.Cmp(a.integer("low")) < 0 {
		a.reject("high", fmt.Sprintf("more than low = %d", low))
	}
	return dist.NewIntClosed(low, narrow[T](a, "high", last))
}

func poisson[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewPoisson[T](float[float64](a, "lambda"))
}

func zipf[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	n, s, q := integer[T](a, "n"), float[float64](a, "s"), float[float64](a, "q")
	if a.values["key"] == "none" {
		return dist.NewZipf(n, s, q)
	}
	return dist.NewZipfKeys(n, s, q, integer[uint64](a, "key"))
}

func zeta[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewZeta[T](float[float64](a, "s"))
}

func bernoulli[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewBernoulli[T](float[float64](a, "p"))
}

func binomial[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewBinomial(integer[T](a, "n"), float[float64](a, "p"))
}

func geometric[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewGeometric[T](float[float64](a, "p"))
}

func negBinomial[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewNegativeBinomial[T](float[float64](a, "n"), float[float64](a, "p"))
}

func hypergeometric[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewHypergeometric(integer[int64](a, "good"), integer[int64](a, "bad"), integer[T](a, "draws"))
}

func logSeries[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewLogSeries[T](float[float64](a, "p"))
}

func discrete[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	return dist.NewDiscrete[T](a.floats("weights"))
}
