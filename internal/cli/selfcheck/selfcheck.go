// Package selfcheck is "parand check": does this machine give the right bits?
package selfcheck

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// A Result is one row of the report.
type Result struct {
	Check, Where, Detail string
	Failure              error
}

// A Checker tests the sources that it opens.
type Checker struct {
	Open func(sequences.Settings, catalog.Output) (sequences.Source, error)
	// All tries every golden hash on every path and device, however long that takes.
	All bool
}

// Run gives each result as soon as it has it. Nothing else may generate values meanwhile.
func (c Checker) Run(devices []gpu.Info) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		all, err := conformance.Pins()
		if err != nil {
			yield(Result{Check: "building distributions", Where: "cpu", Failure: err})
			return
		}
		pins := all
		if !c.All {
			pins = oneOfEach(all)
		}
		if !yield(c.knownAnswers()) {
			return
		}
		for _, level := range simd.Levels() {
			var r Result
			if simd.With(level, func() { r = c.hashes("cpu, SIMD "+level.String(), pins, len(all), nil) }); !yield(r) {
				return
			}
		}
		for _, info := range devices {
			for _, r := range c.onDevice(info, slices.Concat(firstOnDevices(all), pins), len(all), deviceTime/time.Duration(len(devices))) {
				if !yield(r) {
					return
				}
			}
		}
		_ = yield(c.fits()) && yield(c.correlations())
	}
}

// oneOfEach keeps a pin for each sampler and size, and for each sequence.
func oneOfEach(all []conformance.Pin) []conformance.Pin {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(all), func(p conformance.Pin) bool {
		key := fmt.Sprintf("%T %d", p.Info().Sampler, p.Type().Size)
		if p.Start != 0 {
			key = fmt.Sprint(p.Settings.Engine, p.Settings.Scramble, p.Call == "bits")
		}
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

// hashes tries each of the pins once. There are total in all.
func (c Checker) hashes(where string, pins []conformance.Pin, total int, device *onDevice) Result {
	r, n, tried := Result{Check: "golden hashes", Where: where}, count{total: total}, map[string]bool{}
	for _, p := range pins {
		if device != nil && !c.All && n.equal > 0 && time.Now().After(device.deadline) {
			break
		}
		if tried[p.Name()] {
			continue
		}
		tried[p.Name()] = true
		values, err := c.take(p.Settings, p.Distribution, p.Start, p.Values, device)
		if err == nil && !p.IsGolden(values) {
			err = errors.New("the values do not match their stored hash")
		}
		if err = n.add(err); err != nil {
			r.Failure = fmt.Errorf("%.60s: %w", p.Name(), err)
			return r
		}
	}
	r.Detail = n.String()
	return r
}

// A count is how the cases of one check ended.
type count struct{ equal, unsupported, total int }

// add takes the result of a case, and returns it if it is a failure.
func (n *count) add(err error) error {
	switch {
	case err == nil:
		n.equal++
	case errors.Is(err, errors.ErrUnsupported):
		n.unsupported++
	default:
		return err
	}
	return nil
}

func (n count) String() string {
	text := fmt.Sprintf("%d of %d ran and are equal", n.equal, n.total)
	if n.unsupported > 0 {
		text += fmt.Sprintf("; %d need a feature that it lacks", n.unsupported)
	}
	if left := n.total - n.equal - n.unsupported; left > 0 {
		text += fmt.Sprintf("; --all tries the other %d", left)
	}
	return text
}

// take returns n values from a point on, by the CPU if device is nil.
func (c Checker) take(s sequences.Settings, d catalog.Distribution, point uint64, n int, device *onDevice) (dtype.Values, error) {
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
