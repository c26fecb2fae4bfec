// Package python times a peer that has only a Python interface, in a process beside the benchmark.
package python

import (
	"bufio"
	"errors"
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
	in      io.WriteCloser
	out     *bufio.Reader
	command *exec.Cmd
}

// It ends when its input does.
const loop = `
import functools, sys
print(version, flush=True)
function = functools.cache(lambda text: eval("lambda: " + text))
for line in sys.stdin:
    try:
        print(seconds(function(line)), flush=True)
    except Exception as error:
        print(repr(error), flush=True)
`

// Start returns nil with the reason if the set-up fails.
func Start(interpreter, setUp string) (*Process, error) {
	command := exec.Command(interpreter, "-c", setUp+loop)
	command.Stderr = new(strings.Builder)
	command.Env = append(command.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "MKL_NUM_THREADS=1")
	p := &Process{in: report.Must(command.StdinPipe()), out: bufio.NewReader(report.Must(command.StdoutPipe())), command: command}
	if err := command.Start(); err != nil {
		return nil, err
	}
	var err error
	if p.Version, err = p.answer(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Process) answer() (string, error) {
	line, err := p.out.ReadString('\n')
	if err != nil {
		err = p.command.Wait()
		lines := strings.Split(strings.TrimSpace(fmt.Sprint(p.command.Stderr)), "\n")
		return "", fmt.Errorf("%w: %s", err, lines[len(lines)-1])
	}
	return strings.TrimSpace(line), nil
}

// Time returns what the process measures for one evaluation of an expression.
func (p *Process) Time(expression string) (time.Duration, error) {
	if _, err := fmt.Fprintln(p.in, expression); err != nil {
		return 0, err
	}
	answer, err := p.answer()
	if err != nil {
		return 0, err
	}
	seconds, err := strconv.ParseFloat(answer, 64)
	if err != nil {
		return 0, errors.New(answer)
	}
	return time.Duration(seconds * float64(time.Second)), nil
}

// Stop ends the process, which frees its memory.
func (p *Process) Stop() {
	report.Check(p.in.Close())
	report.Check(p.command.Wait())
}
