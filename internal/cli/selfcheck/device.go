package selfcheck

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/cli/selfcheck/probe"
	"github.com/parand-go/parand/internal/conformance"
)

// deviceTime is what all devices share for golden hashes, since a driver compiles a kernel for nearly each.
const deviceTime = 12 * time.Second

type onDevice struct {
	*gpu.Device
	deadline time.Time
}

// firstOnDevices returns the pins that matter most.
func firstOnDevices(all []conformance.Pin) (pins []conformance.Pin) {
	for _, name := range []string{
		"bits u32", "normal mean=0 sd=1 f32", "normal mean=0 sd=1 f64", "poisson lambda=100 u32", "zipf", "uniform", "gamma", "beta",
		"normal mean=0 sd=1 f32 on xorwow", "normal mean=0 sd=1 f32 on sobol32owen", "lognormal", "exponential", "dirichlet",
	} {
		pins = append(pins, all[slices.IndexFunc(all, func(p conformance.Pin) bool { return strings.HasPrefix(p.Name(), name) })])
	}
	return pins
}

func (c Checker) onDevice(info gpu.Info, pins []conformance.Pin, total int, limit time.Duration) []Result {
	where := info.Name + ", " + info.Model
	device, err := gpu.Open(info.Name)
	if errors.Is(err, errors.ErrUnsupported) {
		return []Result{{Check: "golden hashes", Where: where, Detail: "skipped: " + err.Error()}}
	} else if err != nil {
		return []Result{{Check: "golden hashes", Where: where, Failure: err}}
	}
	results := []Result{c.hashes(where, pins, total, &onDevice{device, time.Now().Add(limit)}), probes(where, device)}
	results[1].Failure = errors.Join(results[1].Failure, device.Close())
	return results
}

// probes runs all of them, since each failure tells of another fault.
func probes(where string, device *gpu.Device) Result {
	r, n := Result{Check: "translated kernels", Where: where}, count{total: len(probe.All)}
	var failures []string
	for _, p := range probe.All {
		if err := n.add(p.Run(device)); err != nil {
			failures = append(failures, fmt.Sprintf("%s: %v", p.Name, err))
		}
	}
	if r.Detail = n.String(); failures != nil {
		r.Failure = errors.New(strings.Join(failures, "; "))
	}
	return r
}
