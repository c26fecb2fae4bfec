// Package selfcheck is "parand check": does this machine give the right bits?
package selfcheck

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/simd"
	"github.com/parand-go/parand/internal/suite"
)

// A Result is one row of the report.
type Result struct {
	Check, Where, Detail string
	Failure              error
}

// A Checker tests the sources that it opens.
type Checker struct {
	Open func(catalog.Settings, catalog.Distribution) (catalog.Source, error)
}

// Run gives each result as soon as it has it. Nothing else may generate values meanwhile.
func (c Checker) Run(devices []gpu.Info) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		all, err := suite.Pins()
		if err != nil {
			yield(Result{Check: "building distributions", Where: "cpu", Failure: err})
			return
		}
		results := []func() Result{c.knownAnswers}
		for _, level := range simd.Levels() {
			results = append(results, func() (r Result) {
				simd.With(level, func() { r = c.hashes("cpu, SIMD "+level.String(), oneOfEach(all), nil) })
				return r
			})
		}
		for _, info := range devices {
			results = append(results, func() Result { return c.onDevice(info, all, len(devices)) })
		}
		for _, result := range append(results, c.fits, c.correlations) {
			if !yield(result()) {
				return
			}
		}
	}
}

// oneOfEach keeps a pin for each sampler and size, and for each sequence.
func oneOfEach(all []suite.Pin) []suite.Pin {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(all), func(p suite.Pin) bool {
		key := fmt.Sprintf("%T %d", p.Handle().Sampler, p.Type().Size)
		if p.Start != 0 {
			key = fmt.Sprint(p.Settings.Engine, p.Settings.Scramble, p.Call == "bits")
		}
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

// onDevice takes the pins that matter most first, since a driver compiles a kernel for each.
func (c Checker) onDevice(info gpu.Info, all []suite.Pin, devices int) Result {
	where := info.Name + ", " + info.Model
	device, err := gpu.Open(info.Name)
	if errors.Is(err, errors.ErrUnsupported) {
		return Result{Check: "golden hashes", Where: where, Detail: "skipped: " + err.Error()}
	} else if err != nil {
		return Result{Check: "golden hashes", Where: where, Failure: err}
	}
	var pins []suite.Pin
	for _, name := range []string{
		"bits u32", "normal mean=0 sd=1 f32", "normal mean=0 sd=1 f64", "poisson lambda=100 u32", "zipf", "uniform", "gamma", "beta",
		"normal mean=0 sd=1 f32 on xorwow", "normal mean=0 sd=1 f32 on sobol32owen", "lognormal", "exponential", "dirichlet",
	} {
		pins = append(pins, all[slices.IndexFunc(all, func(p suite.Pin) bool { return strings.HasPrefix(p.Name(), name) })])
	}
	r := c.hashes(where, pins, &onDevice{device, time.Now().Add(12 * time.Second / time.Duration(devices))})
	r.Failure = errors.Join(r.Failure, device.Close())
	return r
}

type onDevice struct {
	*gpu.Device
	deadline time.Time
}

func (c Checker) hashes(where string, pins []suite.Pin, device *onDevice) Result {
	r, passed, refused := Result{Check: "golden hashes", Where: where}, 0, 0
	for _, p := range pins {
		if device != nil && passed > 0 && time.Now().After(device.deadline) {
			break
		}
		switch values, err := c.take(p.Settings, p.Distribution, p.Start, p.Values, device); {
		case errors.Is(err, errors.ErrUnsupported):
			refused++
		case err != nil:
			r.Failure = fmt.Errorf("%s: %w", p.Name(), err)
			return r
		case !p.IsGolden(values):
			r.Failure = fmt.Errorf("%.60s has other values", p.Name())
			return r
		default:
			passed++
		}
	}
	if r.Detail = fmt.Sprint(passed, " equal"); refused > 0 {
		r.Detail += fmt.Sprintf(", %d need a feature that it lacks", refused)
	}
	if left := len(pins) - passed - refused; left > 0 {
		r.Detail += fmt.Sprintf(", no time for %d", left)
	}
	return r
}

// take returns n values from a point on, by the CPU if device is nil.
func (c Checker) take(s catalog.Settings, d catalog.Distribution, point uint64, n int, device *onDevice) (catalog.Values, error) {
	values := d.Type().Make(n)
	source, err := c.Open(s, d)
	if err != nil {
		return values, err
	}
	if source.Seek(point); device == nil {
		return values, source.Fill(values)
	}
	buffer, err := d.Alloc(device.Device, n)
	if err != nil {
		return values, err
	}
	return values, errors.Join(source.FillBuffer(buffer), buffer.CopyTo(values), buffer.Close())
}
