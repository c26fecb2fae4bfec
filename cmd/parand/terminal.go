package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// columnsOf returns how wide a chart may be.
func columnsOf(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return min(width, 120)
		}
	}
	return 80
}

// progress keeps one line of a terminal up to date, once a run has lasted a second.
type progress struct {
	done atomic.Uint64
	stop func()
}

func (p *progress) add(n uint64) { p.done.Add(n) }

func startProgress(w io.Writer, total uint64, endless bool) *progress {
	p := &progress{stop: func() {}}
	if !isTerminal(w) {
		return p
	}
	var drawing sync.WaitGroup
	began, stopped := time.Now(), make(chan struct{})
	drawing.Go(func() {
		var line string
		for wait := time.Second; ; wait = time.Second / 4 {
			select {
			case <-stopped:
				if line != "" {
					_, _ = fmt.Fprintf(w, "\r%*s\r", len(line), "")
				}
				return
			case <-time.After(wait):
				line = fmt.Sprintf("%-*s", len(line), progressLine(p.done.Load(), total, endless, time.Since(began)))
				_, _ = fmt.Fprint(w, "\r", line) // the run matters more
			}
		}
	})
	p.stop = func() {
		close(stopped)
		drawing.Wait()
	}
	return p
}

func progressLine(done, total uint64, endless bool, elapsed time.Duration) string {
	rate := float64(done) / elapsed.Seconds()
	if endless || done == 0 {
		return fmt.Sprintf("%.3g done, %.3g a second", float64(done), rate)
	}
	left := "over a year"
	if seconds := float64(total-done) / rate; seconds < 365*24*3600 {
		left = (time.Duration(seconds+1) * time.Second).String()
	}
	return fmt.Sprintf("%.0f%% of %.3g, %.3g a second, %s left", 100*float64(done)/float64(total), float64(total), rate, left)
}
