// Command cpu measures parand on the CPU beside math/rand/v2, gonum, NumPy, SciPy, oneMKL and cuRAND.
package main

import (
	"flag"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"time"

	"github.com/parand-go/parand/bench/internal/python"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/testing/libcurand"
)

var (
	mklPath     = flag.String("mkl", "libmkl_rt.so.2", "oneMKL's library")
	curandPath  = flag.String("curand", "libcurand.so.10", "cuRAND's library, for its CPU generators")
	interpreter = flag.String("python", "python3", "a Python that has NumPy and SciPy")
	only        = flag.String("run", "", "measure only the rows that match this regular expression")
	rounds      = flag.Int("rounds", 60, "rounds, in each of which everything runs for a millisecond or once")
)

func main() {
	flag.Parse()
	fmt.Printf("%s, %s/%s, SIMD %v, %d threads\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, simd.Active(), runtime.GOMAXPROCS(0))
	peer, err := openMKL(*mklPath)
	if err != nil {
		fmt.Printf("oneMKL is skipped: %v\n", err)
	}
	library, err := libcurand.Open(*curandPath)
	if err != nil {
		fmt.Printf("cuRAND is skipped: %v; install conda-forge's libcurand and name it with -curand\n", err)
	}

	numpy, scipy := startPeer("NumPy", numpySetUp), startPeer("SciPy", scipySetUp)

	// Rounds go over everything, so that a slow spell of the machine cannot
	// cover all the runs of one contender.
	s := &schedule{filter: report.Must(regexp.Compile(*only))}
	printers := []func(){
		planTasks(s, "everyday", everydayRows()), planFills(s, peer), planPeers(s, numpy), planQuantiles(s, scipy),
		planTasks(s, "elementary", elementaryRows()), planEngines(s, peer, library),
		planReplacement(s, library), planTasks(s, "portable", portableRows()), planLevels(s), planScaling(s), planTasks(s, "others", otherRows()),
	}
	for range *rounds {
		for _, t := range s.timings {
			t.round()
		}
	}
	for _, printResults := range printers {
		printResults()
	}
}

// startPeer returns nil if Python lacks the library.
func startPeer(name, setUp string) *python.Process {
	process, err := python.Start(*interpreter, setUp)
	if err != nil {
		fmt.Printf("%s is skipped: %v; name a Python that has it with -python\n", name, err)
	} else {
		fmt.Println(name, process.Version)
	}
	return process
}

// A schedule collects what is to be measured.
type schedule struct {
	filter  *regexp.Regexp
	timings []*timing
}

// A timing is the best time of any of several ways to do one piece of work.
type timing struct {
	ways  []func()
	timed func() time.Duration // a way that times itself
	units int                  // of work in one run
	best  time.Duration
}

func (s *schedule) add(units int, ways ...func()) *timing {
	t := &timing{ways: ways, units: units, best: math.MaxInt64}
	s.timings = append(s.timings, t)
	return t
}

func (t *timing) round() {
	for i := 0; t.timed != nil && i < 2; i++ { // the first finds the caches cold
		t.best = min(t.best, t.timed())
	}
	for _, run := range t.ways {
		for began := time.Now(); time.Since(began) < time.Millisecond; {
			start := time.Now()
			run()
			t.best = min(t.best, time.Since(start))
		}
	}
}

// nanoseconds returns the time for one unit, or 0 if there was no way to run.
func (t *timing) nanoseconds() float64 {
	if len(t.ways) == 0 && t.timed == nil {
		return 0
	}
	return float64(t.best) / float64(t.units)
}

// printer returns a function that completes a table, once all is measured, and prints it.
func printer(table *report.Table, addRows []func(), title string) func() {
	return func() {
		for _, add := range addRows {
			add()
		}
		table.Print(title)
	}
}
