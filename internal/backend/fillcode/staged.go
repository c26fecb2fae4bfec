package fillcode

import "fmt"

// StageBytes is the shared memory that a block must be able to have for staged kernels. See stage.h.
const StageBytes = 200 << 10

// A Table gives the shape of the table that a sampler's first field points to.
type Table struct{ Rows, RowBytes int }

func (t Table) stagedRows() int { return min(t.Rows, StageBytes/(8*t.RowBytes)) }

func (t Table) stagedBytes() uint32 { return uint32(8 * t.RowBytes * t.stagedRows()) }

func (t Table) macros() map[string]string {
	return map[string]string{"ROWS": fmt.Sprint(t.Rows), "ROW_CHUNKS": fmt.Sprint(t.RowBytes / 16), "FIRST_STAGED": fmt.Sprint(t.Rows - t.stagedRows())}
}

// Stage changes a launch of Philox to the staged kernel, if there is one and the fill is long
// enough to pay for it. stagers is the number of multiprocessors with StageBytes.
func (f *Fill) Stage(l *Launch, stagers uint64) {
	// Few blocks stage the table seldom, and equal shares of many tiles keep them evenly busy.
	const blocksEach, minTiles, maxTiles = 2, 16, 1 << 12
	if f.Staged.Rows == 0 || stagers == 0 {
		return
	}
	id := l.ID
	id.Staged = true
	tile := f.tile(id)
	tiles := ceilDiv(l.Job.end, tile*blocksEach*stagers)
	if tiles < minTiles {
		return
	}
	l.Job.run = tile * ceilDiv(tiles, ceilDiv(tiles, maxTiles))
	l.ID, l.Blocks, l.SharedBytes = id, ceilDiv(l.Job.end, l.Job.run), f.Staged.stagedBytes()
}
