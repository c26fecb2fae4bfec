package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/catalog"
)

const (
	lawValues = 1 << 26
	batches   = 4
	batchTime = 4 * time.Millisecond
)

// A row is one job for us and for the peers.
type row struct {
	name   string // starts with the type
	offers []string
	// ready returns a function that queues our work, and one that frees its memory.
	ready func(b *bench) (queue, free func() error)
}

func (r row) typeName() string { return strings.Fields(r.name)[0] }

// lawRows has every distribution in every type.
func lawRows() (rows []row) {
	for _, e := range catalog.Entries {
		for _, call := range report.Calls(e) {
			rows = append(rows, row{call, offersOf(e, call), func(b *bench) (queue, free func() error) {
				d, g := report.Build(call), parand.New(1)
				buffer := report.Must(d.Alloc(b.device, lawValues/d.Dims()*d.Dims()))
				return func() error { return d.FillBuffer(g, buffer) }, buffer.Close
			}})
		}
	}
	return rows
}

// An outcome has a row's times.
type outcome struct {
	name, peer          string
	first, ours, theirs time.Duration
}

func (o outcome) ratio() float64 { return float64(o.theirs) / float64(o.ours) }

// laws sets each row beside its fastest peer.
func (b *bench) laws(curand *peerLibrary) {
	rows := slices.DeleteFunc(append(lawRows(), jobRows...), func(r row) bool { return !b.filter.MatchString("laws " + r.name) })
	if len(rows) == 0 {
		return
	}
	startLibraries(rows)
	defer stopLibraries()
	table := report.Table{{"Fill", "parand", "Peer", "Its rate", "Ratio"}}
	var outcomes []outcome
	for _, r := range rows {
		o := b.measure(r, curand)
		outcomes = append(outcomes, o)
		if table.Add(r.name, report.Number(lawValues/float64(o.ours)), o.peer, "", ""); o.peer != "" {
			copy(table[len(table)-1][3:], []string{report.Number(lawValues / float64(o.theirs)), report.Number(o.ratio())})
		}
	}
	table.Print("10^9 values a second, of 2^26, beside the fastest peer.")
	fmt.Print(summary(outcomes))
}

func (b *bench) measure(r row, curand *peerLibrary) outcome {
	queue, free := r.ready(b)
	wait := func() error { return b.device.Wait(context.Background()) }
	report.Check(wait())
	o := outcome{name: r.name, first: timeOf(1, queue, wait), ours: inARow(queue, wait)}
	report.Check(free())
	beside := func(peer string, t time.Duration) {
		if o.peer == "" || t < o.theirs {
			o.peer, o.theirs = peer, t
		}
	}
	for _, l := range libraries {
		for _, t := range l.times(r) {
			beside(l.name, t)
		}
	}
	function := curandOffers[strings.Join(strings.Fields(r.name)[:2], " ")]
	for _, generator := range curand.generatorsFor(function) {
		lambda, _ := strconv.ParseFloat(report.WithArguments("{lambda}", r.name), 64) // only a Poisson has one
		beside("cuRAND", inARow(generator.fill(function, b.output, lawValues, lambda), b.current.Wait))
	}
	return o
}

// inARow returns the time for one of several calls in a row, by the host's clock. Not every peer has events.
func inARow(queue, wait func() error) time.Duration {
	timeOf(1, queue, wait)
	calls, best := int(batchTime/timeOf(1, queue, wait))+1, time.Duration(math.MaxInt64)
	for range batches {
		best = min(best, timeOf(calls, queue, wait))
	}
	return best
}

func timeOf(calls int, queue, wait func() error) time.Duration {
	start := time.Now()
	var err error
	for range calls {
		err = errors.Join(err, queue())
	}
	report.Check(errors.Join(err, wait()))
	return time.Since(start) / time.Duration(calls)
}

// summary counts the rows won, and names the worst.
func summary(outcomes []outcome) string {
	slowest := slices.MaxFunc(outcomes, func(a, b outcome) int { return cmp.Compare(a.first, b.first) })
	text := fmt.Sprintf("\nThe slowest first fill is %s, at %s.\n", slowest.name, short(slowest.first))
	compared := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return o.peer == "" })
	slices.SortStableFunc(compared, func(a, b outcome) int { return cmp.Compare(a.ratio(), b.ratio()) })
	won, worst := 0, []string{}
	for _, o := range compared {
		if o.ratio() >= 1 {
			won++
		}
		if len(worst) < 5 {
			worst = append(worst, fmt.Sprintf("%s (%s)", o.name, report.Number(o.ratio())))
		}
	}
	return text + fmt.Sprintf("parand wins %d of the %d rows that have a peer. The worst: %s.\n", won, len(compared), strings.Join(worst, ", "))
}
