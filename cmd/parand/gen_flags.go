package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/cli/output"
	"github.com/parand-go/parand/internal/core/wholefile"
	"github.com/parand-go/parand/shard"
)

type genFlags struct {
	sourceFlags
	order, format, path, shard string
	header                     bool
}

func (f *genFlags) register(command *cobra.Command) {
	f.sourceFlags.register(command, "10", "inf runs until the pipe closes; a perm defaults to all")
	flags := command.Flags()
	flags.StringVar(&f.order, "order", "native", "native, or curand or curand-legacy to reproduce the output of cuRAND's host API")
	flags.StringVar(&f.format, "format", "", "text, csv, tsv, raw or npy (default by the extension of -o, else text)")
	flags.BoolVar(&f.header, "header", false, "name the columns of csv or tsv")
	flags.StringVarP(&f.path, "output", "o", "", "the file to write, which appears whole or not at all (default stdout)")
	flags.StringVar(&f.shard, "shard", "", "write only part K of N: K/N (K from 0), auto or auto/N; {shard} in -o becomes K")
	completeFlag(command, "order", "native", "curand", "curand-legacy")
	completeFlag(command, "format", output.FormatNames()...)
}

// A genJob is a checked call of gen.
type genJob struct {
	request
	source sequences.Source
	layout output.Layout
	path   string
}

// job checks the whole call, so that nothing is written for a wrong one.
func (f *genFlags) job(command *cobra.Command, call []string) (j *genJob, err error) {
	given := command.Flags().Changed
	switch {
	case f.order != "native" && sequences.CurandOrders[f.order] == 0:
		return nil, fmt.Errorf("--order = %q, want native, curand or curand-legacy", f.order)
	case f.order != "native" && strings.HasPrefix(f.device, "opencl"):
		return nil, fmt.Errorf("--order %s needs the CPU or CUDA", f.order)
	case given("output") && f.path == "":
		return nil, errors.New("-o is empty, want a file name")
	case f.order != "native" && len(call) > 0 && call[0] == "poisson" && f.typeName == "":
		f.typeName = "u32" // cuRAND has no other
	}
	if j = (&genJob{path: f.path}); f.path == "-" {
		j.path = ""
	}
	if j.request, err = f.request(command, call); err != nil {
		return nil, err
	}
	if f.order == "native" {
		j.source, err = j.settings.Open(j.call.Output)
	} else {
		j.source, err = j.settings.OpenCurand(f.order, j.call, call[1:])
	}
	if err != nil {
		return nil, err
	}
	if err := j.fit(j.source); err != nil {
		return nil, err
	}
	j.layout = output.Layout{
		Format: output.Format(f.format), Type: j.call.Type(), Points: j.points, Endless: j.endless,
		Dims: uint64(j.settings.Dims), Matrix: given("dims") || j.isVector, Header: f.header, Threads: j.settings.Threads,
	}
	if j.layout.Format == "" {
		if j.layout.Format, err = output.FormatOf(f.path); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(j.layout.Check(), j.layout.SetLabels(j.call.Labels())); err != nil {
		return nil, err
	}
	if j.endless && j.path != "" && !wholefile.InPlace(j.path) {
		return nil, errors.New("-n inf never completes a file; write to stdout, a pipe or a device")
	}
	if given("shard") {
		err = f.keepShard(j)
	}
	j.path = strings.ReplaceAll(j.path, "{shard}", "0")
	j.source.Seek(j.skip)
	return j, err
}

func (f *genFlags) keepShard(j *genJob) error {
	part, err := shard.Parse(f.shard)
	switch {
	case err != nil:
		return err
	case j.freshSeed:
		return errors.New("--shard needs --seed, so that all parts come from one sequence")
	case j.endless:
		return errors.New("--shard needs a count, not -n inf")
	case f.order != "native":
		return fmt.Errorf("--shard cannot divide --order %s, whose offsets do not count values", f.order)
	case strings.HasPrefix(f.shard, "auto") && part.Count() > 1 && j.path != "" && !strings.Contains(j.path, "{shard}") && !wholefile.InPlace(j.path):
		return fmt.Errorf("every rank would write %s; put {shard} in the name", j.path)
	}
	start, end := part.Range(j.points)
	j.path, j.skip = strings.ReplaceAll(j.path, "{shard}", strconv.Itoa(part.Index())), j.skip+start
	j.layout.Points, j.layout.Header = end-start, j.layout.Header && part.Index() == 0
	return nil
}
