package compile_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/testing/extent"
)

const userMain = `package main

import (
	"errors"
	"fmt"

	"example.com/user/shape"
	"github.com/parand-go/parand"
	"github.com/parand-go/parand/gpu"
	k "github.com/parand-go/parand/kernel"
)

func main() {
	device, err := gpu.Open("cuda")
	if err != nil {
		panic(err)
	}
	var out [1]int
	err = launchPick(device, parand.New(1), k.Threads(1), shape.Box{Side: 3}, 0, &out)
	fmt.Println(out, errors.Is(err, gpu.ErrStale), err)
	fmt.Println(launchPick(device, parand.New(1), k.Threads(1), shape.Box{Side: 2}, 0, &out))
	fmt.Println(launchOther(device, parand.New(1), k.Threads(1), new(float64)))
}
`

const userKernels = `package main

import (
	"math/bits"

	"example.com/user/shape"
	"github.com/parand-go/parand/dist"
	k "github.com/parand-go/parand/kernel"
)

const offset = 10

const (
	none = iota
	one
	scale = 2
)

type crate struct {
	lid
	packing[int]
}

type (
	lid            struct{}
	packing[T any] struct{ shape.Box }
)

//parand:kernel
func pick(g *k.Thread, device shape.Box, _ int, out *[1]int) {
	c := crate{packing: packing[int]{device}}
	out[0] = min(c.Size()+offset, 1000) * bits.Len(one)
	out[0] /= device.Side - 2
}

//parand:kernel
func other(t *k.Thread, x *float64) { *x = dist.DrawGamma(&t.Rand, 2.0, scale) }
`

const userShape = `package shape

var factors = [2]int{5, 7}

type Box struct{ Side int }

func (b Box) Size() int { return b.Side * factors[b.Side%2] }
`

func newUser(t *testing.T) *module {
	t.Helper()
	m := newModule(t)
	m.write("main.go", userMain)
	m.write("kernels.go", userKernels)
	m.write("shape/shape_kernel.go", userShape)
	m.write("shape/host.go", "package shape\nfunc init() { look(factors[:]) }\nfunc look(rows []int) { _ = rows[0] }\n")
	check(t, m.job(".").Run())
	return m
}

// with returns the result of f while a change is made.
func (m *module) with(name, old, replacement string, f func() string) string {
	m.Helper()
	defer m.write(name, m.read(name))
	m.edit(name, old, replacement)
	return f()
}

func (m *module) run() string { return m.goCommand("run", ".") }

func TestHarmlessEditsOutdateNothing(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	m := newUser(t)
	m.installDriver()
	code := m.read(usercode.CodeFile)

	m.edit("main.go", "func main", "func check(error) {}\nfunc (crate) init() {}\nfunc (*lid) sample() {}\nfunc max() {}\nfunc main") // as in the library
	m.edit("kernels.go", "const offset", "func unused() {}\n\n// A comment.\nconst offset")
	m.edit("kernels.go", "scale = 2", "scale = 2\nmore = iota")
	m.edit("kernels.go", "min(c.Size()+offset, 1000)", "min( // a comment\nc.Size() + offset, /* another */ 1000,\n)")
	m.write("shape/more_kernel.go", "package shape\nfunc Other() {}\nfunc local() int { factors := 1; return factors }\n")
	m.write("shape/shape_kernel.go", strings.ReplaceAll(userShape, "\n", "\r\n"))
	if got, want := m.run(), "[31] false <nil>\nkernel pick: thread 0: kernels.go:39: runtime error: integer divide by zero\n<nil>\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if check(t, m.job(".").Run()); m.read(usercode.CodeFile) != code {
		t.Error("compiling again changed the device code")
	}

	// An edit to one kernel leaves the other alone.
	got := m.with("kernels.go", "scale = 2", "scale = 3", m.run)
	if !strings.HasPrefix(got, "[31] false <nil>\n") || !strings.Contains(got, "kernel other: the device code is out of date: scale has changed (kernels.go:19);") {
		t.Error(got)
	}
}

func TestStaleCodeIsDetected(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	m := newUser(t)
	m.installDriver()
	m.write("bits/bits.go", "package bits\nfunc Len(uint) int { return 2 }\n")
	const shape = "example.com/user/shape"
	for _, change := range [][4]string{
		{"kernels.go", "1000)", "1001)", "pick has changed (kernels.go:30); run go generate"},
		{"kernels.go", "offset = 10", "offset = 100", "offset has changed"},
		{"kernels.go", "none = iota", "none = iota\nhalf", "one has changed"},
		{"kernels.go", `"math/bits"`, `"example.com/user/bits"`, `pick has lost its import "math/bits"`},
		{"kernels.go", "package main", "//go:build !precise\n\npackage main", "pick has left its device file"},
		{"shape/shape_kernel.go", "b.Side *", "b.Side +", shape + ".Box.Size has changed (shape_kernel.go:7)"},
		{"shape/shape_kernel.go", "Side int", "Side, Height int", shape + ".Box has changed"},
		{"shape/host.go", "_ = rows[0]", "rows[0] = 1", "has changed variable " + shape + ".factors"},
		{"shape/host.go", "func look", "var _ = func() int { factors[1]++; return 0 }()\nfunc look", "has changed variable"},
		{"shape/" + usercode.GoFile, "kernel.RegisterSource(", "func(string, any) {}(", "has lost its"},
		{"shape/" + usercode.GoFile, "kernel.RegisterTable(", "func(string, any) {}(", "does not list variable factors"},
		{usercode.GoFile, `NewProgram("`, `NewProgram("0`, "made for another parand_gen.go"},
		{usercode.CodeFile, "==== shared C", "", "damaged"},
	} {
		if got := m.with(change[0], change[1], change[2], m.run); !strings.HasPrefix(got, "[0] true") || !strings.Contains(got, change[3]) {
			t.Errorf("after the change %q: %s", change, got)
		}
	}
}

// No launch could see these, since they are in files that the program does not embed.
func TestHostCodeThatChangesAKernelStopsTheBuild(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	for _, c := range []struct{ name, declaration, refusal, result string }{
		{"builtin", "func min(a, b int) int { return b }", "min already declared", "[1000]"},
		{"method", "func (crate) Size() int { return 1 }", "x.Size", "[11]"},
		{"embedded", "func (*lid) Size() int { return 1 }", "x.Size", "[11]"},
		{"generic", "func (packing[T]) Size() int { return 1 }", "x.Size", "[11]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			m := newUser(t)
			m.write("host.go", "package main\n"+c.declaration+"\n")
			if output, err := m.tryGo("build"); err == nil || !strings.Contains(output, c.refusal) || !strings.Contains(output, usercode.GoFile) {
				t.Errorf("before compiling again: %v, %s", err, output)
			}
			m.fix(".")
			m.installDriver()
			if got := m.run(); !strings.HasPrefix(got, c.result+" false <nil>") {
				t.Errorf("after compiling again: %s", got)
			}
		})
	}
}

// rewriteBundle changes the device code's file as another version of the library would have made it.
func (m *module) rewriteBundle(change func(*usercode.Bundle)) {
	b, err := usercode.Decode(m.read(usercode.CodeFile))
	check(m.T, err)
	change(b)
	code, err := b.Encode()
	check(m.T, err)
	m.write(usercode.CodeFile, string(code))
	if changed, err := usercode.Decode(string(code)); err == nil {
		m.edit(usercode.GoFile, b.Stamp, changed.Stamp)
	}
}

func TestOtherVersionsOfTheLibrary(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	m := newUser(t)
	m.installDriver()
	launchers, code := m.read(usercode.GoFile), m.read(usercode.CodeFile)
	for want, change := range map[string]func(*usercode.Bundle){
		"[31] false <nil>":                        func(b *usercode.Bundle) { b.Revision++ },
		"corrected a wrong result":                func(b *usercode.Bundle) { b.Revision = usercode.LowestGoodRevision - 1 },
		"a newer parand made it":                  func(b *usercode.Bundle) { b.ABI++ },
		"layout of parameter device, a shape.Box": func(b *usercode.Bundle) { b.Kernels[0].Fields = nil },
	} {
		if m.rewriteBundle(change); !strings.Contains(m.run(), want) {
			t.Errorf("got %q, want %q", m.run(), want)
		}
		m.write(usercode.GoFile, launchers)
		m.write(usercode.CodeFile, code)
	}
}

var update = flag.Bool("update", false, "make the device code in testdata/abi anew")

// Users keep their device code when they upgrade. If this fails with ErrStale, so will theirs: say that in
// CHANGELOG.md and run it with -update. If the bits differ, first raise a number in bundle/revision.go.
func TestEarlierDeviceCodeStillRuns(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	check(t, os.CopyFS(m.dir, os.DirFS("testdata/abi")))
	if *update {
		check(t, m.job(".").Run())
		for _, name := range []string{usercode.GoFile, usercode.CodeFile} {
			check(t, os.WriteFile(filepath.Join("testdata/abi", name), []byte(m.read(name)), 0o666))
		}
	}
	m.installDriver()
	if got, want := m.run(), "true true\nkernel draw: thread 7: kernels.go:45: runtime error: index out of range [7] with length 7\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATableThatChangesIsDetected(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	m := newModule(t)
	m.write("kernels.go", `package main
import ("errors"; "time"; "github.com/parand-go/parand/kernel")
type row struct { name string; at time.Time; on bool; small int8; large uint64; single float32; next *int; rest []float64 }
var rates, gpu = []row{1: {name: "b", on: true, small: -3, large: 1 << 63, single: 0.1, rest: []float64{1, 2}}, {rest: []float64{}}}, "cuda"
var zeros [3][2]rune
type padded struct { x, _ int32 }
var one = padded{1, 2}
var errOff = errors.New("off")
//parand:kernel
func read(t *kernel.Thread, out *float64) {
	r := &rates[1]
	if !r.on || r.small > 0 || r.large == 0 || r.single == 0 || r.next != nil || zeros[t.Index][1] != 0 || one != (padded{1, 3}) { panic(errOff) }
	*out = r.rest[1]
}`)
	m.write("main.go", `package main
import ("fmt"; "github.com/parand-go/parand"; cards "github.com/parand-go/parand/gpu"; "github.com/parand-go/parand/kernel")
func show() {
	device, _ := cards.Open(gpu)
	var out float64
	fmt.Println(launchRead(device, parand.New(1), kernel.Threads(1), &out), out)
}
func main() {}`)
	m.write("main_test.go", `package main
import "testing"
func Test(*testing.T) { show(); rates[1].rest[1]++; show(); rates[1].rest[1]--; show(); errOff = nil; show() }`)
	check(t, m.job(".").Run())
	m.installDriver()
	got := m.goCommand("test", "-v")
	if strings.Count(got, "<nil> 2\n") != 2 || strings.Count(got, "pass it as an argument 0\n") != 2 || !strings.Contains(got, "variable rates") || !strings.Contains(got, "variable errOff") {
		t.Error(got)
	}
}
