//go:build cgo && linux

package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/testing/gputest"
)

func TestValuesAreThoseOfGo(t *testing.T) {
	program, names := compile(t, "cc", "values.c", flags(t)...), strings.Fields("u8 u16 u32 u64 i8 i16 i32 i64 f16 bf16 f32 f64")
	var input, want strings.Builder
	engines := sequences.Engines()
	for i, in := range slices.Concat(must(conformance.Instances()), must(conformance.Vectors())) {
		s, n := sequences.Settings{Engine: engines[i%len(engines)], Seed: 42, Stream: 7, Dims: 1}, 101*in.Dims()
		if !s.IsPseudo() && !in.TakesSobol() {
			s.Engine = engines[0]
		}
		values := in.Type().Make(n)
		if s.IsPseudo() {
			g := must(s.Generator())
			g.Seek(12)
			must(0, in.Fill(g, values))
		} else {
			s.Dims = in.Dims()
			points := must(s.Sobol())
			points.Seek(12)
			must(0, in.FillSobol(points, values, false))
		}
		fmt.Fprintln(&input, s.Engine, s.Dims, 1+slices.Index(names, in.Type().Name()), in.Type().Size, n, in.Call)
		want.Write(values.LittleEndian())
	}
	if got := (command{input: input.String()}).run(t, program); got != want.String() {
		t.Errorf("the %d bytes differ from Go's %d", len(got), want.Len())
	}
}

func TestTheManualsProgram(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```c\n(.*?)```.*?```text\n(.*?)```").FindStringSubmatch(string(must(os.ReadFile("../docs/c.md"))))
	program := filepath.Join(t.TempDir(), "hello")
	command{input: blocks[1]}.run(t, "cc", append([]string{"-Wall", "-o", program, "-x", "c", "-"}, flags(t)...)...)
	if got := (command{}).run(t, program); got != blocks[2] {
		t.Errorf("got %q, but the page shows %q", got, blocks[2])
	}
}

func TestTheLibrariesAreGoodGuests(t *testing.T) {
	program := compile(t, "cc", "guest.c", "-I", installed(t, "include"), "-ldl", "-lm", "-pthread")
	doomed := filepath.Join(t.TempDir(), "libparand.so")
	must(0, os.WriteFile(doomed, must(os.ReadFile(installed(t, "lib/libparand.so"))), 0o755))
	both := installed(t, "lib/parand/libcurand.so.10")
	for check, library := range map[string]string{"errors": both, "threads": both, "forks": both, "early-fork": doomed, "signals": both, "leaks": both} {
		t.Run(check, func(t *testing.T) {
			if output := (command{}).run(t, program, check, library); output != "" {
				t.Errorf("it printed %q", output)
			}
		})
	}
	t.Run("floating-point mode", func(t *testing.T) {
		if got, want := (command{}).run(t, program, "strange-mode", both), (command{}).run(t, program, "usual-mode", both); got != want {
			t.Errorf("the hash is %q, and %q in the usual mode", got, want)
		}
	})
}

func checkOnDevice(t *testing.T, moreLibraries, driver string) {
	t.Helper()
	program := compile(t, "cc", "device.c", "-I", installed(t, "include"), installed(t, "lib/libparand.so"), installed(t, "lib/parand/libcurand.so.10"), driver, "-ldl", "-lm", "-pthread")
	command{libraries: installed(t, "lib") + ":" + installed(t, "lib/parand") + moreLibraries}.run(t, program)
}

func TestOnACard(t *testing.T) {
	gputest.Card(t)
	checkOnDevice(t, "", "-l:libcuda.so.1")
}

var driverDir = flag.String("driver", "", "leave the stand-in for the CUDA driver in this folder, for the Python tests")

func TestOnAStandIn(t *testing.T) {
	installed(t, "")
	shared, sources, err := fillcode.Sources(os.DirFS("../internal/backend/fillcode"), fillcode.Fills, fillcode.Engines, fillcode.Converters)
	unit, needed := gputest.Unit{C: must(shared, err)}, regexp.MustCompile(`[nN]ormal32|boxMuller32|narrowInverse|normalFamily|mrg31k3p|task|select`)
	for _, kernel := range sources {
		if needed.MatchString(kernel.Name()) {
			unit.Add(kernel.Text, kernel.Name(), kernel.Parameters)
		}
	}
	dir := cmp.Or(*driverDir, t.TempDir())
	checkOnDevice(t, ":"+dir, must(gputest.Driver(dir, []gputest.Unit{unit})))
}
