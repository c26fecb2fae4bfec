// Command parand writes random numbers that depend only on the seed: not on the
// device, the threads or the machine. See docs/cli.md, or run it with --help.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/internal/numeric/simd"
)

const (
	exitFailure   = 1
	exitWrongCall = 2
)

// A failure is an error while running. Any other error is a wrong call.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func asFailure(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

func main() {
	signal.Ignore(syscall.SIGPIPE) // see a closed pipe as an error
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "parand",
		Short: "Parallel random numbers: one seed gives the same bits on every device",
		Example: `  parand gen normal -n 1e6 --seed 42 -o normal.npy   write values
  parand hist gamma shape=2.5                        look at them
  parand check                                       test this machine`,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return simd.CheckEnvironment() },
	}
	root.AddCommand(genCommand(), histCommand(), checkCommand(), benchCommand(), listCommand(), devicesCommand(), versionCommand(), compileCommand(), headerCommand())
	root.SetFlagErrorFunc(suggestFlag)
	return root
}

func run(args []string, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	return report(root.Execute(), stderr)
}

// report prints an error, and returns the exit status.
func report(err error, stderr io.Writer) int {
	if err == nil {
		return 0
	}
	message := strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "parand: ")), " ")
	_, _ = fmt.Fprintln(stderr, "parand:", message) // nowhere is left to report to
	if errors.As(err, new(failure)) {
		return exitFailure
	}
	return exitWrongCall
}
