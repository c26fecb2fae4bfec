package main

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/cli/output"
)

func genCommand() *cobra.Command {
	var flags genFlags
	command := &cobra.Command{
		Use:   "gen DIST [name=value ...]",
		Short: "Write random values",
		Long:  "Write random values. `parand list` shows the distributions and their parameters.",
		Example: `  parand gen normal mean=5 sd=2 --seed 42
  parand gen zipf n=1e6 s=0.99 -n 1e7 --seed 42 -o keys.npy
  parand gen poisson lambda=100 --type u32 -n 1e9 --device cuda -o counts.npy
  parand gen uniform --engine sobol32 --dims 8 -n 1024 --seed 42 -o points.csv
  parand gen discrete weights=@cities.csv -n 1000 -o sample.csv
  parand gen bits -n inf --format raw | head -c 1M > noise.bin`,
		RunE: func(command *cobra.Command, call []string) error {
			job, err := flags.job(command, call)
			if err != nil {
				return err
			}
			return asFailure(job.onDevice(func(device *gpu.Device) error { return job.run(command, device) }))
		},
	}
	flags.register(command)
	return command
}

func (j *genJob) run(command *cobra.Command, device *gpu.Device) (err error) {
	fill := j.source.Fill
	if device != nil {
		if fill, err = j.fillOn(device); err != nil {
			return err
		}
	}
	write := func(ctx context.Context, w io.Writer) error {
		j.tellSeed(command)
		// A pipe often ends in a program that writes to the same terminal.
		screen := command.ErrOrStderr()
		if isTerminal(w) || isPipe(w) {
			screen = io.Discard
		}
		progress := startProgress(screen, j.layout.Points, j.endless)
		defer progress.stop()
		err := output.Write(ctx, w, j.layout, func(values dtype.Values) error {
			defer progress.add(uint64(values.Len()) / j.layout.Dims)
			return fill(values)
		})
		switch {
		case j.endless && isClosedPipe(err):
			return nil
		case j.endless && err == nil:
			return errors.New("the stream has ended")
		}
		return err
	}
	if j.path == "" {
		return write(context.Background(), command.OutOrStdout())
	}
	return toFile(j.path, write)
}

func isPipe(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeNamedPipe != 0
}

// fillOn returns a function that fills values by way of a buffer on the device.
func (j *genJob) fillOn(device *gpu.Device) (func(dtype.Values) error, error) {
	buffer, err := j.call.Alloc(device, j.layout.BatchValues())
	return func(values dtype.Values) error {
		part := buffer.Slice(0, values.Len())
		if err := j.source.FillBuffer(part); err != nil {
			return err
		}
		return part.CopyTo(values)
	}, err
}

func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" {
		return errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)
	}
	return errors.Is(err, syscall.EPIPE)
}
