//go:build !race

// The race detector multiplies the memory.

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"testing"
)

func TestMemoryIsConstant(t *testing.T) {
	for format, size := range map[string]int64{"raw": 1 << 30, "text": 200 << 20} {
		command, stderr := process(t, "", `exec "$0" gen normal --seed 1 -n inf --format `+format)
		stdout := must(command.StdoutPipe())
		check(t, command.Start())
		must(io.CopyN(io.Discard, stdout, size))

		// The peak in a process's rusage would include that of its parent.
		_, peak, _ := bytes.Cut(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))), []byte("VmHWM:"))
		var kibibytes int
		if must(fmt.Sscan(string(peak), &kibibytes)); kibibytes > 128<<10 {
			t.Errorf("%s took %d KiB, want at most 128 MiB", format, kibibytes)
		}
		check(t, stdout.Close())
		wait(t, command, stderr, 0, "")
	}
}
