package prng

import (
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/numeric/intrinsic"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// TiledXoshiro cuts a stream into tiles of 4096 outputs. In a tile, 32 lanes of
// xoshiro256++ (Blackman and Vigna, "Scrambled linear pseudorandom number
// generators", 2021) take turns by two outputs; one turn of all is a row. Each
// lane starts from two Philox blocks, so any tile is reached at once.
//
// A lane that starts at zero would be constant for its tile. That takes two
// zero blocks, and Philox, a bijection, has only one for each seed.
type TiledXoshiro struct {
	seed, stream uint64
	row, column  uint64 // of the next output

	lanes    simd.XoshiroState
	lanesRow uint64 // 1 + the row that the lanes give next, or 0
	heldRow  uint64 // 1 + the row in held, or 0
	held     [rowWords]uint32
}

const (
	tileLanes  = simd.XoshiroLanes
	rowOutputs = 2 * tileLanes
	rowWords   = 2 * rowOutputs
	tileRows   = 64
	// After this many rows, or 2^67 outputs, a stream starts again.
	streamRows = 1 << 61
)

type xoshiro struct{ s0, s1, s2, s3 uint64 }

func (x *xoshiro) next() uint64 {
	sum, shifted := x.s0+x.s3, x.s1<<17
	out := (sum<<23 | sum>>41) + x.s0
	x.s2 ^= x.s0
	x.s3 ^= x.s1
	x.s1 ^= x.s2
	x.s0 ^= x.s3
	x.s2 ^= shifted
	x.s3 = x.s3<<45 | x.s3>>19
	return out
}

// turn returns a lane's four words of a row.
func (x *xoshiro) turn() [4]uint32 {
	a, b := x.next(), x.next()
	return [4]uint32{uint32(a), uint32(a >> 32), uint32(b), uint32(b >> 32)}
}

// Name implements State.
func (*TiledXoshiro) Name() string { return "xoshiro256pp-tiled" }

// Seed moves to the start of a stream.
func (e *TiledXoshiro) Seed(seed, stream uint64) { *e = TiledXoshiro{seed: seed, stream: stream} }

func (e *TiledXoshiro) seedLanes(tile uint64) {
	var words [8 * tileLanes]uint32
	philox.TileSeeds(words[:], e.seed, e.stream, tile*2*tileLanes)
	for lane := range tileLanes {
		w, slot := (*[8]uint32)(words[8*lane:]), simd.XoshiroSlot(lane)
		s := &e.lanes
		s[0][slot], s[1][slot] = uint64(w[1])<<32|uint64(w[0]), uint64(w[3])<<32|uint64(w[2])
		s[2][slot], s[3][slot] = uint64(w[5])<<32|uint64(w[4]), uint64(w[7])<<32|uint64(w[6])
	}
	e.lanesRow = 1 + tile*tileRows
}

// stepRows writes the lanes' next rows. floatWords is that of simd.Xoshiro, and 0 without a vector unit.
func (e *TiledXoshiro) stepRows(dst []uint32, floatWords int) {
	e.lanesRow += uint64(len(dst) / rowWords)
	if !intrinsic.Translated() && simd.Xoshiro(dst, &e.lanes, floatWords) {
		return
	}
	for lane := range tileLanes {
		s, slot := &e.lanes, simd.XoshiroSlot(lane)
		x := xoshiro{s[0][slot], s[1][slot], s[2][slot], s[3][slot]}
		for at := 4 * lane; at < len(dst); at += rowWords {
			*(*[4]uint32)(dst[at:]) = x.turn()
		}
		s[0][slot], s[1][slot], s[2][slot], s[3][slot] = x.s0, x.s1, x.s2, x.s3
	}
}

// rows writes whole rows of one tile, from the current one on.
func (e *TiledXoshiro) rows(dst []uint32, floatWords int) {
	if first := e.row &^ (tileRows - 1); e.lanesRow <= 1+first || e.lanesRow > 1+e.row {
		e.seedLanes(first / tileRows)
	}
	for e.lanesRow <= e.row {
		e.heldRow = e.lanesRow
		e.stepRows(e.held[:], 0)
	}
	e.stepRows(dst, floatWords)
}

// rest returns what is left of the current row.
func (e *TiledXoshiro) rest() []uint32 {
	if e.heldRow != 1+e.row {
		e.rows(e.held[:], 0)
		e.heldRow = 1 + e.row
	}
	return e.held[2*e.column:]
}

// Next returns the next output.
func (e *TiledXoshiro) Next() uint64 {
	words := e.rest()
	e.Skip(1)
	return uint64(words[1])<<32 | uint64(words[0])
}

// Fill implements State.
func (e *TiledXoshiro) Fill(dst []uint32) {
	for len(dst) > 0 {
		n := min(len(dst)/rowWords, int(tileRows-e.row%tileRows)) * rowWords
		if e.column == 0 && n > 0 {
			e.rows(dst[:n], 0)
		} else {
			n = copy(dst, e.rest())
		}
		dst = dst[n:]
		e.Skip(uint64(n / 2))
	}
}

// fillUnits takes whole rows, from the start of one.
func (e *TiledXoshiro) fillUnits(dst []uint32, floatWords int) {
	for len(dst) > 0 {
		n := min(len(dst), int(tileRows-e.row%tileRows)*rowWords)
		e.rows(dst[:n], floatWords)
		dst = dst[n:]
		e.Skip(uint64(n / 2))
	}
}

// Skip implements State.
func (e *TiledXoshiro) Skip(n uint64) {
	column := e.column + n%rowOutputs
	e.row, e.column = (e.row+n/rowOutputs+column/rowOutputs)%streamRows, column%rowOutputs
}

// Save implements State.
func (e *TiledXoshiro) Save() []uint64 { return []uint64{e.seed, e.stream, e.row, e.column} }

// Load implements State.
func (e *TiledXoshiro) Load(fields []uint64) error {
	if len(fields) != 4 || fields[2] >= streamRows || fields[3] >= rowOutputs {
		return saved.ErrDamaged
	}
	*e = TiledXoshiro{seed: fields[0], stream: fields[1], row: fields[2], column: fields[3]}
	return nil
}

// XoshiroTiles is the argument of its GPU kernel.
//
//parand:engine xoshiro256pp-tiled
type XoshiroTiles struct{ seed, stream, firstTile uint64 }

// Thread writes one lane of one tile.
func (t *XoshiroTiles) Thread(i uint32, out [][4]uint32) {
	var x xoshiro
	block := 2 * (t.firstTile*tileLanes + uint64(i))
	x.s0, x.s1 = philox.TileSeed(t.seed, t.stream, block)
	x.s2, x.s3 = philox.TileSeed(t.seed, t.stream, block+1)
	for row := range uint64(tileRows) {
		out[(uint64(i/tileLanes)*tileRows+row)*tileLanes+uint64(i%tileLanes)] = x.turn()
	}
}

func (e *TiledXoshiro) launch(words uint64) Launch {
	const tileWords = tileRows * rowWords
	skip := e.row%tileRows*rowWords + 2*e.column
	return Launch{
		Argument: &XoshiroTiles{e.seed, e.stream, e.row / tileRows}, Skip: skip,
		Threads: (skip + words + tileWords - 1) / tileWords * tileLanes, ThreadWords: tileWords / tileLanes,
	}
}
