package compile_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/backend/nvrtc"
	"github.com/parand-go/parand/internal/compiler/compile"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/internal/testing/hostcc"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A module is a user's, outside the repository.
type module struct {
	*testing.T
	dir, driverDir string
}

func newModule(t *testing.T) *module {
	t.Helper()
	root, err := filepath.Abs("../../..")
	check(t, err)
	m := &module{T: t, dir: t.TempDir()}
	ours := readFile(t, "../../../go.mod")
	m.write("go.mod", strings.Replace(ours, "module github.com/parand-go/parand", "module example.com/user", 1)+
		fmt.Sprintf("require github.com/parand-go/parand v0.0.0\nreplace github.com/parand-go/parand => %q\n", root))
	m.write("go.sum", readFile(t, "../../../go.sum"))
	return m
}

// in returns the module for a subtest to use.
func (m *module) in(t *testing.T) *module { return &module{t, m.dir, m.driverDir} }

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func (m *module) read(name string) string { return readFile(m.T, filepath.Join(m.dir, name)) }

func (m *module) write(name, text string) {
	path := filepath.Join(m.dir, name)
	check(m.T, os.MkdirAll(filepath.Dir(path), 0o777))
	check(m.T, os.WriteFile(path, []byte(text), 0o666))
}

func (m *module) edit(name, old, replacement string) {
	m.Helper()
	if !strings.Contains(m.read(name), old) {
		m.Fatalf("%s lacks %q", name, old)
	}
	m.write(name, strings.Replace(m.read(name), old, replacement, 1))
}

// job compiles without NVRTC, to all that the stand-in for the driver reads.
func (m *module) job(patterns ...string) compile.Job {
	return compile.Job{Dir: m.dir, Patterns: patterns, Tell: func(string) {}, PTX: gputest.EntryOnly}
}

func (m *module) fix(patterns ...string) {
	m.Helper()
	job := m.job(patterns...)
	job.Fix = true
	check(m.T, job.Run())
}

func requireNVRTC(t *testing.T) *nvrtc.Compiler {
	t.Helper()
	compiler, err := nvrtc.OpenForUsers()
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	check(t, err)
	return compiler
}

// installDriver lets the module's programs find the stand-in, with the main package's kernels.
func (m *module) installDriver(flags ...string) {
	m.Helper()
	units, err := gputest.UnitsIn(m.dir)
	check(m.T, err)
	m.installDriverWith(units, flags...)
}

func (m *module) installDriverWith(units []gputest.Unit, flags ...string) {
	m.Helper()
	hostcc.Require(m.T)
	m.driverDir = m.TempDir()
	_, err := gputest.Driver(m.driverDir, units, flags...)
	check(m.T, err)
}

func (m *module) tryGo(arguments ...string) (string, error) {
	command := exec.Command("go", arguments...)
	command.Dir, command.Env = m.dir, append(os.Environ(), "CGO_ENABLED=0", "LD_LIBRARY_PATH="+m.driverDir)
	output, err := command.CombinedOutput()
	return string(output), err
}

// goCommand returns the output of the go command, which must succeed.
func (m *module) goCommand(arguments ...string) string {
	m.Helper()
	output, err := m.tryGo(arguments...)
	if err != nil {
		m.Fatalf("go %s: %v\n%.6000s", strings.Join(arguments, " "), err, output)
	}
	return output
}
