package fillcode

import "fmt"

// The shared memory that a block must be able to have for the kernels of stage.h and of local.h.
const (
	StageBytes = 200 << 10
	LocalBytes = 47 << 10
)

// Stagers are the multiprocessors that can run staged kernels, which copy a table to shared memory.
type Stagers struct {
	Count uint64
	Local bool // they run local.h
}

// A Table gives the shape of the table that a sampler's first field points to.
type Table struct{ Rows, RowBytes int }

func (t Table) stagedRows() int { return min(t.Rows, StageBytes/(8*t.RowBytes)) }

// localRows is stagedRows for local.h, where a row takes eight chunks.
const localRows = LocalBytes / (8 * 16)

func (t Table) macros(staged int) map[string]string {
	return map[string]string{"ROWS": fmt.Sprint(t.Rows), "ROW_CHUNKS": fmt.Sprint(t.RowBytes / 16), "FIRST_STAGED": fmt.Sprint(t.Rows - staged)}
}

func (f *Fill) hasLocal() bool { return f.Macros["FROM_ROW"] != "" }

// Stage changes a launch of Philox to a staged kernel, if there is one and the fill is long enough to pay for it.
func (f *Fill) Stage(l *Launch, s Stagers) {
	// Few blocks stage the table seldom, and equal shares of many tiles keep them evenly busy.
	const blocksEach, minTiles, maxTiles = 2, 16, 1 << 12
	if f.Staged.Rows == 0 || s.Count == 0 || s.Local && !f.hasLocal() {
		return
	}
	id, sharedBytes := l.ID, 8*f.Staged.RowBytes*f.Staged.stagedRows()
	if id.Staged, id.Local = !s.Local, s.Local; s.Local {
		sharedBytes = 0 // the kernel declares its memory
	}
	tile := f.tile(id)
	tiles := ceilDiv(l.Job.end, tile*blocksEach*s.Count)
	if tiles < minTiles {
		return
	}
	l.Job.run = tile * ceilDiv(tiles, ceilDiv(tiles, maxTiles))
	l.ID, l.Blocks, l.SharedBytes = id, ceilDiv(l.Job.end, l.Job.run), uint32(sharedBytes)
}
