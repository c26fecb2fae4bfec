package qmc_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/qmc"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func points[T dist.Number](s *qmc.Sobol, n int, d dist.Invertible[T]) []T {
	values := make([]T, n*s.Dims())
	check(qmc.Fill(s, values, d))
	return values
}

func hash[T any](values T) string {
	return fmt.Sprintf("%x", sha256.Sum256(must(binary.Append(nil, binary.LittleEndian, values))))
}

var (
	plain        = qmc.WithScramble(qmc.None)
	bits         = dist.NewBits[uint64]()
	unit         = must(dist.NewUniform(0.0, 1.0))
	constructors = map[int]func(int, uint64, ...qmc.Option) (*qmc.Sobol, error){32: qmc.NewSobol32, 64: qmc.NewSobol64}
)

// The answers are from cuRAND 10.3.10.
func TestCurandOutputs(t *testing.T) {
	hex := func(text string) uint64 { return must(strconv.ParseUint(text, 16, 64)) }
	for line := range strings.Lines(string(must(os.ReadFile("testdata/curand.jsonl")))) {
		var v struct {
			Dimension         int
			Offset            uint64 `json:",string"`
			Vectors, U32, U64 []string
			Constant          string
		}
		check(json.Unmarshal([]byte(line), &v))
		width, want, option := 32, v.U32, plain
		if want == nil {
			width, want = 64, v.U64
		}
		if v.Vectors != nil {
			var vectors []uint64
			for _, text := range v.Vectors {
				vectors = append(vectors, hex(text))
			}
			option = qmc.WithDirections([][]uint64{vectors}, []uint64{hex(v.Constant)})
		}
		s := must(constructors[width](v.Dimension+1, 0, option))
		s.Seek(v.Offset)
		for s.Skip(uint64(len(want))) != nil { // cuRAND wraps where we stop
			want = want[:len(want)-1]
		}
		s.Seek(v.Offset)
		got := make([]uint64, len(want)*s.Dims())
		check(qmc.FillByDimension(s, got, bits))
		for i, x := range got[v.Dimension*len(want):] {
			if x>>(64-width) != hex(want[i]) || len(want) < 4 {
				t.Fatalf("output %d is %x for %s", i, x, line)
			}
		}
	}
}

// The hashes are of SciPy 1.18.1's first 256 points, and of its direction vectors.
func TestEqualsSciPyInEveryDimension(t *testing.T) {
	for level := range simd.EachLevel() {
		if hash(points(must(qmc.NewSobol32(qmc.MaxDims, 0, plain)), 256, unit)) != "34474944f80e0453e40374c416d32bd9938a75af2f19fe4638e1181695e679b4" {
			t.Errorf("SIMD %v: the points differ", level)
		}
	}
	vectors, _ := must(qmc.NewSobol64(qmc.MaxDims, 0, plain)).Directions()
	if hash(slices.Concat(vectors...)) != "1f7ea8d738da499329f6826a6fd5d923a7f668904cc04ff0d8c3546fd09576b8" {
		t.Error("the vectors differ")
	}
}

func checkLayouts[T dist.Number](t *testing.T, s *qmc.Sobol, d dist.Invertible[T]) {
	t.Helper()
	const start, n = 1<<31 - 333, 700
	byDimension := make([]T, n*s.Dims())
	s.Seek(start)
	check(qmc.FillByDimension(s, byDimension, d))
	for level := range simd.EachLevel() {
		s.Seek(start)
		for i, x := range points(s, n, d) {
			if x != byDimension[i%s.Dims()*n+i/s.Dims()] {
				t.Fatalf("%T in %d dimensions, SIMD %v: the layouts differ at %d", d, s.Dims(), level, i)
			}
		}
	}
}

func TestLayoutsAgree(t *testing.T) {
	for _, construct := range constructors {
		for scramble := range qmc.Owen + 1 {
			for _, dims := range []int{1, 3, 64, 67, 700} {
				s := must(construct(dims, 1, qmc.WithScramble(scramble)))
				checkLayouts(t, s, must(dist.NewUniform[float32](0, 1)))
				checkLayouts(t, s, unit)
				checkLayouts(t, s, must(dist.NewNormal(0.0, 1.0)))
				checkLayouts(t, s, must(dist.NewInt[int64](0, 1e18)))
			}
		}
	}
}

// The first two dimensions are a (0, m, 2)-net, and every dimension a (0, m, 1)-net.
func TestScramblesKeepTheNet(t *testing.T) {
	const m, dims = 10, 40
	for _, scramble := range []qmc.Scramble{qmc.LMS, qmc.Owen} {
		s := must(qmc.NewSobol64(dims, 3, qmc.WithScramble(scramble)))
		s.Seek(5 << m)
		x := points(s, 1<<m, bits)
		for dim := range dims + m {
			boxes := map[[2]uint64]bool{}
			for p := range slices.Chunk(x, dims) {
				if k := dim - dims; k >= 0 {
					boxes[[2]uint64{p[0] >> (64 - k), p[1] >> (64 - m + k)}] = true
				} else {
					boxes[[2]uint64{p[dim] >> (64 - m)}] = true
				}
			}
			if len(boxes) != 1<<m {
				t.Errorf("scramble %d: partition %d has points in %d boxes", scramble, dim, len(boxes))
			}
		}
		narrow := must(qmc.NewSobol32(dims, 3, qmc.WithScramble(scramble)))
		narrow.Seek(5 << m)
		for i, top := range points(narrow, 1<<m, bits) {
			if top != x[i]>>32<<32 {
				t.Fatalf("scramble %d: 32 bits are not the top half of 64", scramble)
			}
		}
	}
}

// The integral of x·e^x·y·e^y is 1. Streams give the standard error.
func TestErrorFallsFasterThanMonteCarlo(t *testing.T) {
	rate := func(draw func(stream uint64, dst []float64)) float64 {
		var logN, logError []float64
		for m := 6; m <= 14; m += 2 {
			misses, xs := make([]float64, 64), make([]float64, 2<<m)
			for stream := range misses {
				draw(uint64(stream+100*m), xs)
				for p := range slices.Chunk(xs, 2) {
					misses[stream] += (p[0]*p[1]*math.Exp(p[0]+p[1]) - 1) / float64(len(xs)/2)
				}
			}
			mean, sd := stat.MeanStdDev(misses, nil)
			if math.Abs(mean) > 4.5*sd/8 {
				t.Errorf("2^%d points: the streams are off by %g, with a deviation of %g", m, mean, sd)
			}
			logN, logError = append(logN, float64(m)), append(logError, math.Log2(math.Hypot(mean, sd)))
		}
		_, slope := stat.LinearRegression(logN, logError, nil, false)
		return slope
	}
	owen := rate(func(stream uint64, dst []float64) {
		check(qmc.Fill(must(qmc.NewSobol32(2, 1, qmc.WithStream(stream))), dst, unit))
	})
	philox := rate(func(stream uint64, dst []float64) {
		check(parand.Fill(parand.New(1, parand.WithStream(stream)), dst, unit))
	})
	if t.Logf("n^%.2f and n^%.2f", owen, philox); owen > -1.3 || math.Abs(philox+0.5) > 0.1 {
		t.Errorf("the error falls as n^%.2f with Owen's scramble and n^%.2f with Philox", owen, philox)
	}
}

// The answers are SciPy's ndtri(2^-33 + 2^-65), ndtri(2^-65) and poisson.ppf(2^-33, 100).
func TestOriginIsFinite(t *testing.T) {
	normal := must(dist.NewNormal(0.0, 1.0))
	narrow, wide := points(must(qmc.NewSobol32(1, 0, plain)), 1, normal)[0], points(must(qmc.NewSobol64(1, 0, plain)), 1, normal)[0]
	count := points(must(qmc.NewSobol32(1, 0, plain)), 1, must(dist.NewPoisson[int](100)))[0]
	if math.Abs(narrow+6.337957754517907) > 1e-14 || math.Abs(wide+9.155293772686072) > 1e-14 || count != 44 {
		t.Errorf("the origin gives %v, %v and %v", narrow, wide, count)
	}
}

func TestDirectionsAndStateRoundTrip(t *testing.T) {
	for width, construct := range constructors {
		scrambled := must(construct(5, 9, qmc.WithScramble(qmc.LMS), qmc.WithStream(2)))
		supplied := must(construct(5, 0, qmc.WithDirections(scrambled.Directions())))
		if !slices.Equal(points(scrambled, 100, bits), points(supplied, 100, bits)) {
			t.Errorf("%d bits: the directions that were read out give other points", width)
		}
		for _, s := range []*qmc.Sobol{scrambled, supplied} {
			var loaded qmc.Sobol
			if check(loaded.UnmarshalBinary(must(s.MarshalBinary()))); !slices.Equal(points(&loaded, 9, bits), points(s, 9, bits)) {
				t.Errorf("%d bits: the loaded state goes another way", width)
			}
		}
	}
	// Format version 1, from docs/values.md. It must load for good.
	var loaded qmc.Sobol
	check(loaded.UnmarshalBinary(saved.Marshal("sobol32", 5, 0, 0, 0, 2)))
	if got := points(&loaded, 1, unit); !slices.Equal(got, []float64{.75, .25, .25, .25, .75}) {
		t.Errorf("point 2 is %v", got)
	}
}

// A negated has values of its own, but the Inverse of what it embeds.
type negated struct{ *dist.Uniform[float64] }

// A replaced has an Inverse of its own.
type replaced struct{ *dist.Uniform[float64] }

func (replaced) Inverse() dist.Distribution[float64] { return must(dist.NewUniform(1.0, 2.0)) }

func TestOwnInverseOnCopiesInParallel(t *testing.T) {
	original := must(qmc.NewSobol32(1, 0, plain))
	var copies sync.WaitGroup
	for range 4 {
		s := *original
		copies.Go(func() {
			if got := points(&s, 2, replaced{unit}); got[0] != 1 || got[1] != 1.5 {
				t.Errorf("got %v, want 1 and 1.5", got)
			}
		})
	}
	copies.Wait()
}

func TestErrors(t *testing.T) {
	s, dst := must(qmc.NewSobol32(2, 1)), make([]float64, 4)
	s.Seek(1<<32 - 1)
	if err := qmc.Fill(s, dst, unit); !errors.Is(err, qmc.ErrExhausted) {
		t.Errorf("error %v, want ErrExhausted", err)
	}
	vectors := func(n int, v uint64) qmc.Option {
		return qmc.WithDirections([][]uint64{slices.Repeat([]uint64{v}, n)}, nil)
	}
	bridge := must(qmc.NewBridge([]float64{1, 2, 3}, 1))
	for i, err := range []error{
		qmc.Fill(s, dst[:1], unit), qmc.Fill(s, dst[:2], nil), qmc.Fill(s, dst[:2], negated{unit}), qmc.Fill(new(qmc.Sobol), dst, unit),
		errorOf(qmc.NewSobol32(0, 1)), errorOf(qmc.NewSobol64(qmc.MaxDims+1, 1)), errorOf(qmc.NewSobol32(1, 1, qmc.WithScramble(3))),
		errorOf(qmc.NewSobol32(1, 1, vectors(31, 1))), errorOf(qmc.NewSobol32(2, 1, vectors(32, 1))),
		errorOf(qmc.NewSobol32(1, 1, vectors(32, 0))), errorOf(qmc.NewSobol32(1, 1, vectors(32, 1<<32))),
		s.UnmarshalBinary(must(parand.New(1).MarshalBinary())), s.UnmarshalBinary(saved.Marshal("sobol32", 1, 0, 0, 0, 0, 7)),
		errorOf(qmc.NewBridge(nil, 1)), errorOf(qmc.NewBridge([]float64{1}, 0)), errorOf(qmc.NewBridge([]float64{0, 1}, 1)),
		errorOf(qmc.NewBridge([]float64{2, 2}, 1)), errorOf(qmc.NewBridge([]float64{math.NaN()}, 1)), qmc.Levels(bridge, dst, dst),
	} {
		if err == nil {
			t.Errorf("call %d gave no error", i)
		}
	}
	if s.Position() != 1<<32-1 || slices.Max(dst) != 0 || qmc.Fill(s, dst[:2], unit) != nil {
		t.Error("failed calls changed something, or the last point is missing")
	}
}

// The bridge is linear, so unit vectors give its covariance, which must be min(s, t).
func TestBridgeCovariance(t *testing.T) {
	const factors = 2
	times := []float64{0.01, 0.5, 0.6, 2, 2.001, 7, 30}
	b := must(qmc.NewBridge(times, factors))
	n := b.Dims()
	levels, increments := make([]float64, n*n), make([]float64, n*n)
	for i := range n {
		levels[i*n+i] = 1
	}
	check(errors.Join(qmc.Increments(b, increments, levels), qmc.Levels(b, levels, levels)))
	for i := range n {
		for j := range n {
			var ofLevels, ofIncrements, wantLevels, wantIncrements float64
			for k := range n {
				ofLevels, ofIncrements = ofLevels+levels[k*n+i]*levels[k*n+j], ofIncrements+increments[k*n+i]*increments[k*n+j]
			}
			if i%factors == j%factors {
				wantLevels = times[min(i, j)/factors]
			}
			if i == j {
				wantIncrements = times[i/factors] - append([]float64{0}, times...)[i/factors]
			}
			if math.Abs(ofLevels-wantLevels) > 1e-13 || math.Abs(ofIncrements-wantIncrements) > 1e-13 {
				t.Errorf("covariances of %d and %d: %g and %g, want %g and %g", i, j, ofLevels, ofIncrements, wantLevels, wantIncrements)
			}
		}
	}
	if levels[n-factors] != math.Sqrt(30) {
		t.Error("the first normal does not set the end of the path")
	}
}

// Brownian motion has E[W(2)²] = 2.
func Example() {
	bridge := must(qmc.NewBridge([]float64{0.5, 1, 1.5, 2}, 1))
	sobol := must(qmc.NewSobol32(bridge.Dims(), 42))
	paths := make([]float64, 4096*bridge.Dims())
	check(qmc.Fill(sobol, paths, must(dist.NewNormal(0.0, 1.0))))
	check(qmc.Levels(bridge, paths, paths))

	var sum float64
	for path := range slices.Chunk(paths, bridge.Dims()) {
		sum += path[3] * path[3]
	}
	fmt.Printf("%.2f\n", sum/4096)
	// Output: 2.00
}
