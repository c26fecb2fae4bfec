package shard

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRangesAdjoinAndAreEven(t *testing.T) {
	for _, n := range []uint64{0, 2, 10, math.MaxUint64} {
		for _, count := range []int{1, 3, 7, 1000} {
			var next uint64
			for k := range count {
				start, end := must(New(k, count)).Range(n)
				if start != next || end-start-n/uint64(count) > 1 {
					t.Fatalf("%d/%d of %d is %d to %d, after %d", k, count, n, start, end, next)
				}
				next = end
			}
			if next != n {
				t.Errorf("%d parts of %d end at %d", count, n, next)
			}
		}
	}
}

func TestPartsAreOneRun(t *testing.T) {
	const n = 1001
	zipf, all := must(dist.NewZipf[int64](1e9, 0.99, 0)), kernel.Range{Start: 5, End: 5 + n}
	run := func(s Shard) (xs []int64, sum *kernel.Sum, position uint64) {
		g, sum := must(parand.XORWOW.New(1)), new(kernel.Sum)
		g.Seek(3)
		must(0, s.Do(g, n, zipf, func(start, end uint64) error {
			xs = make([]int64, end-start)
			return parand.Fill(g, xs, zipf)
		}))
		must(0, kernel.Run(g, s.Threads(all), func(t *kernel.Thread) { sum.Add(t.Rand.Float64()) }))
		return xs, sum, g.Position()
	}
	want, wantSum, wantPosition := run(Shard{})
	for _, count := range []int{3, n + 2} {
		var got []int64
		var total kernel.Sum
		for k := range count {
			xs, sum, position := run(must(New(k, count)))
			if got = append(got, xs...); position != wantPosition {
				t.Fatalf("%d/%d ends at word %d, want %d", k, count, position, wantPosition)
			}
			total.Merge(sum)
		}
		if len(got) != n || !slices.Equal(got, want) || total.Value() != wantSum.Value() {
			t.Errorf("%d workers give other values than one", count)
		}
	}
}

func TestAFailedFillLeavesTheGenerator(t *testing.T) {
	g, s, d := parand.New(1), must(New(1, 2)), dist.NewBits[uint64]()
	g.Seek(7)
	nothing := func(uint64, uint64) error { return nil }
	for _, n := range []uint64{1<<63 - 1, 1 << 63} {
		if err := s.Do(g, n, d, nothing); !errors.Is(err, parand.ErrExhausted) || g.Position() != 7 {
			t.Errorf("%d values: error %v at word %d", n, err, g.Position())
		}
	}
	if err := s.Do(g, 10, d, nothing); !strings.Contains(fmt.Sprint(err), "after 5 values") || g.Position() != 7 {
		t.Errorf("a fill that takes nothing: error %v at word %d", err, g.Position())
	}
}

func TestParse(t *testing.T) {
	const submitted = "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=3 "
	environ := &fstest.MapFile{Data: []byte(strings.ReplaceAll(submitted, " ", "\x00"))}
	defer func(was fs.FS) { proc = was }(proc)
	proc = fstest.MapFS{
		"10/cmdline": {Data: []byte("slurmstepd: [7.batch]")}, "11/status": {Data: []byte("Pid:\t11\nPPid:\t10\n")}, "11/environ": environ,
		"20/cmdline": {Data: []byte("slurmstepd: [7.0]")}, "21/status": {Data: []byte("Pid:\t21\nPPid:\t20\n")}, "21/environ": environ,
	}
	for _, tt := range []struct{ text, environment, want string }{
		{"2/3", "PMI_RANK=1 PMI_SIZE=4", "2/3"},
		{"3/3", "", "K < N"}, {"-1/3", "", "K < N"}, {"0/0", "", "K < N"}, {"3", "", "want K/N"}, {"", "", "want K/N"},
		{"auto", "", "no rank"},
		{"auto", "OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=5 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2", "2/5"},
		{"auto/4", "PMI_RANK=1 PMI_SIZE=4", "1/4"},
		{"auto/8", "PMI_RANK=1 PMI_SIZE=4", "MPICH has 4"},
		{"auto", "SLURM_PROCID=7 SLURM_STEP_NUM_TASKS=8 SLURM_NTASKS=64", "7/8"},
		{"auto", "SLURM_PROCID=0 SLURM_NTASKS=64", "no rank"},
		{"auto/9", "SLURM_PROCID=0 SLURM_ARRAY_TASK_ID=4", "4/9"},
		{"auto/9", "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1 SLURM_ARRAY_TASK_ID=4", "4/9"},
		{"auto", "SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 SLURM_ARRAY_TASK_ID=4", "inside one task of a Slurm array"},
		{"auto/2", "PMI_RANK=1 PMI_SIZE=2 JOB_COMPLETION_INDEX=0", "inside one task of a Kubernetes"},
		// What Slurm 22.05 gives a script that was submitted from a step of three tasks.
		{"auto", submitted + "SLURM_GTIDS=0 SLURM_STEP_TASKS_PER_NODE=3", "no rank"},
		{"auto/3", submitted + "SLURM_GTIDS=0 SLURM_STEP_TASKS_PER_NODE=3 SLURM_ARRAY_TASK_ID=2 PMI_RANK=1 PMI_SIZE=3 PMI_JOBID=5.0", "2/3"},
		{"auto", submitted + "SLURM_GTIDS=0 SLURM_STEP_TASKS_PER_NODE=1(x3) SLURM_TASK_PID=11", "no rank"},
		{"auto", submitted + "SLURM_TASK_PID=11 OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=5", "2/5"},
		// And task 0 of a real step.
		{"auto", submitted + "SLURM_GTIDS=0 SLURM_STEP_TASKS_PER_NODE=1(x3) SLURM_TASK_PID=21", "0/3"},
		{"auto", submitted + "SLURM_GTIDS=0,1,2 SLURM_STEP_TASKS_PER_NODE=3", "0/3"},
		{"auto", "JOB_COMPLETION_INDEX=4", "write auto/N"},
		{"auto/5", "JOB_COMPLETION_INDEX=4", "4/5"},
		{"auto/4", "JOB_COMPLETION_INDEX=4", "K < N"},
	} {
		for _, variable := range os.Environ() {
			if name, _, _ := strings.Cut(variable, "="); regexp.MustCompile(`^(SLURM|PMI|OMPI|JOB)_`).MatchString(name) {
				t.Setenv(name, "")
			}
		}
		for variable := range strings.FieldsSeq(tt.environment) {
			name, value, _ := strings.Cut(variable, "=")
			t.Setenv(name, value)
		}
		s, err := Parse(tt.text)
		isError := strings.Contains(tt.want, " ")
		if isError != (err != nil) || isError && !strings.Contains(err.Error(), tt.want) || !isError && s.String() != tt.want {
			t.Errorf("%q with %s: %v, %v, want %s", tt.text, tt.environment, s, err, tt.want)
		}
	}
}
