package probe

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/kernel"
)

func TestProbesPass(t *testing.T) {
	gputest.Each(t, func(t *testing.T, device *gpu.Device) {
		for _, p := range All {
			if err := p.Run(device); err != nil {
				t.Errorf("%s: %v", p.Name, err)
			}
		}
		wrong := All[0]
		wrong.kernel = func(t *kernel.Thread, out []uint64) {
			if nestedExtremes(t, out); t.Index == threads-1 {
				out[t.Index]++
			}
		}
		if wrong.Run(device) == nil {
			t.Error("a probe passes with one wrong result")
		}
	})
}

func kernels(t *testing.T) []usercode.Kernel {
	t.Helper()
	b, err := usercode.Decode(parandCode)
	if err != nil {
		t.Fatal(err)
	}
	return b.Kernels
}

func TestEveryKernelIsListed(t *testing.T) {
	if n := len(kernels(t)); n != len(All) {
		t.Errorf("%d kernels, and %d probes", n, len(All))
	}
}

// Without a card, the machine code shows whether the assembler has merged what it merges wrongly.
func TestFencesKeepInstructionsApart(t *testing.T) {
	tools := os.Getenv("PARAND_CUDA_TOOLS")
	if tools == "" && os.Getenv("CI") == "" {
		t.Skip("PARAND_CUDA_TOOLS names no folder with ptxas and nvdisasm")
	}
	assemble := func(ptx, architecture string) []byte {
		file := filepath.Join(t.TempDir(), "k.cubin")
		if output, err := exec.Command(filepath.Join(tools, "ptxas"), "-arch="+architecture, "-o", file, "--input-as-string", ptx).CombinedOutput(); err != nil {
			t.Fatalf("ptxas: %v\n%s", err, output)
		}
		code, err := exec.Command(filepath.Join(tools, "nvdisasm"), "-c", file).Output()
		if err != nil {
			t.Fatalf("nvdisasm: %v", err)
		}
		return code
	}
	merged := map[string]*regexp.Regexp{
		"nestedExtremes":  regexp.MustCompile(`VIMNMX3`),
		"shiftedNegation": regexp.MustCompile(`LEA\.HI\.SX32 R\d+, -R`),
	}
	for _, k := range kernels(t) {
		for _, architecture := range []string{"sm_90", "sm_100"} {
			if fault := merged[k.Name]; fault != nil {
				fenced, _ := k.Code().PTX()
				if bare, left := fault.Match(assemble(k.PTX, architecture)), fault.Match(assemble(fenced, architecture)); !bare || left {
					t.Errorf("%s for %s has %s: %t without fences, %t with them", k.Name, architecture, fault, bare, left)
				}
			}
		}
	}
}
