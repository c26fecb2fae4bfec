package main

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/number"
	"github.com/parand-go/parand/internal/output"
	"github.com/parand-go/parand/shard"
)

type genFlags struct {
	count, typeName, engine, scramble, order, device, format, path, shard string
	seed, stream, skip, dims, threads                                     uint64Flag
	header                                                                bool
}

func (f *genFlags) register(command *cobra.Command) {
	f.dims = 1
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.count, "count", "n", "10", "values, or points with --dims: 1000, 1e9, 1_000_000, 64Mi; inf runs until the pipe closes; a perm defaults to all")
	flags.StringVar(&f.typeName, "type", "", "u8 u16 u32 u64 i8 i16 i32 i64 f16 bf16 f32 f64 (default f64; i64 for counts; u32 for bits)")
	flags.StringVar(&f.engine, "engine", "philox", "a pseudo-random engine, sobol32 or sobol64; 'parand list' shows them")
	flags.StringVar(&f.scramble, "scramble", "", "for Sobol: none, lms or owen (default owen)")
	flags.StringVar(&f.order, "order", "native", "native, or cuRAND's bulk output: curand or curand-legacy")
	flags.Var(&f.seed, "seed", "64 bits, decimal or 0x hex (default a fresh one, printed on stderr)")
	flags.Var(&f.stream, "stream", "the engine's subsequence, MTGP32's parameter set, or another scramble")
	flags.Var(&f.skip, "skip", "start at this value, or point with --dims")
	flags.Var(&f.dims, "dims", "values in a point")
	flags.StringVar(&f.device, "device", "cpu", "cpu, cuda[:N] or opencl[:N]")
	flags.Var(&f.threads, "threads", "CPU threads (default all)")
	flags.StringVar(&f.format, "format", "", "text, csv, raw or npy (default by the extension of -o, else text)")
	flags.BoolVar(&f.header, "header", false, "name the columns of csv")
	flags.StringVarP(&f.path, "output", "o", "", "file, which appears whole or not at all (default stdout)")
	flags.StringVar(&f.shard, "shard", "", "K/N from 0, auto or auto/N: write only this part of the values; {shard} in -o becomes K")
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

// A genJob is a checked call of gen.
type genJob struct {
	distribution catalog.Distribution
	source       catalog.Source
	seed         uint64
	freshSeed    bool
	layout       output.Layout
	device, path string
	threads      int
}

const (
	maxDims    = 1 << 18 // a point fits a batch
	maxThreads = 1 << 16
)

var deviceName = regexp.MustCompile(`^(cpu|(cuda|opencl)(:\d+)?)$`)

// job checks the whole call, so that nothing is written for a wrong one.
func (f *genFlags) job(call []string, given func(flag string) bool) (*genJob, error) {
	switch {
	case len(call) == 0:
		return nil, errors.New("gen needs a distribution; `parand list` shows them")
	case !deviceName.MatchString(f.device):
		return nil, fmt.Errorf("--device = %q, want cpu, cuda, cuda:N, opencl or opencl:N", f.device)
	case f.order != "native" && catalog.CurandOrders[f.order] == 0:
		return nil, fmt.Errorf("--order = %q, want native, curand or curand-legacy", f.order)
	case f.dims < 1 || f.dims > maxDims:
		return nil, fmt.Errorf("--dims = %d, want 1 to %d", f.dims, maxDims)
	case given("threads") && (f.threads < 1 || f.threads > maxThreads):
		return nil, fmt.Errorf("--threads = %d, want 1 to %d", f.threads, maxThreads)
	case given("output") && f.path == "":
		return nil, errors.New("-o is empty, want a file name")
	}
	j := &genJob{freshSeed: !given("seed") && f.scramble != "none", device: f.device, path: f.path, threads: int(f.threads)}
	if j.path == "-" {
		j.path = ""
	}
	if j.threads == 0 {
		j.threads = runtime.GOMAXPROCS(0)
	}
	if f.order != "native" && call[0] == "poisson" && f.typeName == "" {
		f.typeName = "u32" // cuRAND has no other
	}
	var err error
	if j.distribution, err = catalog.Build(call, f.typeName); err != nil {
		return nil, err
	}
	isVector, err := f.fitTo(j.distribution, given)
	if err != nil {
		return nil, err
	}
	if j.layout, err = f.layout(j.distribution.Type(), given("dims") || isVector); err != nil {
		return nil, err
	}
	if j.layout.Endless && j.path != "" && !output.InPlace(j.path) {
		return nil, errors.New("-n inf never completes a file; write to stdout, a pipe or a device")
	}

	if err := f.openSource(j, call); err != nil {
		return nil, err
	}
	if given("shard") {
		return j, f.keepShard(j)
	}
	j.source.Seek(uint64(f.skip))
	return j, nil
}

func (f *genFlags) keepShard(j *genJob) error {
	part, err := shard.Parse(f.shard)
	switch {
	case err != nil:
		return err
	case j.freshSeed:
		return errors.New("--shard needs --seed, so that all parts have the same")
	case j.layout.Endless:
		return errors.New("--shard needs a count, not -n inf")
	case f.order != "native":
		return fmt.Errorf("--shard cannot cut --order %s, whose offsets do not count values", f.order)
	case strings.HasPrefix(f.shard, "auto") && part.Count() > 1 && j.path != "" && !strings.Contains(j.path, "{shard}") && !output.InPlace(j.path):
		return fmt.Errorf("every rank would write %s; put {shard} in the name", j.path)
	}
	start, end := part.Range(j.layout.Points)
	j.path = strings.ReplaceAll(j.path, "{shard}", strconv.Itoa(part.Index()))
	j.layout.Points, j.layout.Header = end-start, j.layout.Header && part.Index() == 0
	j.source.Seek(uint64(f.skip) + start)
	return nil
}

// fitTo sets the flags that a distribution decides.
func (f *genFlags) fitTo(d catalog.Distribution, given func(flag string) bool) (isVector bool, err error) {
	if finite, ok := d.(catalog.Finite); ok && !given("count") {
		if finite.Len()%uint64(f.dims) != 0 {
			return false, fmt.Errorf("--dims = %d, want a divisor of the %d values, or -n", f.dims, finite.Len())
		}
		points := finite.Len() / uint64(f.dims)
		f.count = fmt.Sprint(points - min(uint64(f.skip), points))
	}
	if _, isVector = d.(catalog.Vector); isVector {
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

func (f *genFlags) openSource(j *genJob, call []string) (err error) {
	settings := catalog.Settings{
		Engine: f.engine, Scramble: f.scramble, Seed: uint64(f.seed), Stream: uint64(f.stream), Dims: int(f.dims), Threads: j.threads,
	}
	if f.engine == "philox" {
		settings.Engine = string(parand.Philox)
	}
	if j.freshSeed {
		settings.Seed = settings.FreshSeed()
	}
	if f.order == "native" {
		j.source, err = settings.Open(j.distribution)
	} else {
		j.source, err = settings.OpenCurand(f.order, call, j.distribution.Type())
	}
	if err != nil {
		return err
	}
	skip, all := uint64(f.skip), j.source.Points()
	if skip > all || j.layout.Points > all-skip {
		return fmt.Errorf("--skip is %d and -n %s, but the stream ends after %d", skip, f.count, all)
	}
	if j.layout.Endless {
		j.layout.Points = all - skip
	}
	j.seed = settings.Seed
	return nil
}

func (f *genFlags) layout(t catalog.Type, matrix bool) (l output.Layout, err error) {
	l = output.Layout{
		Format: output.Format(f.format), Type: t, Endless: f.count == "inf",
		Dims: uint64(f.dims), Matrix: matrix, Header: f.header,
	}
	if l.Format == "" {
		l.Format = output.FormatOf(f.path)
	}
	if !l.Endless {
		if l.Points, err = number.ParseUint64(f.count); err != nil {
			return l, fmt.Errorf("-n = %q is %w", f.count, err)
		}
	}
	return l, l.Check()
}
