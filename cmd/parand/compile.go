package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/internal/backend/nvrtc"
	"github.com/parand-go/parand/internal/compiler/compile"
)

func compileCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "compile [-fix] [packages]",
		Short: "Translate //parand:kernel functions for GPUs, and write their launchers",
		Long: `Translate the functions marked //parand:kernel for GPUs. Each package gets a
launcher for each kernel in parand_gen.go, and their device code in parand_gen.bin.
Commit both. This command needs NVRTC; the program then needs only a GPU's driver.

Kernels and all that they use go in device files: kernels.go or *_kernel.go. The
program embeds those, so that a launch can tell whether its kernel has changed.`,
		Example: `  //go:generate go tool parand compile
  go tool parand compile -fix ./...`,
		// Like the go command, it takes flags with one dash.
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE:                  runCompile,
	}
	command.Flags().Bool("fix", false, fixUsage) // for the help
	return command
}

const fixUsage = "edit the source: convert the float products that Go may fuse, and move device code to device files"

func runCompile(command *cobra.Command, args []string) error {
	flags := flag.NewFlagSet("compile", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	job := compile.Job{Patterns: []string{"."}}
	flags.BoolVar(&job.Fix, "fix", false, fixUsage)
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return command.Help()
	} else if err != nil {
		return err
	}
	for _, pattern := range flags.Args() {
		if job.Patterns = flags.Args(); strings.HasPrefix(pattern, "-") {
			return fmt.Errorf("flag %s must come before the packages", pattern)
		}
	}
	report := func(line string) { command.PrintErrln(withShortPaths(line)) }
	job.Fixed = report
	compiler := sync.OnceValues(nvrtc.Open)
	job.PTX = func(name, source string) (string, error) {
		c, err := compiler()
		if err != nil {
			return "", err
		}
		return c.Compile(name, source)
	}

	// Refusals get a line each, as from a compiler.
	err := job.Run()
	if _, several := err.(interface{ Unwrap() []error }); !several {
		return asFailure(err)
	}
	report(err.Error())
	if compile.CanFix(err) {
		return failure{errors.New(`the kernels were not compiled; "parand compile -fix" can add the float conversions and move the code to device files`)}
	}
	return failure{errors.New("the kernels were not compiled")}
}

func withShortPaths(text string) string {
	dir, err := os.Getwd()
	if err != nil || filepath.Dir(dir) == dir {
		return text
	}
	return strings.ReplaceAll(text, dir+string(filepath.Separator), "")
}
