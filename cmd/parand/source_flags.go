package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/number"
	"github.com/parand-go/parand/internal/catalog/sequences"
)

// sourceFlags say which values to draw, for gen and hist.
type sourceFlags struct {
	count, typeName, engine, scramble, device string
	seed, stream, skip, dims, threads         uint64Flag
}

func (f *sourceFlags) register(command *cobra.Command, count, countHelp string) {
	f.dims = 1
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.count, "count", "n", count, "how many values, or points with --dims: 1000, 1e9, 1_000_000, 64Mi; "+countHelp)
	flags.StringVar(&f.typeName, "type", "", "u8 u16 u32 u64 i8 i16 i32 i64 f16 bf16 f32 f64 (default f64; i64 for counts; u32 for bits)")
	flags.StringVar(&f.engine, "engine", "philox", "a pseudo-random engine, sobol32 or sobol64; 'parand list' shows them")
	flags.StringVar(&f.scramble, "scramble", "", "for Sobol: none, lms or owen (default owen)")
	flags.Var(&f.seed, "seed", "64 bits, decimal or 0x hex (default a fresh one, printed on stderr)")
	flags.Var(&f.stream, "stream", "which of the seed's independent streams to use; give each column of a table its own")
	flags.Var(&f.skip, "skip", "start at this value, or point with --dims")
	flags.Var(&f.dims, "dims", "values in a point")
	flags.StringVar(&f.device, "device", "cpu", "cpu, cuda[:N] or opencl[:N]")
	flags.Var(&f.threads, "threads", "CPU threads (default all)")
	completeSource(command)
}

// A uint64Flag takes what package number reads.
type uint64Flag uint64

func (f *uint64Flag) String() string { return fmt.Sprint(uint64(*f)) }
func (*uint64Flag) Type() string     { return "int" }

func (f *uint64Flag) Set(text string) error {
	n, err := number.ParseUint64(text)
	*f = uint64Flag(n)
	return err
}

// A request is what sourceFlags ask for, checked.
type request struct {
	call         catalog.Call
	settings     sequences.Settings
	skip, points uint64
	endless      bool // so points is not known yet
	isVector     bool
	freshSeed    bool
	device       string
}

const maxDims, maxThreads = catalog.MaxDims, 1 << 16

func (f *sourceFlags) request(command *cobra.Command, call []string) (r request, err error) {
	given := command.Flags().Changed
	switch wrongDevice := checkDeviceName(f.device); {
	case len(call) == 0:
		return r, fmt.Errorf("%s needs a distribution; `parand list` shows them", command.Name())
	case wrongDevice != nil:
		return r, wrongDevice
	case f.dims < 1 || f.dims > maxDims:
		return r, fmt.Errorf("--dims = %d, want 1 to %d", f.dims, maxDims)
	case given("threads") && (f.threads < 1 || f.threads > maxThreads):
		return r, fmt.Errorf("--threads = %d, want 1 to %d", f.threads, maxThreads)
	case f.scramble == "none" && f.stream != 0:
		return r, fmt.Errorf("--stream %d picks a scramble, so with --scramble none all streams are the same; leave out one of them, or split the points with --shard", f.stream)
	}
	r = request{skip: uint64(f.skip), freshSeed: !given("seed") && f.scramble != "none", device: f.device}
	if entry, _ := catalog.Find(call[0]); entry.Takes("dims") && len(call) == 1 && given("dims") {
		call = append(call, fmt.Sprint("dims=", uint64(f.dims)))
	}
	if r.call, err = catalog.Parse(call, f.typeName); err != nil {
		return r, err
	}
	if r.isVector, err = f.fitTo(r.call.Output, given); err != nil {
		return r, err
	}
	if r.endless = f.count == "inf"; !r.endless {
		if r.points, err = number.ParseUint64(f.count); err != nil {
			return r, fmt.Errorf("-n = %q is %w", f.count, err)
		}
	}
	r.settings = sequences.Settings{
		Engine: f.engine, Scramble: f.scramble, Seed: uint64(f.seed), Stream: uint64(f.stream), Dims: int(f.dims), Threads: int(f.threads),
	}
	if f.threads == 0 {
		r.settings.Threads = runtime.GOMAXPROCS(0)
	}
	r.settings.Engine = sequences.FullName(f.engine)
	if r.freshSeed {
		r.settings.Seed = r.settings.FreshSeed()
	}
	return r, nil
}

// fitTo sets the flags that a distribution decides.
func (f *sourceFlags) fitTo(output catalog.Output, given func(flag string) bool) (isVector bool, err error) {
	if finite, ok := output.(catalog.Permutation); ok && !given("count") {
		if finite.Len()%uint64(f.dims) != 0 {
			return false, fmt.Errorf("--dims = %d, want a divisor of the %d values, or -n", f.dims, finite.Len())
		}
		points := finite.Len() / uint64(f.dims)
		f.count = fmt.Sprint(points - min(uint64(f.skip), points))
	}
	if d, ok := output.(catalog.Distribution); ok && d.IsVector() {
		isVector = true
		dims := uint64Flag(d.Dims())
		if dims > maxDims {
			return false, fmt.Errorf("a point has %d values, want at most %d", dims, maxDims)
		} else if given("dims") && f.dims != dims {
			return false, fmt.Errorf("--dims = %d, but the parameters give a point %d values", f.dims, dims)
		}
		f.dims = dims
	}
	return isVector, nil
}

// fit checks that a source has the points. An endless request gets all that are left.
func (r *request) fit(source sequences.Source) error {
	all := source.Points()
	if r.skip > all || r.points > all-r.skip {
		return fmt.Errorf("--skip is %d and -n %d, but the stream ends after %d", r.skip, r.points, all)
	}
	if r.endless {
		r.points = all - r.skip
	}
	return nil
}

// onDevice runs f with the device, which is nil for the CPU.
func (r *request) onDevice(f func(*gpu.Device) error) error {
	if r.device == "cpu" {
		return f(nil)
	}
	device, err := gpu.Open(r.device)
	if err != nil {
		return err
	}
	return errors.Join(f(device), device.Close())
}

func (r *request) tellSeed(command *cobra.Command) {
	if r.freshSeed {
		command.PrintErrf("parand: using --seed %d\n", r.settings.Seed)
	}
}
