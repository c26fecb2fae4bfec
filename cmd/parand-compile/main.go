// Command parand-compile translates a package's kernels for GPUs and writes their launchers. It is
// "parand compile" with few dependencies, for a module to pin as a tool:
//
//	go mod edit -tool github.com/parand-go/parand/cmd/parand-compile && go mod tidy
//	go tool parand-compile
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/parand-go/parand/internal/compiler/compile"
)

const exitFailure, exitWrongCall = 1, 2

func main() {
	job, err := compile.Parse(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		fmt.Printf("Usage: go tool parand-compile %s\n\n%s\n\n", compile.Synopsis, compile.Help)
		flags := job.Flags()
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
		return
	}
	exitOn(err, exitWrongCall)
	exitOn(job.RunCommand(os.Stderr), exitFailure)
}

func exitOn(err error, status int) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "parand-compile:", err)
		os.Exit(status)
	}
}
