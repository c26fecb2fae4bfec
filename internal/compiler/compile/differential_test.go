package compile_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/internal/testing/randprog"
)

var (
	seed     = flag.Uint64("seed", 1, "of the random programs")
	programs = flag.Int("programs", extent.Pick(8, 60), "how many random programs to try")
	forGPU   = flag.String("for-gpu", "", "build the one test that -run picks for a GPU, as the program at this absolute path")
)

const own = `
const words = 16

func own(t *kernel.Thread, all []uint64) []uint64 { return all[words*t.Index:][:words] }
`

// The C is built to trap on undefined behaviour, which could otherwise pass by luck.
func TestRandomProgramsAgree(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	m.write("programs_kernel.go", randprog.Source(*seed, *programs))
	m.write("main.go", readFile(t, "testdata/differential.go"))
	kernels, list := "", ""
	for i := range *programs {
		kernels += fmt.Sprintf("\n//parand:kernel\nfunc K%d(t *kernel.Thread, in, out []uint64) { P%[1]d(own(t, in), own(t, out)) }\n", i)
		list += fmt.Sprintf("{K%d, LaunchK%[1]d},", i)
	}
	m.write("kernels.go", "package main\nimport \"github.com/parand-go/parand/kernel\"\n"+own+kernels)
	m.write("pairs.go", fmt.Sprintf("package main\nvar pairs = []pair{%s}\n", list))

	job := m.job(".")
	if *forGPU != "" {
		job.PTX = requireNVRTC(t).Compile
	}
	check(t, job.Run())
	if *forGPU != "" {
		m.goCommand("build", "-ldflags=-s -w", "-o", *forGPU, ".")
		return
	}
	m.installDriver("-O2", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error")
	compare := func(t *testing.T, device string) {
		m := m.in(t)
		output := m.goCommand("run", ".", device)
		if t.Log(output); !strings.HasPrefix(output, fmt.Sprintf("%d programs agree", *programs)) {
			t.Fail()
		}
	}
	compare(t, "cuda")
	t.Run("opencl", func(t *testing.T) {
		extent.OnlyFull(t)
		gputest.OpenCL(t)
		compare(t, "opencl")
	})
}
