// Package python times a peer that has only a Python interface, in a process beside the benchmark.
package python

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/parand-go/parand/bench/internal/report"
)

// A Process runs code that has defined version, and seconds(f), which times one call of f.
type Process struct {
	Version string
	in      io.Writer
	out     *bufio.Reader
}

// It ends when its input does.
const loop = `
import functools, sys
print(version, flush=True)
function = functools.cache(lambda text: eval("lambda: " + text))
for line in sys.stdin:
    print(seconds(function(line)), flush=True)
`

// Start returns nil with the reason if the set-up fails.
func Start(interpreter, setUp string) (*Process, error) {
	command, complaints := exec.Command(interpreter, "-c", setUp+loop), new(strings.Builder)
	command.Stderr = complaints
	command.Env = append(command.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "MKL_NUM_THREADS=1")
	p := &Process{in: report.Must(command.StdinPipe()), out: bufio.NewReader(report.Must(command.StdoutPipe()))}
	if err := command.Start(); err != nil {
		return nil, err
	}
	version, err := p.out.ReadString('\n')
	if err != nil {
		err = command.Wait()
		lines := strings.Split(strings.TrimSpace(complaints.String()), "\n")
		return nil, fmt.Errorf("%w: %s", err, lines[len(lines)-1])
	}
	p.Version = strings.TrimSpace(version)
	return p, nil
}

// Time returns what the process measures for one evaluation of an expression.
func (p *Process) Time(expression string) time.Duration {
	report.Must(fmt.Fprintln(p.in, expression))
	seconds := report.Must(strconv.ParseFloat(strings.TrimSpace(report.Must(p.out.ReadString('\n'))), 64))
	return time.Duration(seconds * float64(time.Second))
}
