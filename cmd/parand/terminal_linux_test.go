package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestProgressShowsOnlyOnATerminal(t *testing.T) {
	const script = `exec "$0" gen normal --seed 1 -n 1e13 --threads 1 --format raw -o /dev/null`
	screen := must(os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0))
	check(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	terminal := must(os.OpenFile(fmt.Sprint("/dev/pts/", must(unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN))), os.O_RDWR|syscall.O_NOCTTY, 0))

	logged, log := process(t, "", script)
	watched, _ := process(t, "", script)
	watched.Stderr = terminal
	check(t, logged.Start())
	check(t, watched.Start())
	check(t, terminal.Close())
	defer time.AfterFunc(time.Minute, func() { _ = watched.Process.Kill() }).Stop()
	lines := bufio.NewReader(screen)
	var shown string
	for range 4 {
		shown += must(lines.ReadString('\r'))
	}
	check(t, watched.Process.Kill())
	check(t, logged.Process.Kill())
	_, _ = watched.Wait(), logged.Wait() // both say that they were killed
	if !strings.Contains(shown, "% of 1e+13, ") || !strings.Contains(shown, " left") || log.Len() > 0 {
		t.Errorf("the terminal shows %q, and the log %q", shown, log)
	}
	check(t, screen.Close())
}
