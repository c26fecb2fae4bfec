package dist

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"sync"
	"testing"

	"github.com/parand-go/parand/internal/sequence/philox"
)

// The tests here look inside the samplers, at a precision that no sample could
// show. What holds for every distribution is tested in internal/conformance.

// exact is testdata/reference.json, from mpmath.
type exact struct {
	Normal32, Normal64 []struct {
		Word uint64
		Z    float64
	}
	Poisson, Steps []struct {
		Lambda, P float64
		K         uint64
	}
	Counts []struct {
		N, Good, Bad int64
		K            uint64
		Chance, P    float64
	}
	Quantiles []struct {
		Name string
		Word uint64
		X    float64
	}
	Zipf []struct {
		N, From, To int64
		S, Q, P     float64
	}
}

// TestMain seeds the property tests, unless the command line does.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var reference = sync.OnceValue(func() (e exact) {
	if err := json.Unmarshal(must(os.ReadFile("testdata/reference.json")), &e); err != nil {
		panic(err)
	}
	return e
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// valueOf returns the value for words given as 64 bits; one word is the top half.
func valueOf[T Number](d Distribution[T], w uint64) T {
	var value [1]T
	words := []uint32{uint32(w), uint32(w), uint32(w), uint32(w >> 32)}
	d.Map(value[:], words[4-d.Words():])
	return value[0]
}

func draw[T Number](d Distribution[T], n int) []T {
	words, values := make([]uint32, n*d.Words()), make([]T, n)
	philox.Words(words, 1, 0, 0)
	d.Map(values, words)
	return values
}

// firstWhere is sort.Search for uint64.
func firstWhere(n uint64, holds func(uint64) bool) uint64 {
	low, high := uint64(0), n
	for low < high {
		if middle := low + (high-low)/2; holds(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

func TestUniformEndPoints(t *testing.T) {
	for _, tt := range []struct {
		ends             Ends
		least32, most32  float32
		least64, most64  float64
		shiftedLeastMost [2]float32 // from 1000 to 1001
	}{
		{ClosedOpen, 0, 1 - 0x1p-24, 0, 1 - 0x1p-53, [2]float32{1000, 1001 - 0x1p-14}},
		{OpenClosed, 0x1p-24, 1, 0x1p-53, 1, [2]float32{1000 + 0x1p-14, 1001}},
		{Open, 0x1p-24, 1 - 0x1p-24, 0x1p-53, 1 - 0x1p-53, [2]float32{1000 + 0x1p-14, 1001 - 0x1p-14}},
	} {
		checkEnds(t, must(NewUniformEnds[float32](0, 1, tt.ends)), tt.least32, tt.most32)
		checkEnds(t, must(NewUniformEnds[float64](0, 1, tt.ends)), tt.least64, tt.most64)
		checkEnds(t, must(NewUniformEnds[float32](1000, 1001, tt.ends)), tt.shiftedLeastMost[0], tt.shiftedLeastMost[1])
	}
	if _, err := NewUniformEnds(0.0, 1.0, Open+1); err == nil {
		t.Error("an unknown Ends gave no error")
	}
}

// The sum low + u·(high−low) would round to some of these more often than others.
func TestUniformIsEvenOnFewFloats(t *testing.T) {
	for ends, values := range map[Ends]int{ClosedOpen: 4, OpenClosed: 4, Open: 3} {
		d, counts := must(NewUniformEnds[float32](1<<24, 1<<24+8, ends)), map[float32]int{}
		const n = 12 << 10
		for i := range uint64(n) {
			counts[valueOf(d, (2*i+1)*(1<<63/n))]++
		}
		for x, count := range counts {
			if count != n/values {
				t.Errorf("ends %d: %v comes %d times in %d", ends, x, count, n)
			}
		}
	}
}

func TestOtherEndPoints(t *testing.T) {
	checkEnds(t, must(NewUniformEnds[float32](-1e8, 8, OpenClosed)), -1e8+8, 8)
	checkEnds(t, must(NewUniform(1e-300, 0x1p1000)), 0x1p947, 0x1p1000-0x1p947)
	checkEnds(t, must(NewUniform[float32](-math.MaxFloat32, math.MaxFloat32)), -math.MaxFloat32, math.MaxFloat32-0x1p104)
	checkEnds(t, NewBits[int16](), 0, -1)
	checkEnds(t, must(NewInt(-3, 4)), -3, 3)
	checkEnds(t, must(NewIntClosed[int64](math.MinInt64, math.MaxInt64)), math.MinInt64, math.MaxInt64)
	checkEnds(t, must(NewLogNormal[float32](0, 1e30)), math.SmallestNonzeroFloat32, math.MaxFloat32)
	checkEnds(t, must(NewLogNormal[float64](0, math.MaxFloat64)), math.SmallestNonzeroFloat64, math.MaxFloat64)
	checkEnds(t, must(NewZipf(1, 0.5, 0)), 1, 1)
	checkEnds(t, must(NewZipf(1000, 0.99, 0)), 1, 1000)

	type price float32
	checkEnds(t, must(NewNormal[price](5, 0)), 5, 5)
}

func checkEnds[T Number](t *testing.T, d Distribution[T], least, most T) {
	t.Helper()
	if low, high := valueOf(d, 0), valueOf(d, math.MaxUint64); low != least || high != most {
		t.Errorf("%T: all zeros and all ones give %v and %v, want %v and %v", d, low, high, least, most)
	}
}
