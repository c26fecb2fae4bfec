package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/numeric/simd"
)

func benchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "bench",
		Short:   "Measure this machine's speed beside math/rand/v2",
		Example: "  parand bench\n  parand bench --device cuda",
		Args:    cobra.NoArgs,
	}
	return onDevices(command, func(w io.Writer, devices []gpu.Info) error { return runBench(w, devices, 40*time.Millisecond) })
}

// One thread fills what stays in its cache; more need more to share.
const cachedValues, sharedValues, deviceValues = 1 << 16, 1 << 22, 1 << 25

type benchRow struct {
	call     string // a type, and then a call as for gen
	standard func() // nil if math/rand/v2 has no such thing
}

// looping inlines into its callers, and next into it, so that math/rand/v2 pays for no extra call.
func looping[T dist.Number](next func() T) func() {
	values := make([]T, cachedValues)
	return func() {
		for i := range values {
			values[i] = next()
		}
	}
}

func benchRows() []benchRow {
	r := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(r, 1.2, 1, 1e6-1)
	return []benchRow{
		{"u32 bits", looping(func() uint32 { return r.Uint32() })},
		{"f64 uniform", looping(func() float64 { return r.Float64() })},
		{"f32 normal", looping(func() float32 { return float32(r.NormFloat64()) })},
		{"f64 normal", looping(func() float64 { return r.NormFloat64() })},
		{"f64 exponential", looping(func() float64 { return r.ExpFloat64() })},
		{"u32 zipf n=1e6 s=1.2", looping(func() uint32 { return uint32(zipf.Uint64()) })},
		{"u32 poisson lambda=100", nil},
	}
}

// A contender makes some values each time that it runs.
type contender struct {
	values int
	run    func() error
	rate   float64 // its best, in millions a second
	err    error
}

func (c *contender) measure(period time.Duration) {
	for began := time.Now(); c.run != nil && c.err == nil && time.Since(began) < period; {
		start := time.Now()
		c.err = c.run()
		c.rate = max(c.rate, float64(c.values)/max(time.Since(start).Seconds(), 1e-7)/1e6)
	}
}

func runBench(w io.Writer, infos []gpu.Info, period time.Duration) (err error) {
	threads := runtime.GOMAXPROCS(0)
	heading := fmt.Sprintf("%-24s%14s%10s%7s%13s", "VALUES", "math/rand/v2", "1 thread", "ratio", fmt.Sprint(threads, " threads"))
	var devices []*gpu.Device
	for _, info := range infos {
		device, openErr := gpu.Open(info.Name)
		if errors.Is(openErr, errors.ErrUnsupported) {
			continue
		} else if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, device.Close()) }()
		devices, heading = append(devices, device), heading+fmt.Sprintf("%11s", info.Name)
	}
	_, err = fmt.Fprintf(w, "Millions of values a second, with SIMD %v; the best of many runs.\n\n%s\n", simd.Active(), heading)
	for _, row := range benchRows() {
		if err != nil {
			break
		}
		var line string
		if line, err = row.measure(threads, devices, period); err == nil {
			_, err = fmt.Fprintln(w, line)
		}
	}
	return err
}

func (row benchRow) measure(threads int, devices []*gpu.Device, period time.Duration) (line string, err error) {
	fields := strings.Fields(row.call)
	d, err := catalog.Build(fields[1:], fields[0])
	if err != nil {
		return "", err
	}
	onCPU := func(threads, n int) *contender {
		g, values := parand.New(1, parand.WithThreads(threads)), d.Type().Make(n)
		return &contender{values: n, run: func() error { return d.Fill(g, values) }}
	}
	all := []*contender{{values: cachedValues}, onCPU(1, cachedValues), onCPU(threads, sharedValues)}
	if row.standard != nil {
		all[0].run = func() error { row.standard(); return nil }
	}
	for _, device := range devices {
		buffer, allocErr := d.Alloc(device, deviceValues)
		if allocErr != nil {
			return "", allocErr
		}
		defer func() { err = errors.Join(err, buffer.Close()) }()
		g := parand.New(1)
		all = append(all, &contender{values: deviceValues, run: func() error { return errors.Join(d.FillBuffer(g, buffer), device.Wait(context.Background())) }})
	}
	for range 3 { // in turns, since a machine has slow spells
		for _, c := range all {
			c.measure(period)
		}
	}
	line = fmt.Sprintf("%-24s%14s%10.0f%7s", row.call, "-", all[1].rate, "-")
	if row.standard != nil {
		line = fmt.Sprintf("%-24s%14.0f%10.0f%7.1f", row.call, all[0].rate, all[1].rate, all[1].rate/all[0].rate)
	}
	line += "  "
	for i, c := range all[1:] {
		switch {
		case errors.Is(c.err, errors.ErrUnsupported):
			line += fmt.Sprintf("%11s", "-")
		case c.err != nil:
			return "", c.err
		case i > 0:
			line += fmt.Sprintf("%11.0f", c.rate)
		}
	}
	return line, nil
}
