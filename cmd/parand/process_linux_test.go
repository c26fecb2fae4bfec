package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/parand-go/parand/internal/testing/mpitest"
)

// TestMain runs the program in place of the tests for the processes they start.
func TestMain(m *testing.M) {
	if mpitest.IsWorker() {
		main()
	}
	os.Exit(m.Run())
}

// process returns a shell command in which "$0" is the program.
func process(t *testing.T, dir, script string) (*exec.Cmd, *strings.Builder) {
	t.Helper()
	command, stderr := exec.CommandContext(t.Context(), "sh", "-c", script, must(os.Executable())), new(strings.Builder)
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), "PARAND_TEST_MAIN=1"), stderr
	return command, stderr
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wait(t *testing.T, command *exec.Cmd, stderr *strings.Builder, status int, message string) {
	t.Helper()
	err := command.Wait()
	if command.ProcessState.ExitCode() != status || !strings.Contains(stderr.String(), message) || message == "" && stderr.Len() > 0 {
		t.Errorf("%v: %v, stderr %q; want status %d and %q", command.Args[2], err, stderr, status, message)
	}
}

func TestClosedPipe(t *testing.T) {
	for _, tt := range []struct {
		count, message string
		status         int
	}{{"inf", "", 0}, {"1e15", "broken pipe", 1}} {
		command, stderr := process(t, "", `exec "$0" gen bits --seed 1 -n `+tt.count)
		stdout := must(command.StdoutPipe())
		check(t, command.Start())
		must(io.CopyN(io.Discard, stdout, 1e7))
		check(t, stdout.Close())
		wait(t, command, stderr, tt.status, tt.message)
	}
}

func dirWithOldFile(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "old.txt"), []byte("old"), 0o640))
	return dir
}

func checkOnlyOldFile(t *testing.T, dir string) {
	t.Helper()
	if files := must(os.ReadDir(dir)); len(files) != 1 || string(must(os.ReadFile(filepath.Join(dir, "old.txt")))) != "old" {
		t.Errorf("the folder has %v, want only the old file, whole", files)
	}
}

// signalWhileWriting sends a signal once the temporary file is there.
func signalWhileWriting(t *testing.T, command *exec.Cmd, dir string, signal os.Signal) {
	t.Helper()
	check(t, command.Start())
	for deadline := time.Now().Add(time.Minute); len(must(os.ReadDir(dir))) < 2 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	check(t, command.Process.Signal(signal))
}

func TestInterruptKeepsTheOldFile(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGQUIT} {
		for _, flags := range []string{"", "--engine mt19937 --order curand --type f32"} { // which first seeds its lanes, for seconds
			dir := dirWithOldFile(t)
			command, stderr := process(t, dir, `exec "$0" gen normal --seed 1 -n 1e9 -o old.txt `+flags)
			signalWhileWriting(t, command, dir, signal)
			wait(t, command, stderr, 1, "signal")
			checkOnlyOldFile(t, dir)
		}
	}
}

func TestAnIgnoredHangupStaysIgnored(t *testing.T) {
	dir := dirWithOldFile(t)
	command, stderr := process(t, dir, `trap "" HUP; exec "$0" gen normal --seed 1 -n 3e6 -o old.txt`)
	signalWhileWriting(t, command, dir, syscall.SIGHUP)
	wait(t, command, stderr, 0, "")
	if lines := strings.Count(string(must(os.ReadFile(filepath.Join(dir, "old.txt")))), "\n"); lines != 3e6 {
		t.Errorf("the file has %d lines", lines)
	}
}

func TestWorkThatIgnoresASignalIsLeftBehind(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := untilStuck(ctx, func() error {
		cancel()
		<-t.Context().Done()
		return nil
	})
	if !errors.As(err, new(stuckError)) {
		t.Errorf("error %v", err)
	}
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := dirWithOldFile(t)
	for script, message := range map[string]string{
		`ulimit -f 64; exec "$0" gen normal --seed 1 -n 1e6 -o old.txt`: "write old.txt: file too large",
		`exec "$0" gen normal --seed 1 -o /dev/full`:                    "no space left",
		`exec "$0" gen normal --seed 1 -o .`:                            "is a directory",
	} {
		command, stderr := process(t, dir, script)
		check(t, command.Start())
		wait(t, command, stderr, 1, message)
		checkOnlyOldFile(t, dir)
	}
}

func TestLinksPipesAndModesSurvive(t *testing.T) {
	dir := dirWithOldFile(t)
	command, stderr := process(t, dir, `set -e; umask 077; gen() { "$0" gen bits --seed 0 -n 1 -o $1; }
		mkdir -p a/b; ln -s a/b deep; ln -s deep/../../old.txt link; gen link; test -L link
		mkfifo pipe; gen pipe & cat pipe >> old.txt; wait; test -p pipe
		gen /dev/stdout >> old.txt; gen /dev/fd/3 3>> old.txt`)
	check(t, command.Start())
	wait(t, command, stderr, 0, "")
	path := filepath.Join(dir, "old.txt")
	if got, mode := string(must(os.ReadFile(path))), must(os.Stat(path)).Mode(); got != strings.Repeat("1713891541\n", 4) || mode != 0o640 {
		t.Errorf("the file has %q and mode %v", got, mode)
	}
}

func TestUnknownSIMDLevelIsAWrongCall(t *testing.T) {
	command, stderr := process(t, "", `PARAND_SIMD=sse exec "$0" gen bits`)
	check(t, command.Start())
	wait(t, command, stderr, 2, "PARAND_SIMD")
}
