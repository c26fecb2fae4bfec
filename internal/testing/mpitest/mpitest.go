// Package mpitest runs a test's own program under Open MPI, on this machine alone.
package mpitest

import (
	"os"
	"os/exec"
	"testing"
)

const variable = "PARAND_TEST_MAIN"

// IsWorker reports whether TestMain should call main in place of the tests.
func IsWorker() bool { return os.Getenv(variable) != "" }

// Run starts three workers in dir. Without mpirun it skips the test, except in CI.
func Run(t *testing.T, dir string, arguments ...string) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := exec.LookPath("mpirun"); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs mpirun")
	}
	command := exec.CommandContext(t.Context(), "mpirun", append([]string{"-n", "3", "--oversubscribe", "--allow-run-as-root", self}, arguments...)...)
	// It would otherwise want ssh, and listen on every interface.
	command.Dir, command.Env = dir, append(os.Environ(), variable+"=1", "OMPI_MCA_plm=isolated", "OMPI_MCA_oob_tcp_if_include=lo")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("mpirun: %v\n%s", err, output)
	}
}
