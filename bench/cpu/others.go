package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/dist"
)

const repeats = 4096

// Results go here, so that the compiler cannot drop the work.
var sink uint64

// An otherRow is a task to time, and a peer's way to do it if there is one.
type otherRow struct {
	name       string
	units      int
	ours, peer func()
	peerName   string
}

func drawFrom(source rand.Source) func() {
	return func() {
		var sum uint64
		for range repeats {
			sum += source.Uint64()
		}
		sink = sum
	}
}

func repeat(f func()) func() {
	return func() {
		for range repeats {
			f()
		}
	}
}

func otherRows() []otherRow {
	const threadCall = "i64 zipf n=1e6 s=0.99"
	threads := runtime.GOMAXPROCS(0)
	buildPoisson := func(lambda float64) otherRow {
		return otherRow{
			name: fmt.Sprintf("build a Poisson, lambda=%g", lambda), units: 1,
			ours: func() { report.Must(dist.NewPoisson[int64](lambda)) },
		}
	}
	onThreads := func(log int) otherRow {
		return otherRow{
			name: fmt.Sprintf("2^%d zipfs on %d threads", log, threads), units: 1 << log, ours: ourFill(threadCall, 1<<log, philoxOn(threads)),
			peerName: "1 thread", peer: ourFill(threadCall, 1<<log, philoxOn(1)),
		}
	}
	return []otherRow{
		onThreads(23), onThreads(26),
		{
			name: "one draw from a rand.Source", units: repeats, ours: drawFrom(parand.New(1).Source()),
			peerName: "ChaCha8", peer: drawFrom(rand.NewChaCha8([32]byte{})),
		},
		{name: "build a Generator", units: repeats, ours: repeat(func() { sink += parand.New(sink, parand.WithStream(1)).Stream() })},
		{
			name: "build a Zipf, n=9e18", units: repeats,
			ours: repeat(func() { report.Must(dist.NewZipf[int64](9e18, 0.99, 0)) }),
		},
		buildPoisson(1 << 19), // the largest table
		buildPoisson(1e18),
	}
}

func planTasks(s *schedule, section string, rows []otherRow) (printResults func()) {
	table := report.Table{{"Task", "parand", "Against", "Its time", "Ratio"}}
	var addRows []func()
	for _, row := range rows {
		if !s.filter.MatchString(section + " " + row.name) {
			continue
		}
		ours := s.add(row.units, row.ours)
		if row.peer == nil {
			addRows = append(addRows, func() {
				table.Add(row.name, report.Number(ours.nanoseconds()), "", "", "")
			})
			continue
		}
		peer := s.add(row.units, row.peer)
		addRows = append(addRows, func() {
			ours, peer := ours.nanoseconds(), peer.nanoseconds()
			table.Add(row.name, report.Number(ours), row.peerName, report.Number(peer), report.Number(peer/ours))
		})
	}
	return printer(&table, addRows, "Nanoseconds each.")
}
