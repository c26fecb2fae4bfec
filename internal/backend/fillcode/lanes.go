package fillcode

import "strings"

// A LaneJob is one call in one of cuRAND's layouts, which package lanelayout describes.
// Values count from the start of the cell of FirstLane, and those from Skip up to End
// go to Out.
type LaneJob struct {
	Out, Skip, End     uint64
	FirstLane, Lanes   uint64
	Seed               uint64
	States, NextStates uint64
	Row                uint64 // of MT19937, in its epoch
}

// LanesID names the kernel of an engine and a Converter.
func LanesID(engine, sampler string, size int) ID {
	id := ID{Skeleton: "lanes", Engine: engine, Sampler: sampler, Size: size}
	if engine == "mtgp32" || engine == "mt19937" {
		id.Skeleton, id.Engine = engine, ""
	}
	return id
}

// Plan returns the launch for cells of so many values, and whether it writes NextStates
// rather than States.
func (j LaneJob) Plan(id ID, values uint64) (l Launch, swaps bool) {
	l.ID = id
	whole, columns := j.End/values, min(ceilDiv(j.End, values), j.Lanes)
	allRows := ceilDiv(whole, j.Lanes)
	var run uint64
	switch id.Skeleton {
	case "mtgp32":
		l.Blocks = columns
	case "mt19937":
		l.Blocks, run = 8*j.Lanes/l.Threads(), j.Row
	default:
		run = rowsPerThread(id, allRows, j.Lanes)
		threads := columns * ceilDiv(values*uint64(id.Size), 16) // in a row
		l.Blocks, swaps = ceilDiv(threads, l.Threads())*(allRows/run+1), allRows >= run
	}
	if !swaps {
		j.NextStates = j.States
	}
	l.Job = Job{j.Out, j.Skip, j.End, run, j.Seed, j.States, j.NextStates, [...]uint64{j.FirstLane, j.Lanes, columns, whole / j.Lanes, whole % j.Lanes}}
	return l, swaps
}

// rowsPerThread cuts lanes into enough pieces to fill a large GPU. A recurrent engine
// jumps to each, by a multiple of 128, and XORWOW's jump is slow.
func rowsPerThread(id ID, rows, lanes uint64) uint64 {
	switch id.Engine {
	case "xorwow":
		return 128 * max(2, ceilDiv(rows*lanes>>18, 128))
	case "mrg32k3a":
		return 128 * max(1, ceilDiv(rows*lanes>>20, 128))
	}
	// Short pieces write memory more nearly in order, and long ones save set-up.
	if strings.HasPrefix(id.Sampler, "boxMuller") {
		return max(8, rows*lanes>>21)
	}
	return max(4, rows*lanes>>30)
}

// Untempered is Words for a twister, without its tempering.
func (e Engine) Untempered(address, blocks, blockWords uint64) Launch {
	l := e.Words(address, blocks*blockWords, blocks, blockWords)
	l.Job.origin = 1
	return l
}

// A Converter is a sampler for some of cuRAND's engines.
type Converter struct {
	Fill
	Engines []string // "sobol" stands for those of either width
	// Pair is the type in C of two values, if it makes two. If it takes 64 bits
	// but gets one word *(w), that is their high half and Widen their low half.
	Pair, Widen string
	Unscaled    bool
}
