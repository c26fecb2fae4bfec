package lanelayout

import (
	"github.com/parand-go/parand/curand/internal/conversions"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/parallel"
	"github.com/parand-go/parand/internal/sequence/philox"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// Host is the lanes' states in the host's memory.
type Host interface {
	// read gives a lane's next outputs, and peek does so without moving it.
	read(lane int, dst []uint32, unscaled bool)
	peek(lane int, dst []uint32, unscaled bool)
}

type hostStates[E any] struct {
	states []E
	fill   func(e *E, lane int, dst []uint32, unscaled bool)
}

func (h *hostStates[E]) read(lane int, dst []uint32, unscaled bool) {
	h.fill(&h.states[lane], lane, dst, unscaled)
}

func (h *hostStates[E]) peek(lane int, dst []uint32, unscaled bool) {
	h.fill(new(h.states[lane]), lane, dst, unscaled)
}

// OnHost returns the states at a position.
func (l *Layout) OnHost(p *Position) Host {
	switch seed := l.Seed; l.Engine {
	case XORWOW:
		return &hostStates[prng.XORWOW]{l.xorwowStates(p), func(e *prng.XORWOW, _ int, dst []uint32, _ bool) { e.Fill(dst) }}
	case MRG32k3a:
		return &hostStates[prng.MRG32k3a]{l.mrgStates(p), func(e *prng.MRG32k3a, _ int, dst []uint32, unscaled bool) {
			if !unscaled {
				e.Fill(dst)
				return
			}
			for i := range dst {
				dst[i] = e.Step()
			}
		}}
	case Philox:
		return &hostStates[uint64]{l.philoxStates(p), func(block *uint64, lane int, dst []uint32, _ bool) {
			philox.Words(dst, seed, uint64(lane), 4**block)
			*block += uint64(len(dst) / 4)
		}}
	case MTGP32:
		return &hostStates[prng.MTGP32]{l.mtgpStates(p), func(e *prng.MTGP32, _ int, dst []uint32, _ bool) { e.Fill(dst) }}
	}
	return &hostStates[mtState]{l.mtStates(p), func(s *mtState, _ int, dst []uint32, _ bool) { s.fill(dst) }}
}

// Fill sets dst to the next values, and moves p and the states past them.
func Fill[T dist.Number](l *Layout, p *Position, states Host, dst []T, m conversions.Map[T]) {
	c := l.cell(m.Words, m.Values)
	if len(dst) == 0 {
		return
	}
	if p.hasSpare(c) {
		states.read(p.lane, make([]uint32, p.begun.words), false)
		p.advance(l, p.begun, 2)
	}
	f := &hostFill[T]{states, m, c, l.Lanes, p.lane, p.within, dst}
	end := p.within + len(dst)
	whole := end / c.values

	// Columns count lanes from the one whose turn it is. Each goroutine takes some for all their rows.
	const rowWords, wordsPerThread = 256, 1 << 16
	threads := parallel.Threads(l.Threads, uint64(whole)*uint64(c.words)/wordsPerThread)
	width := min(rowWords/c.words, whole)
	if whole > 0 {
		parallel.For(min(whole, l.Lanes), width, threads, func() func(first, end int) {
			words := make([]uint32, ((width+1)*c.words+rowGap)*min(tileRows, whole/l.Lanes+1))
			return func(first, end int) {
				for first < end {
					rows, last := whole/l.Lanes, min(first+width, end)
					if longer := whole % l.Lanes; first < longer {
						rows, last = rows+1, min(last, longer)
					}
					f.columns(words, first, last-first, rows)
					first = last
				}
			}
		})
	}
	if end%c.values != 0 {
		words := make([]uint32, c.words)
		states.peek((p.lane+whole)%l.Lanes, words, m.Unscaled)
		f.emit(whole, words)
	}
	p.advance(l, c, uint64(end))
}

// A lane gives tileRows cells at once. rowGap keeps a tile's rows out of each other's
// places in the cache.
const tileRows, rowGap = 48, 16

type hostFill[T dist.Number] struct {
	states                 Host
	m                      conversions.Map[T]
	cell                   cell
	lanes, firstLane, skip int
	dst                    []T
}

func (f *hostFill[T]) columns(words []uint32, first, width, rows int) {
	size := f.cell.words
	stride := width*size + rowGap
	for row := 0; row < rows; row += tileRows {
		height := min(tileRows, rows-row)
		own, tile := words[:height*size], words[height*size:]
		for column := range width {
			f.states.read((f.firstLane+first+column)%f.lanes, own, f.m.Unscaled)
			scatter(tile[column*size:], own, size, stride)
		}
		for r := range height {
			f.emit((row+r)*f.lanes+first, tile[r*stride:][:width*size])
		}
	}
}

// scatter copies runs of size words to places that are stride apart.
func scatter(dst, src []uint32, size, stride int) {
	switch size {
	case 1:
		for i, w := range src {
			dst[i*stride] = w
		}
	case 2:
		for i := range len(src) / 2 {
			*(*[2]uint32)(dst[i*stride:]) = [2]uint32(src[2*i:])
		}
	case 4:
		for i := range len(src) / 4 {
			*(*[4]uint32)(dst[i*stride:]) = [4]uint32(src[4*i:])
		}
	default:
		for i := range len(src) / size {
			copy(dst[i*stride:], src[size*i:][:size])
		}
	}
}

// emit converts the words of cells from the given one on, and keeps the values that dst has room for.
func (f *hostFill[T]) emit(firstCell int, words []uint32) {
	start, n := firstCell*f.cell.values-f.skip, len(words)/f.cell.words*f.cell.values
	if start >= 0 && start+n <= len(f.dst) {
		f.m.Fill(f.dst[start:start+n], words)
		return
	}
	values := make([]T, n)
	f.m.Fill(values, words)
	copy(f.dst[max(start, 0):], values[max(-start, 0):])
}
