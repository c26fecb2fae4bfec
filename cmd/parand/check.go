package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/cli/selfcheck"
)

func checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check",
		Short: "Test that this machine gives the right bits",
		Long: `Test that engines give their known outputs, and that every set of CPU instructions and every
device reproduces stored hashes of known-good output. Test each device's compiler for known faults.
Test that values fit their distributions, and that streams are uncorrelated.
The exit status is 1 if anything fails.`,
		Example: "  parand check\n  parand check --device cpu\n  parand check --device opencl:0 --all",
		Args:    cobra.NoArgs,
	}
	all := command.Flags().Bool("all", false, "try every stored hash, which can take minutes on a device")
	return onDevices(command, func(w io.Writer, devices []gpu.Info) error {
		return runChecks(w, selfcheck.Checker{Open: sequences.Settings.Open, All: *all}, devices)
	})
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
