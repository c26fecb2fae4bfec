package prng

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/parand-go/parand/internal/numeric/gf2"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// A Twist is the recurrence of a Mersenne twister, in which word n+Size follows
// from words n, n+1 and n+Middle.
type Twist interface {
	comparable
	Size() uint32
	Middle() uint32
	Next(first, second, middle uint32) uint32
	// Temper returns the output for a new word, given word n+Middle−1.
	Temper(word, beforeMiddle uint32) uint32

	// run computes x[Size:] from the words before, and their outputs.
	run(x, outputs []uint32)
	// usedOfFirst masks the bits of word n that belong to the state.
	usedOfFirst() uint32
}

// maxTwisterSize is that of MT19937.
const maxTwisterSize = 624

// A twister's state is a window of Size words, which slides along a buffer.
type twister[T Twist] struct {
	buffer [2 * maxTwisterSize]uint32
	twist  T
	at     uint32
}

func (e *twister[T]) window() []uint32 { return e.buffer[e.at : e.at+e.twist.Size()] }

func (e *twister[T]) makeRoom() {
	if e.at == maxTwisterSize {
		copy(e.buffer[:], e.buffer[maxTwisterSize:])
		e.at = 0
	}
}

// slide moves the window by one, and returns it with the word before in front.
// Its last word is for the caller to set.
func (e *twister[T]) slide(size uint32) []uint32 {
	e.makeRoom()
	e.at++
	return e.buffer[e.at-1 : e.at+size]
}

// Fill implements State.
func (e *twister[T]) Fill(dst []uint32) {
	for size := e.twist.Size(); len(dst) > 0; {
		e.makeRoom()
		n := uint32(min(len(dst), int(maxTwisterSize-e.at)))
		e.twist.run(e.buffer[e.at:e.at+size+n], dst[:n])
		e.at, dst = e.at+n, dst[n:]
	}
}

// words returns the first n words from the window on.
func (e *twister[T]) words(n int) []uint32 {
	x := make([]uint32, n)
	e.twist.run(x, make([]uint32, n-copy(x, e.window())))
	return x
}

func (e *twister[T]) degree() int {
	return 32*int(e.twist.Size()-1) + bits.OnesCount32(e.twist.usedOfFirst())
}

// polynomials holds the characteristic polynomial of each Twist in use, a few
// kilobytes each. Finding one takes some milliseconds.
var polynomials sync.Map

func (e *twister[T]) polynomial() gf2.Large {
	if p, known := polynomials.Load(e.twist); known {
		return p.(gf2.Large)
	}
	p := gf2.MinimalPolynomial(e.words(2*e.degree() + 1)[1:])
	if p.Degree() == e.degree() { // a bad set or an unseeded state must not spoil the others
		polynomials.Store(e.twist, p)
	}
	return p
}

// apply replaces the window by the sum of the windows i words on, over the terms
// x^i of g. That leaves noise in the unused bits of its first word.
//
// It follows Horner's rule, four bytes of g at a time.
func (e *twister[T]) apply(g gf2.Large) {
	size := int(e.twist.Size())
	scratch := applyScratch.Get().(*applyBuffers)
	defer applyScratch.Put(scratch)
	x, sums := e.words(size+32), &scratch.sums
	for bit := range 8 {
		for low := range 1 << bit {
			gf2.AddWords(sums[1<<bit+low][:size+24], sums[low][:size+24], x[bit:])
		}
	}
	sum := scratch.sequence[:]
	clear(sum[:size])
	for at := g.Degree() / 32 * 4; at >= 0; at -= 4 {
		var terms [4]byte
		copy(terms[:], g[at:])
		e.twist.run(sum[:size+32], scratch.outputs[:])
		sum = sum[32:]
		rows := [...][]uint32{sums[terms[0]][:], sums[terms[1]][8:], sums[terms[2]][16:], sums[terms[3]][24:]}
		if done := simd.AddRows(sum[:size], rows[0], rows[1], rows[2], rows[3]); done < size {
			for _, row := range rows {
				gf2.AddWords(sum[done:], sum[done:], row[done:size])
			}
		}
	}
	copy(e.window(), sum)
}

type applyBuffers struct {
	sums     [256][maxTwisterSize + 32]uint32 // sums[b] is the result for the polynomial b, and the words after it
	sequence [34 * maxTwisterSize]uint32
	outputs  [32]uint32
}

var applyScratch = sync.Pool{New: func() any { return new(applyBuffers) }}

// Skip implements State.
func (e *twister[T]) Skip(n uint64) {
	const cheaperThanJumping = 1 << 20
	if n > cheaperThanJumping {
		e.apply(jumpOver(e.polynomial(), n))
		return
	}
	for discarded := make([]uint32, min(n, maxTwisterSize)); n > 0; {
		part := min(n, maxTwisterSize)
		e.Fill(discarded[:part])
		n -= part
	}
}

func (e *twister[T]) saveWindow() []uint64 {
	fields := widen(e.window()...)
	fields[0] &= uint64(e.twist.usedOfFirst())
	return fields
}

func (e *twister[T]) loadWindow(twist T, fields []uint64) error {
	loaded := twister[T]{twist: twist}
	if err := narrow(loaded.window(), fields); err != nil {
		return err
	}
	// Zero is the only fixed point of a good set, but a caller's may have others.
	if x := loaded.words(2 * maxTwisterSize)[1:]; slices.Min(x) == slices.Max(x) {
		return errConstant
	}
	*e = loaded
	return nil
}
