package randprog_test

import (
	"context"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parand-go/parand/internal/testing/randprog"
)

func TestSeedDecidesTheText(t *testing.T) {
	text := randprog.Source(1, 8)
	if randprog.Source(1, 8) != text {
		t.Error("one seed gives two texts")
	}
	if randprog.Source(2, 8) == text {
		t.Error("two seeds give one text")
	}
	if !strings.HasPrefix(text, randprog.Source(1, 3)) {
		t.Error("a program depends on how many follow it")
	}
}

func TestProgramsAreFormattedAndTypeCheck(t *testing.T) {
	files := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(files, "source", nil)}
	for seed := range uint64(12) {
		text := randprog.Source(seed, 12)
		if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
			t.Errorf("seed %d is not gofmt-clean (error: %v)", seed, err)
		}
		file, err := parser.ParseFile(files, fmt.Sprintf("seed%d.go", seed), text, 0)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := config.Check("main", files, []*ast.File{file}, nil); err != nil {
			t.Error(err)
		}
	}
}

func TestProgramsRun(t *testing.T) {
	const programs, calls = 24, 1000
	reports := strings.Split(strings.TrimSpace(run(t, 1, programs, calls)), "\n")
	if len(reports) != programs {
		t.Fatalf("got %d reports, want %d", len(reports), programs)
	}
	for i, report := range reports {
		var panics, outputs, impure int
		if _, err := fmt.Sscan(report, &panics, &outputs, &impure); err != nil {
			t.Fatal(err)
		}
		if (panics > 0) != randprog.MayPanic(i) || panics > calls/3 {
			t.Errorf("P%d panics in %d of %d calls; MayPanic is %t", i, panics, calls, randprog.MayPanic(i))
		}
		if outputs < calls/2 {
			t.Errorf("P%d has only %d outputs in %d calls", i, outputs, calls)
		}
		if impure > 0 {
			t.Errorf("P%d writes its input or depends on something else in %d calls", i, impure)
		}
	}
}

// run builds programs with the driver in testdata and returns what it prints.
func run(t *testing.T, seed uint64, programs, calls int) string {
	t.Helper()
	driver, err := os.ReadFile("testdata/driver.go")
	if err != nil {
		t.Fatal(err)
	}
	source := randprog.Source(seed, programs) + "\nvar programs = []func(in, out []uint64){"
	for i := range programs {
		source += fmt.Sprintf("P%d, ", i)
	}
	source += fmt.Sprintf("}\n\nconst words, calls = %d, %d\n", randprog.Words, calls)

	dir := t.TempDir()
	for name, text := range map[string]string{"driver.go": string(driver), "programs.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	execute := func(name string, arguments ...string) string {
		command := exec.CommandContext(ctx, name, arguments...)
		command.Dir = dir
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", name, err, output)
		}
		return string(output)
	}
	binary := filepath.Join(dir, "programs.exe")
	execute("go", "build", "-o", binary, "driver.go", "programs.go")
	return execute(binary)
}
