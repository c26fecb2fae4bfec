package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/selfcheck"
)

func checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check",
		Short: "Test that this machine gives the right bits",
		Long: "Test known answers, the golden hashes on every CPU path and device, the fit of each sampler, and the\n" +
			"correlation between streams. The exit status is 1 if anything fails.",
		Example: "  parand check\n  parand check --device cpu",
		Args:    cobra.NoArgs,
	}
	name := deviceFlag(command)
	command.RunE = func(*cobra.Command, []string) error {
		devices, err := devicesNamed(*name)
		if err != nil {
			return err
		}
		return asFailure(runChecks(command.OutOrStdout(), selfcheck.Checker{Open: catalog.Settings.Open}, devices))
	}
	return command
}

func deviceFlag(command *cobra.Command) *string {
	name := command.Flags().String("device", "", "besides the CPU only this one: cuda[:N] or opencl[:N], or cpu for none (default all)")
	completeFlag(command, "device", "cpu", "cuda", "opencl")
	return name
}

func devicesNamed(name string) ([]gpu.Info, error) {
	switch {
	case name == "cpu":
		return nil, nil
	case name == "":
		devices, err := gpu.Devices()
		if errors.Is(err, gpu.ErrNoDriver) {
			return nil, nil
		}
		return devices, asFailure(err)
	case !deviceName.MatchString(name):
		return nil, fmt.Errorf("--device = %q, want cpu, cuda, cuda:N, opencl or opencl:N", name)
	}
	device, err := gpu.Open(name)
	if err != nil {
		return nil, failure{err}
	}
	return []gpu.Info{device.Info()}, asFailure(device.Close())
}

func runChecks(w io.Writer, checker selfcheck.Checker, devices []gpu.Info) error {
	width := len("cpu, SIMD avx512")
	for _, d := range devices {
		width = max(width, len(d.Name)+2+len(d.Model))
	}
	row := func(check, where, verdict, detail string) error {
		_, err := fmt.Fprintf(w, "%-27s  %-*s  %-6s  %s\n", check, width, where, verdict, strings.Join(strings.Fields(detail), " "))
		return err
	}
	all, failed, err := 0, 0, row("CHECK", "WHERE", "RESULT", "DETAIL")
	for r := range checker.Run(devices) {
		verdict := "ok"
		if all++; r.Failure != nil {
			verdict, r.Detail, failed = "FAILED", r.Failure.Error(), failed+1
		}
		if err = cmp.Or(err, row(r.Check, r.Where, verdict, r.Detail)); err != nil {
			return err
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d checks failed", failed, all)
	}
	return nil
}
