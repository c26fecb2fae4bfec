package compile

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/parand-go/parand/internal/backend/nvrtc"
)

// The help of the command, under either of its names.
const (
	Synopsis = "[-check | -fix] [packages]"
	Help     = `Translate the functions marked //parand:kernel for GPUs. Each package gets
launchers for its kernels in parand_gen.go, and their device code in
parand_gen.bin. Commit both. Code for CUDA is written only if NVRTC is installed.

Kernels and all that they use go in device files: kernels.go or *_kernel.go. The
program embeds those, so that a launch can tell whether its kernel has changed.`
)

// Flags returns the command's flags, which set the job's fields. Like the go command, it takes them with one dash.
func (j *Job) Flags() *flag.FlagSet {
	flags := flag.NewFlagSet("compile", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&j.Check, "check", false, "change nothing, and fail if a kernel is stale or may give other bits on another processor")
	flags.BoolVar(&j.Fix, "fix", false, "edit the source: call pmath for math, convert the float products that Go may fuse, and move device code to device files")
	return flags
}

// Parse returns the job that a command line asks for. It returns [flag.ErrHelp] for -h.
func Parse(arguments []string) (Job, error) {
	j := Job{Patterns: []string{"."}}
	flags := j.Flags()
	if err := flags.Parse(arguments); err != nil {
		return j, err
	}
	for _, pattern := range flags.Args() {
		if j.Patterns = flags.Args(); strings.HasPrefix(pattern, "-") {
			return j, fmt.Errorf("flag %s must come before the packages", pattern)
		}
	}
	if j.Check && j.Fix {
		return j, errors.New("-check changes nothing and -fix edits the source; give one of them")
	}
	return j, nil
}

// RunCommand runs the job with the system's NVRTC. It prints each refusal on a line, as a compiler does, and returns a summary.
func (j Job) RunCommand(messages io.Writer) error {
	j.Tell = func(line string) { _, _ = fmt.Fprintln(messages, withShortPaths(line)) }
	compiler := sync.OnceValues(nvrtc.OpenForUsers)
	j.PTX = func(name, source string) (string, error) {
		c, err := compiler()
		if err != nil {
			return "", err
		}
		return c.Compile(name, source)
	}
	err := j.Run()
	if _, several := err.(interface{ Unwrap() []error }); !several {
		return err
	}
	j.Tell(err.Error())
	summary := "the kernels were not compiled"
	if j.Check {
		summary = "the check failed"
	}
	if CanFix(err) {
		summary += "; -fix can call pmath, convert the products and move code to device files"
	}
	return errors.New(summary)
}

func withShortPaths(text string) string {
	dir, err := os.Getwd()
	if err != nil || filepath.Dir(dir) == dir {
		return text
	}
	return strings.ReplaceAll(text, dir+string(filepath.Separator), "")
}
