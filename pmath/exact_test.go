package pmath_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/parand-go/parand/pmath"
)

func checkExact(t *testing.T, name string, x, y, want float64) {
	t.Helper()
	if got := functions[name].ours(x, y); !sameValue(got, want) {
		t.Fatalf("%s(%x, %x) = %x, want %x", name, x, y, got, want)
	}
}

func TestPowersOfTwoAreExact(t *testing.T) {
	for k := -1074; k <= 1023; k++ {
		checkExact(t, "exp2", float64(k), 0, math.Ldexp(1, k))
		checkExact(t, "log2", math.Ldexp(1, k), 0, float64(k))
	}
}

func TestLog10OfPowersOfTenIsExact(t *testing.T) {
	for n := -307; n <= 308; n++ {
		power, err := strconv.ParseFloat(fmt.Sprint("1e", n), 64)
		if err != nil {
			t.Fatal(err)
		}
		checkExact(t, "log10", power, 0, float64(n))
	}
}

func TestCbrtOfCubesIsExact(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for n := int64(1); n*n*n < 1<<53; n++ {
		k := r.IntN(682) - 358
		checkExact(t, "cbrt", float64(-n*n*n), 0, float64(-n))
		checkExact(t, "cbrt", math.Ldexp(float64(n*n*n), 3*k), 0, math.Ldexp(float64(n), k))
	}
}

func TestHypotOfPythagoreanTriplesIsExact(t *testing.T) {
	checkExact(t, "hypot", 3, 4, 5)
	r := rand.New(rand.NewPCG(9, 10))
	for range 50_000 {
		limit, k := int64(2)<<r.IntN(26), r.IntN(2045)-1074
		m, n := r.Int64N(limit), r.Int64N(limit)
		scaled := func(side int64) float64 { return math.Ldexp(float64(side), k) }
		checkExact(t, "hypot", scaled(m*m-n*n), scaled(2*m*n), scaled(m*m+n*n))
	}
}

func TestGammaOfSmallIntegersIsExact(t *testing.T) {
	for n := int64(1); n <= 23; n++ {
		factorial, accuracy := new(big.Int).MulRange(1, n-1).Float64()
		if accuracy != big.Exact {
			t.Fatalf("a float64 cannot hold %d!", n-1)
		}
		checkExact(t, "gamma", float64(n), 0, factorial)
	}
}

func TestSincosEqualsSinAndCos(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	arguments := slices.Concat(zerosAndNaNs, []float64{5e-324, 0x1p32, math.Nextafter(0x1p32, 0), math.MaxFloat64})
	for range 100_000 {
		turns := float64(r.Uint64N(2 << r.IntN(34)))
		arguments = append(arguments, portableArgument(r), turns*(math.Pi/4), (turns+r.Float64())*(-math.Pi/2))
	}
	for _, x := range arguments {
		sin, cos := pmath.Sincos(x)
		checkExact(t, "sin", x, 0, sin)
		checkExact(t, "cos", x, 0, cos)
	}
}

// Package math cannot be the reference here: on s390x its Sinh gets these wrong.
func TestSinhOverflows(t *testing.T) {
	checkExact(t, "sinh", math.MaxFloat64, 0, inf)
	checkExact(t, "sinh", -math.MaxFloat64, 0, -inf)
}
