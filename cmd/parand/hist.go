package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/cli/chart"
	"github.com/parand-go/parand/internal/cli/histogram"
)

type histFlags struct {
	sourceFlags
	log, path    string
	bins, column uint64Flag
}

// A scatter plot of more points would be a blot.
const scatterPoints, maxScatterPoints = 2000, 100_000

var axesByName = map[string]histogram.Axes{"auto": {Auto: true}, "none": {}, "x": {LogX: true}, "y": {LogY: true}, "xy": {LogX: true, LogY: true}}

func histCommand() *cobra.Command {
	var f histFlags
	command := &cobra.Command{
		Use:   "hist DIST [name=value ...]",
		Short: "Draw a histogram beside the exact distribution, or a scatter plot",
		Long: "Draw a histogram beside the exact distribution, and test the fit. It stores no values, so any count works.\n" +
			"Points of two or more values get a scatter plot of the first two, unless --column picks one.",
		Example: `  parand hist gamma shape=2.5
  parand hist zipf n=1e6 s=1.2 -n 1e8 -o zipf.png
  parand hist normal -n 1e10 --log y --device cuda
  parand hist uniform --engine sobol32 --dims 2 -n 1024 -o points.svg`,
		RunE: func(command *cobra.Command, call []string) error {
			r, job, err := f.job(command, call)
			if err != nil {
				return err
			}
			return asFailure(f.run(command, r, job, titleOf(command, call)))
		},
	}
	f.register(command, "1e6", fmt.Sprint("a scatter plot defaults to ", scatterPoints))
	flags := command.Flags()
	flags.Var(&f.bins, "bins", fmt.Sprintf("approximate maximum number of bins, up to %d (default 40, or 100 for an image)", histogram.MaxBins))
	flags.StringVar(&f.log, "log", "auto", "logarithmic axes: none, x, y or xy; auto is xy for positive values over many decades")
	flags.Var(&f.column, "column", "the coordinate of each point to count, numbered from 1")
	flags.StringVarP(&f.path, "output", "o", "", "a .png or .svg file, in place of text")
	completeFlag(command, "log", "auto", "none", "x", "y", "xy")
	return command
}

func (f *histFlags) format() string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(f.path), "."))
}

func (f *histFlags) isScatter() bool { return f.dims > 1 && f.column == 0 }

func (f *histFlags) job(command *cobra.Command, call []string) (r request, job histogram.Job, err error) {
	given := command.Flags().Changed
	if r, err = f.request(command, call); err != nil {
		return r, job, err
	}
	if f.isScatter() && !given("count") {
		r.points = min(r.points, scatterPoints)
	}
	if !given("bins") {
		f.bins = map[bool]uint64Flag{false: 40, true: 100}[given("output")]
	}
	axes, known := axesByName[f.log]
	switch {
	case !known:
		err = fmt.Errorf("--log = %q, want auto, none, x, y or xy", f.log)
	case given("output") && !slices.Contains(chart.ImageFormats, f.format()):
		err = fmt.Errorf("-o = %q, want a name that ends in .png or .svg", f.path)
	case f.bins < 1 || f.bins > histogram.MaxBins:
		err = fmt.Errorf("--bins = %d, want 1 to %d", f.bins, histogram.MaxBins)
	case given("column") && (f.column < 1 || f.column > f.dims):
		err = fmt.Errorf("--column = %d, want 1 to %d", f.column, f.dims)
	case r.endless || r.points == 0:
		err = errors.New("hist needs a finite count of at least 1")
	case f.isScatter() && r.points > maxScatterPoints:
		err = fmt.Errorf("-n = %d, want at most %d for a scatter plot; --column 1 gives a histogram", r.points, maxScatterPoints)
	}
	if err != nil {
		return r, job, err
	}
	source, err := r.settings.Open(r.call.Output)
	if err != nil {
		return r, job, err
	}
	job = histogram.Job{Call: r.call, Settings: r.settings, Skip: r.skip, Points: r.points, Column: max(int(f.column), 1) - 1, Bins: int(f.bins), Axes: axes}
	return r, job, r.fit(source)
}

func titleOf(command *cobra.Command, call []string) string {
	title := strings.Join(call, " ")
	if runes := []rune(title); len(runes) > 60 {
		title = string(runes[:60]) + "…"
	}
	for _, name := range []string{"type", "engine", "column"} {
		if flag := command.Flag(name); flag.Changed {
			title += fmt.Sprintf(" --%s %s", name, flag.Value)
		}
	}
	return title
}

func (f *histFlags) run(command *cobra.Command, r request, job histogram.Job, title string) error {
	stdout := command.OutOrStdout()
	show := func(text, summary string, image func(io.Writer) error) error {
		if f.path != "" {
			if err := toFile(f.path, func(_ context.Context, w io.Writer) error { return image(w) }); err != nil {
				return err
			}
			text = ""
		}
		_, err := fmt.Fprintln(stdout, text+summary)
		return err
	}
	return r.onDevice(func(device *gpu.Device) error {
		r.tellSeed(command)
		if f.isScatter() {
			values, err := job.First(job.Points)
			if err != nil {
				return err
			}
			s := chart.NewScatter(values, r.settings.Dims, job.Axes)
			return show(s.Text(columnsOf(stdout)), s.Summary(), func(w io.Writer) error { return s.Image(w, f.format(), title) })
		}
		progress := startProgress(command.ErrOrStderr(), r.points, false)
		job.Device, job.Counted = device, progress.add
		h, err := job.Run()
		if progress.stop(); err != nil {
			return err
		}
		summary := chart.Summary(h)
		if strings.HasPrefix(r.settings.Engine, "sobol") || r.call.Name() == "perm" {
			summary += "; such values are more even than independent ones, so p is near 1"
		}
		return show(chart.Text(h, r.call.Labels(), columnsOf(stdout)), summary, func(w io.Writer) error { return chart.Image(w, f.format(), title, h) })
	})
}
