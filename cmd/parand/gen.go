package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/output"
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
  parand gen bits -n inf --format raw | head -c 1M > noise.bin`,
		RunE: func(command *cobra.Command, call []string) error {
			job, err := flags.job(call, command.Flags().Changed)
			if err != nil {
				return err
			}
			return asFailure(job.run(command.OutOrStdout(), command.ErrOrStderr()))
		},
	}
	flags.register(command)
	return command
}

func (j *genJob) run(stdout, stderr io.Writer) (err error) {
	fill := j.source.Fill
	if j.device != "cpu" {
		device, openErr := gpu.Open(j.device)
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, device.Close()) }()
		if fill, err = j.fillOn(device); err != nil {
			return err
		}
	}

	write := func(ctx context.Context, w io.Writer) error {
		if j.freshSeed {
			if _, err := fmt.Fprintf(stderr, "parand: using --seed %d\n", j.seed); err != nil {
				return err
			}
		}
		err := output.Write(ctx, w, j.layout, j.threads, fill)
		switch {
		case j.layout.Endless && isClosedPipe(err):
			return nil
		case j.layout.Endless && err == nil:
			return errors.New("the stream has ended")
		}
		return err
	}
	ctx := context.Background()
	if j.path == "" {
		return write(ctx, stdout)
	}
	if !output.InPlace(j.path) {
		// Only a temporary file needs cleaning up. Otherwise a signal may end us
		// at once, even while a write blocks.
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
	}
	return output.ToFile(j.path, func(w io.Writer) error { return write(ctx, w) })
}

// fillOn returns a function that fills values by way of a buffer on the device.
func (j *genJob) fillOn(device *gpu.Device) (func(catalog.Values) error, error) {
	buffer, err := j.distribution.Alloc(device, j.layout.BatchValues())
	return func(values catalog.Values) error {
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
