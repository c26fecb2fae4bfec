package docs

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
)

// checks judges each section by the numbers that it printed and the files that it left in dir.
var checks = map[string]func(t *testing.T, printed []float64, dir string){
	"parand": func(t *testing.T, printed []float64, dir string) {
		want := normals(t, 1e6)
		allNear(t, printed, want[:3], 0.00005)
		if !bytes.HasSuffix(read(t, dir, "normal.npy"), must(binary.Append(nil, binary.LittleEndian, want))(t)) {
			t.Error("the command and the library give different values")
		}
	},
	"Fill a slice": func(t *testing.T, printed []float64, _ string) {
		allNear(t, printed, slices.Repeat([]float64{1e5}, 6), sigmas*math.Sqrt(1e5*5/6))
	},
	"Draw one value at a time": func(t *testing.T, printed []float64, _ string) {
		want := normals(t, 3)
		allNear(t, printed, append(want, want[2]), 0.00005)
	},
	"Use math/rand/v2": func(t *testing.T, printed []float64, _ string) {
		allNear(t, slices.Sorted(slices.Values(printed)), []float64{0, 1, 2, 3, 4, 5, 6, 7}, 0)
	},
	"Use the command line": func(t *testing.T, printed []float64, dir string) {
		allNear(t, printed[:3], normals(t, 3), 0)
		near(t, "mean count", stat.Mean(numbersIn(t, string(read(t, dir, "counts.csv"))), nil), 4, sigmas*math.Sqrt(4/1e4))
		must(png.Decode(bytes.NewReader(read(t, dir, "counts.png"))))(t)
	},
	"Independent columns": func(t *testing.T, _ []float64, dir string) {
		for file, want := range map[string]struct{ correlation, within float64 }{
			"wrong.csv": {1, 1e-9}, "people.csv": {0, sigmas / math.Sqrt(1e4)}, "normals.csv": {0, sigmas / math.Sqrt(1e4)},
		} {
			var columns [3][]float64
			for i, x := range numbersIn(t, string(read(t, dir, file))) {
				if i%3 == 2 && file != "normals.csv" {
					x = math.Log(x) // the income is log-normal
				}
				columns[i%3] = append(columns[i%3], x)
			}
			for i := range columns {
				near(t, "correlation in "+file, stat.Correlation(columns[i], columns[(i+1)%3], nil), want.correlation, want.within)
			}
		}
	},
	"Independent workers": func(t *testing.T, printed []float64, _ string) {
		allNear(t, printed, slices.Repeat([]float64{math.Pi}, 4), sigmas*math.Sqrt(math.Pi*(4-math.Pi)/250_000))
		if len(slices.Compact(slices.Sorted(slices.Values(printed)))) != 4 {
			t.Errorf("tasks repeat each other: %v", printed)
		}
	},
	"Checkpoint and resume": func(t *testing.T, printed []float64, dir string) {
		steps, place := normals(t, 1000), 0.0
		for _, step := range steps {
			place += step
		}
		allNear(t, printed, []float64{place, place}, 0)
		allNear(t, numbersIn(t, string(read(t, dir, "steps.txt"))), steps, 0)
	},
	"Antithetic pairs": func(t *testing.T, printed []float64, _ string) {
		// f(z) = e^(z/2) has a mean square of e^(1/2), and f(z)·f(−z) is 1.
		mean := math.Exp(1.0 / 8)
		variance, covariance := math.Exp(0.5)-mean*mean, 1-mean*mean
		estimates(t, printed, mean, variance/2, (variance+covariance)/2)
	},
	"Common random numbers": func(t *testing.T, printed []float64, _ string) {
		// With standard exponentials E and F, the savings are E − 0.8·F and 0.2·E.
		estimates(t, printed, 0.2, 1+0.8*0.8, 0.2*0.2)
	},
	"A mixture": func(t *testing.T, printed []float64, _ string) {
		const n, mean = 200_000, 0.9*2 + 0.1*20
		var variance, fourth float64
		for _, c := range []struct{ share, offset, variance float64 }{{0.9, 2 - mean, 0.25}, {0.1, 20 - mean, 16}} {
			square := c.offset * c.offset
			variance += c.share * (square + c.variance)
			fourth += c.share * (square*square + 6*square*c.variance + 3*c.variance*c.variance)
		}
		near(t, "mean", printed[0], mean, sigmas*math.Sqrt(variance/n))
		near(t, "variance", printed[1], variance, sigmas*math.Sqrt((fourth-variance*variance)/n))
	},
	"A Poisson process": func(t *testing.T, printed []float64, _ string) {
		const n, rate = 1e5, 3
		empty := math.Exp(-rate)
		near(t, "mean", printed[0], rate, sigmas*math.Sqrt(rate/n))
		near(t, "variance", printed[1], rate, sigmas*math.Sqrt((rate+2*rate*rate)/n))
		near(t, "share of empty seconds", printed[2], empty, sigmas*math.Sqrt(empty*(1-empty)/n))
	},
}

// sigmas is how many standard errors an estimate may be from theory.
const sigmas = 4

// estimates checks a printed mean and standard error of 1e5 terms for each of the variances.
func estimates(t *testing.T, printed []float64, mean float64, variances ...float64) {
	t.Helper()
	for i, variance := range variances {
		stdErr := math.Sqrt(variance / 1e5)
		near(t, "mean", printed[2*i], mean, sigmas*stdErr)
		near(t, "standard error", printed[2*i+1], stdErr, 0.05*stdErr)
	}
}

func near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if math.IsNaN(got) || math.Abs(got-want) > within {
		t.Errorf("%s = %v, want %v ± %v", name, got, want, within)
	}
}

func allNear(t *testing.T, got, want []float64, within float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d numbers, want %d", len(got), len(want))
	}
	for i := range want {
		near(t, "number "+strconv.Itoa(i), got[i], want[i], within)
	}
}

// normals returns the first standard normals of seed 42.
func normals(t *testing.T, n int) []float64 {
	xs := make([]float64, n)
	if err := parand.Fill(parand.New(42), xs, must(dist.NewNormal[float64](0, 1))(t)); err != nil {
		t.Fatal(err)
	}
	return xs
}

func read(t *testing.T, dir, name string) []byte {
	return must(os.ReadFile(filepath.Join(dir, name)))(t)
}

var number = regexp.MustCompile(`-?\d+(\.\d+)?(e[-+]\d+)?`)

func numbersIn(t *testing.T, text string) []float64 {
	var xs []float64
	for _, match := range number.FindAllString(text, -1) {
		xs = append(xs, must(strconv.ParseFloat(match, 64))(t))
	}
	return xs
}
