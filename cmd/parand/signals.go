package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/parand-go/parand/internal/core/wholefile"
)

// A stuckError is the error of work that a signal has ended, and that is still running.
type stuckError struct{ error }

// toFile is wholefile.Write, with a context that a signal ends.
func toFile(path string, write func(context.Context, io.Writer) error) error {
	ctx, stop := context.Background(), func() {}
	// Only a temporary file needs cleaning up. Otherwise a signal may end us at once, even while a write blocks.
	if !wholefile.InPlace(path) {
		// A signal that the parent ignores, as nohup does, must stay ignored.
		ctx, stop = signal.NotifyContext(ctx, slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}, signal.Ignored)...)
	}
	err := wholefile.Write(path, func(w io.Writer) error {
		return untilStuck(ctx, func() error { return write(ctx, w) })
	})
	if stop(); errors.As(err, new(stuckError)) { // returning would wait for the device to close
		os.Exit(report(asFailure(err), os.Stderr))
	}
	return err
}

// untilStuck gives work a moment to stop after ctx ends. A jump or a driver's compiler cannot be interrupted.
func untilStuck(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return cmp.Or(err, context.Cause(ctx))
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return cmp.Or(context.Cause(ctx), err)
	case <-time.After(200 * time.Millisecond):
		return stuckError{context.Cause(ctx)}
	}
}
