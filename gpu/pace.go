package gpu

import "time"

// The shape of the grids, which never changes a result.
var (
	blockThreads uint64 = 256
	gridThreads  uint64 = 1 << 31
)

// roundsFor returns how many threads of a kernel each of the device's runs in turn. A kernel that combines
// additions gains by several, as long as there are still enough blocks to keep every multiprocessor busy.
func roundsFor(takesRounds bool, threads, processors uint64) uint64 {
	const mostRounds, blocksPerProcessor = 32, 64
	if !takesRounds {
		return 1
	}
	return min(max(threads/(blockThreads*blocksPerProcessor*processors), 1), mostRounds)
}

// A pace is the size of the next grid of a user's kernel. Nobody knows how long a thread takes,
// so under a watchdog the first grid is small, and each later one is sized by the time of the last.
type pace struct{ threads, least uint64 }

const (
	gridTime  = 100 * time.Millisecond
	maxGrowth = 8
)

// newPace takes the device's LongestLaunch.
func newPace(longestLaunch uint64) pace {
	if longestLaunch == 0 {
		return pace{gridThreads, gridThreads}
	}
	const valuesPerThread = 256 // which leaves 1,024 threads for each multiprocessor
	least := min(max(longestLaunch/valuesPerThread, 1), gridThreads)
	return pace{least, least}
}

func (p *pace) adjust(took time.Duration) {
	next := p.threads * uint64(gridTime) / uint64(max(took, gridTime/maxGrowth))
	p.threads = min(max(next, p.least), gridThreads)
}
