package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/testing/extent"
)

var pValue = regexp.MustCompile(`p = (\S+), by`)

// rowsOf returns each bin's count and expectation, by its name.
func rowsOf(text string) map[string][2]float64 {
	rows := map[string][2]float64{}
	for _, row := range regexp.MustCompile(`(?m)^ *(\S.*?)  +(\d+)  +([\d.?]+)(  |$)`).FindAllStringSubmatch(text, -1) {
		expected, _ := strconv.ParseFloat(row[3], 64)
		rows[row[1]] = [2]float64{must(strconv.ParseFloat(row[2], 64)), expected}
	}
	return rows
}

// The suite has shown these samplers right, so a bad fit here is a fault in the bins or the law.
func TestEveryCaseOfTheSuiteFitsAndDraws(t *testing.T) {
	const n = 200_000
	for i, in := range extent.Sample(50, conformance.Widest(append(must(conformance.Instances()), must(conformance.Vectors())...))) {
		line := fmt.Sprintf("hist %s --type %s -n %d --seed %d --column 1 --log %s", in.Call, in.Type().Name(), n, i, []string{"auto", "y"}[i%2])
		text := succeed(t, line)
		var total float64
		for _, row := range rowsOf(text) {
			total += row[0]
		}
		found := pValue.FindStringSubmatch(text)
		if total != n || found == nil && !strings.Contains(in.Call, "key=") || found != nil && !(must(strconv.ParseFloat(found[1], 64)) > 1e-5) {
			t.Errorf("%.200s:\n%s", line, text)
		}
		if _, stderr, status := call(line+" -n 1000 -o", filepath.Join(t.TempDir(), "plot.svg")); status != 0 && !strings.Contains(stderr, "beyond the range") {
			t.Errorf("%.200s: %s", line, stderr)
		}
	}
}

// The probabilities are mpmath's, and the counts come from gen.
func TestHistCountsWhatGenWrites(t *testing.T) {
	const flags = " zipf n=100 s=1 -n 1e5 --seed 3 --skip 11 --engine xorwow"
	rows, ones := rowsOf(succeed(t, "hist"+flags+" --log x --threads 3")), 0.0
	for _, k := range integers(succeed(t, "gen"+flags)) {
		if k == 1 {
			ones++
		}
	}
	if want := [2]float64{ones, 19277.6}; rows["1"] != want {
		t.Errorf("rank 1 has %v, want %v", rows["1"], want)
	}
}

func TestNarrowLawsGetABar(t *testing.T) {
	for line, name := range map[string]string{"perm n=10": "9", "normal mean=1e9 --type f32": "1e+09", "normal sd=0": "0", "bernoulli p=1": "1"} {
		if text := succeed(t, "hist --seed 1 "+line); rowsOf(text)[name][0] == 0 || !strings.Contains(text, "█") {
			t.Errorf("%s:\n%s", line, text)
		}
	}
}

// The expectations are SciPy's, for a million values. A float64 near 1e15 takes all within 1/16 of it.
func TestBinsShowTheShapeOfTheLaw(t *testing.T) {
	for line, want := range map[string]map[string]float64{
		"normal mean=1e15 --bins 120":                {"1e+15": 49835.3},
		"laplace location=1e16":                      {"1e+16": 632120.6},
		"beta a=0.2 b=0.2":                           {"0": 291025.1, "0.95": 291025.1},
		"zeta s=1.2 --type u64 --log none --bins 30": {"1": 689939.4},
	} {
		rows := rowsOf(succeed(t, "hist --seed 1 "+line))
		for name, expected := range want {
			if got := rows[name]; got[1] != expected || math.Abs(got[0]-expected) > 5*math.Sqrt(expected) {
				t.Errorf("%s: the bin from %s has %v, want %v", line, name, got, expected)
			}
		}
	}
}

// A bin that reached past the end of a law would be lower than the others.
func TestAFlatLawIsDrawnFlat(t *testing.T) {
	for _, line := range []string{"int low=3 high=1234", "vonmises kappa=0", "uniform low=-0.123 high=4.56", "zipf n=1e6 s=0", "bits --type u8", "uniform --type f16", "uniform low=-1e308 high=1e308"} {
		bars := regexp.MustCompile(`(?m)\d  ([█ ]*)│`).FindAllStringSubmatch(succeed(t, "hist --seed 1 "+line), -1)
		var marks []int
		for _, bar := range bars {
			marks = append(marks, utf8.RuneCountInString(bar[1]))
		}
		if len(marks) < 15 || slices.Min(marks) < slices.Max(marks)-1 {
			t.Errorf("%s: the law's marks are at %v", line, marks)
		}
	}
}

func TestTheSummaryNamesItsTest(t *testing.T) {
	for line, want := range map[string]string{
		"bernoulli p=0.5": `1000000 values; .* by chi-square over 2 cells`, "normal -n 1": `\n1 value; .* by the count outside the likeliest cell`,
	} {
		if text := succeed(t, "hist --seed 1 "+line); !regexp.MustCompile(want).MatchString(text) {
			t.Errorf("%s:\n%s", line, text)
		}
	}
}

func TestHistIsTheSameOnEveryDevice(t *testing.T) {
	extent.OnlyFull(t)
	devices, err := gpu.Devices()
	if len(devices) == 0 {
		t.Skipf("needs a GPU: %v", err)
	}
	for _, line := range []string{"hist cauchy", "hist int low=-9 high=9 --type i8", "hist normal --type bf16", "hist sphere dims=3 --column 2 --type f32"} {
		for _, device := range devices {
			if got := succeed(t, line+" --seed 1 --device", device.Name); got != succeed(t, line+" --seed 1") {
				t.Errorf("%s on %s:\n%s", line, device.Name, got)
			}
		}
	}
}

func TestImagesHaveLabelledAxes(t *testing.T) {
	dir := t.TempDir()
	for line, labels := range map[string][]string{
		"hist gamma shape=2":                    {">value<", ">density<", ">exact law<", "p = "},
		"hist zipf n=1e9 s=1":                   {">1e+06<", ">probability of each value<"},
		"hist zeta s=1.01":                      {">1e-20<", ">value; 64.", "% lie beyond this axis<"},
		"hist normal mean=1e15":                 {">value − 1e+15<", ">-2<", ">0.4<"},
		"hist cauchy location=-1e15":            {">value + 1e+15; ", ">0.3<"},
		"hist normal sd=1e305":                  {">value / 1e+305<", ">0.4<"},
		"hist normal sd=1e-310":                 {">value / 1e-310<", ">0.4<"},
		"hist normal mean=5 sd=0":               {">5<", ">probability of each value<"},
		"hist gamma shape=0.01":                 {">1e-200<"},
		"hist mvnormal mean=1e15,0 cov=1,0,0,1": {">x1 − 1e+15<"},
		"hist normal --dims 2":                  {">x1<", ">x2<", "2000 points"},
	} {
		succeed(t, line+" --seed 1 -o", filepath.Join(dir, "plot.PNG"))
		succeed(t, line+" --seed 1 -o", filepath.Join(dir, "plot.svg"))
		must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "plot.PNG"))))))
		svg := must(os.ReadFile(filepath.Join(dir, "plot.svg")))
		must(0, xml.Unmarshal(svg, new(struct{})))
		for _, label := range labels {
			if !bytes.Contains(svg, []byte(label)) {
				t.Errorf("%s lacks %s", line, label)
			}
		}
	}
}

func TestAScatterPlotShowsHowOftenAPointComes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plot.svg")
	succeed(t, "hist multinomial n=1 weights=1,9 --seed 1 -o", path)
	var areas []float64
	for _, arc := range regexp.MustCompile(`<path d="M[^A"]*A([\d.]+),`).FindAllSubmatch(must(os.ReadFile(path)), -1) {
		areas = append(areas, math.Pow(must(strconv.ParseFloat(string(arc[1]), 64)), 2))
	}
	if slices.Sort(areas); len(areas) != 2 || math.Abs(areas[1]/areas[0]-9) > 2 {
		t.Errorf("the dots have areas %v, want two as 1 to 9", areas)
	}
}

// A correlation of 1 puts every point on the rising diagonal.
func TestScatterInTheTerminal(t *testing.T) {
	lines := strings.Split(succeed(t, "hist mvnormal mean=0,0 cov=1,1,1,1 --seed 1"), "\n")
	for row, line := range lines[:30] {
		_, dots, _ := strings.Cut(line, "│")
		for column, dot := range []rune(dots) {
			if dot != '\u2800' && column/2 != 29-row {
				t.Fatalf("a dot in row %d, column %d", row, column)
			}
		}
	}
	if !strings.ContainsFunc(lines[15], func(r rune) bool { return r > '\u2800' }) {
		t.Error("the middle row is empty")
	}
}

func TestWrongCallsOfHist(t *testing.T) {
	for line, want := range map[string]string{
		"": "needs a distribution", "normal -n 0": "at least 1", "normal -n inf": "finite", "normal --bins 0": "--bins", "normal --log z": "--log",
		"normal -o x.jpg": ".png", "normal --column 2": "--column", "normal --dims 2 -n 1e6": "--column 1", "perm n=5 -n 6": "ends after",
	} {
		if stdout, stderr, status := call("hist " + line); status != 2 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, stderr %q", line, status, stderr)
		}
	}
}
