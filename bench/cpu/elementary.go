package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path"
	"reflect"
	"runtime"

	"github.com/parand-go/parand/pmath"
)

// A signature is that of an elementary function.
type signature interface {
	func(float64) float64 | func(float64, float64) float64 | func(float64) (float64, float64)
}

// elementaryRows sets the functions of pmath beside those of math.
func elementaryRows() []otherRow {
	return []otherRow{
		elementaryRow(pmath.Erf, math.Erf, -3, 3),
		elementaryRow(pmath.Erfc, math.Erfc, -3, 10),
		elementaryRow(pmath.Erfinv, math.Erfinv, -1, 1),
		elementaryRow(pmath.Sinh, math.Sinh, -5, 5),
		elementaryRow(pmath.Cosh, math.Cosh, -5, 5),
		elementaryRow(pmath.Tanh, math.Tanh, -5, 5),
		elementaryRow(pmath.Asinh, math.Asinh, -5, 5),
		elementaryRow(pmath.Acosh, math.Acosh, 1, 10),
		elementaryRow(pmath.Atanh, math.Atanh, -1, 1),
		elementaryRow(pmath.Asin, math.Asin, -1, 1),
		elementaryRow(pmath.Acos, math.Acos, -1, 1),
		elementaryRow(pmath.Atan, math.Atan, -5, 5),
		elementaryRow(pmath.Sincos, math.Sincos, -10, 10),
		elementaryRow(pmath.Cbrt, math.Cbrt, -100, 100),
		elementaryRow(pmath.Hypot, math.Hypot, -100, 100),
		elementaryRow(pmath.Log2, math.Log2, 0, 100),
		elementaryRow(pmath.Log10, math.Log10, 0, 100),
		elementaryRow(pmath.Exp2, math.Exp2, -20, 20),
		elementaryRow(pmath.Gamma, math.Gamma, -10, 10),
		elementaryRow(pmath.Gamma, math.Gamma, 10, 170),
	}
}

// elementaryRow gives both functions the same arguments, which are uniform from low to high.
func elementaryRow[F signature](ours, theirs F, low, high float64) otherRow {
	r, arguments := rand.New(rand.NewPCG(1, 2)), make([]float64, repeats)
	for i := range arguments {
		arguments[i] = low + (high-low)*r.Float64()
	}
	name := path.Ext(runtime.FuncForPC(reflect.ValueOf(ours).Pointer()).Name())[1:]
	return otherRow{
		name: fmt.Sprintf("`%s` from %g to %g", name, low, high), units: repeats,
		ours: callOnEach(ours, arguments), peerName: "math", peer: callOnEach(theirs, arguments),
	}
}

func callOnEach[F signature](function F, arguments []float64) func() {
	return func() {
		switch f := any(function).(type) {
		case func(float64) float64:
			for _, x := range arguments {
				floatSink = f(x)
			}
		case func(float64, float64) float64:
			for i, x := range arguments {
				floatSink = f(x, arguments[len(arguments)-1-i])
			}
		case func(float64) (float64, float64):
			for _, x := range arguments {
				floatSink, _ = f(x)
			}
		}
	}
}
