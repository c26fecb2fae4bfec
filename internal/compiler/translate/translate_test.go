package translate_test

import (
	"fmt"
	"go/token"
	"go/types"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/dynlib"
	"github.com/parand-go/parand/internal/compiler/translate"
	"github.com/parand-go/parand/internal/compiler/translate/internal/subject"
	"github.com/parand-go/parand/internal/testing/hostcc"
)

const (
	module       = "github.com/parand-go/parand"
	subjectPath  = module + "/internal/compiler/translate/internal/subject"
	refusedPath  = module + "/internal/compiler/translate/testdata/refused"
	acceptedPath = module + "/internal/compiler/translate/testdata/accepted"
)

var load = sync.OnceValues(func() (*translate.Program, error) {
	return translate.Load(".", nil, subjectPath, refusedPath, acceptedPath, module+"/kernel", module+"/qmc", module+"/pmath")
})

func program(t *testing.T) *translate.Program {
	t.Helper()
	p, err := load()
	check(t, err)
	return p
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func inputs() []uint64 {
	values := []uint64{0, 1, 2, 7, 8, 31, 32, 63, 64, 65, 256, 0x7ff8000000000001}
	for _, width := range []int{8, 16, 32, 64} {
		values = append(values, 1<<(width-1), 1<<(width-1)-1, ^uint64(0)>>(64-width))
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		values = append(values, r.Uint64())
	}
	return values
}

// The C is built to trap on undefined behaviour, which could otherwise pass by luck.
func TestCEqualsGo(t *testing.T) {
	hostcc.Require(t)
	unit, entries := program(t).NewUnit(), ""
	for name := range subject.Functions {
		f, err := unit.Add(scope(t, subjectPath).Lookup(name).(*types.Func))
		check(t, err)
		entries += fmt.Sprintf("void run%s(pr_u64 a, pr_u64 b, pr_u64 *out) { pr_context c = {0}; *out = %s(%sa, b); }\n",
			name, f.Name, map[bool]string{true: "&c, "}[f.Context])
	}
	path, err := hostcc.Library(t.TempDir(), translate.Prelude+unit.C()+entries,
		"-O2", "-std=c99", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error")
	check(t, err)
	library, err := dynlib.Open(path)
	check(t, err)

	for name, inGo := range subject.Functions {
		var inC dynlib.Func
		check(t, library.Bind(map[string]*dynlib.Func{"run" + name: &inC}))
		values := inputs()
		for _, a := range values {
			for _, b := range values {
				var got uint64
				if inC.Call(uintptr(a), uintptr(b), uintptr(unsafe.Pointer(&got))); got != inGo(a, b) {
					t.Fatalf("%s(%#x, %#x) = %#x in C and %#x in Go", name, a, b, got, inGo(a, b))
				}
			}
		}
	}
}

func scope(t *testing.T, path string) *types.Scope { return program(t).Packages[path].Types.Scope() }

// translateEach returns the result for each exported function of a package.
func translateEach(t *testing.T, path string) map[string]error {
	results := map[string]error{}
	for _, name := range scope(t, path).Names() {
		if token.IsExported(name) {
			_, results[name] = program(t).NewUnit().Add(scope(t, path).Lookup(name).(*types.Func))
		}
	}
	return results
}

func TestHarmlessCodeIsAccepted(t *testing.T) {
	for name, err := range translateEach(t, acceptedPath) {
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRefusalsNameTheLine(t *testing.T) {
	source, err := os.ReadFile("testdata/refused/refused.go")
	check(t, err)
	lines := strings.Split(string(source), "\n")
	position := regexp.MustCompile(`refused\.go:(\d+):\d+: (.*)`)
	for name, err := range translateEach(t, refusedPath) {
		matches := position.FindAllStringSubmatch(fmt.Sprint(err), -1)
		if matches == nil {
			t.Errorf("%s: error %v, want one with a position", name, err)
		}
		for _, match := range matches { // so one fault brings no false ones with it
			line, _ := strconv.Atoi(match[1])
			if _, want, marked := strings.Cut(lines[line-1], "// "); !marked || !strings.Contains(match[2], want) {
				t.Errorf("%s: error %s, on the line %q", name, match[0], lines[line-1])
			}
		}
	}
}

func TestOnePassFindsEveryRefusal(t *testing.T) {
	_, err := program(t).NewUnit().Add(scope(t, refusedPath).Lookup("ManyFaults").(*types.Func))
	source, _ := os.ReadFile("testdata/refused/refused.go")
	before, faults, _ := strings.Cut(string(source), "func ManyFaults")
	for i, line := range strings.Split(faults, "\n") {
		if at := fmt.Sprintf("refused.go:%d:", strings.Count(before, "\n")+i+1); strings.Contains(line, "// ") != strings.Contains(fmt.Sprint(err), at) {
			t.Errorf("the line %q, in %v", line, err)
		}
	}
}

func TestLibraryHasNothingToFuse(t *testing.T) {
	for _, path := range []string{"", "/dist", "/pmath", "/internal/numeric/approx", "/internal/numeric/inversion", "/internal/sequence/prng", "/kernel", "/qmc"} {
		check(t, program(t).CheckFusion(module+path))
	}
	if program(t).CheckFusion(refusedPath) == nil {
		t.Error("the check finds nothing in package refused")
	}
}

// A program that uses only the CPU must stay static, and gpu must add only its loader.
func TestLibraryImports(t *testing.T) {
	for packages, allowed := range map[string]string{
		". ./dist ./pmath ./engine ./kernel ./qmc": `golang.org/x/sys/`,
		"./gpu": `golang.org/x/sys/|github.com/ebitengine/purego`,
	} {
		command := exec.Command("go", append([]string{"list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}"}, strings.Fields(packages)...)...)
		command.Dir = "../../.."
		output, err := command.Output()
		check(t, err)
		for path := range strings.FieldsSeq(string(output)) {
			if !regexp.MustCompile("^(" + module + "|" + allowed + ")").MatchString(path) {
				t.Errorf("%s imports %s", packages, path)
			}
		}
	}
}

func TestOnlyAddsTo(t *testing.T) {
	const path = module + "/internal/compiler/translate/testdata/addends"
	p, err := translate.Load(".", nil, path)
	check(t, err)
	functions := p.Packages[path].Types.Scope()
	for _, name := range functions.Names() {
		if f := functions.Lookup(name).(*types.Func); f.Exported() {
			if got, want := p.OnlyAddsTo(f, 0), strings.HasPrefix(name, "Adds"); got != want {
				t.Errorf("%s: got %v, want %v", name, got, want)
			}
		}
	}
}
