package prng

import "github.com/parand-go/parand/internal/numeric/gf2"

// XORWOW is Marsaglia's xorshift with a Weyl sequence added ("Xorshift RNGs",
// 2003), seeded as curand_init does.
type XORWOW struct {
	shifts xorshift160
	weyl   uint32
}

type xorshift160 struct{ v0, v1, v2, v3, v4 uint32 }

const weylStep = 362437

func xorwowModulus() gf2.SmallModulus {
	return gf2.SmallModulus{Degree: 160, Rest: gf2.Small{Low: 0x0861003000060001, Middle: 0x0f3c003500062121, High: 0xf0e}}
}

// Name implements State.
func (*XORWOW) Name() string { return "xorwow" }

// Seed moves to the start of a subsequence. They lie 2^67 outputs apart. No seed
// gives zero: v0 and v4 differ by a constant.
func (e *XORWOW) Seed(seed, subsequence uint64) {
	t0, t1 := 1099087573*(uint32(seed)^0xAAD26B49), 2591861531*(uint32(seed>>32)^0xF7DCEFDD)
	*e = XORWOW{xorshift160{123456789 + t0, 362436069 ^ t0, 521288629 + t1, 88675123 ^ t1, 5783321 + t0}, 6615241 + t0 + t1}
	e.SkipSubsequences(subsequence)
}

// SkipSubsequences passes over n·2^67 outputs, which leave the Weyl sequence where it is.
func (e *XORWOW) SkipSubsequences(n uint64) {
	if n != 0 {
		applyPolynomial(&e.shifts, xorwowModulus().PowerOfX(n, 67))
	}
}

func (s *xorshift160) step() {
	t := s.v0 ^ s.v0>>2
	s.v0, s.v1, s.v2, s.v3, s.v4 = s.v1, s.v2, s.v3, s.v4, s.v4^s.v4<<4^(t^t<<1)
}

func (s *xorshift160) add(o *xorshift160) {
	s.v0, s.v1, s.v2, s.v3, s.v4 = s.v0^o.v0, s.v1^o.v1, s.v2^o.v2, s.v3^o.v3, s.v4^o.v4
}

// Next returns the next output.
func (e *XORWOW) Next() uint32 {
	e.shifts.step()
	e.weyl += weylStep
	return e.shifts.v4 + e.weyl
}

// Fill implements State. It repeats step on variables, which stay in registers.
func (e *XORWOW) Fill(dst []uint32) {
	v0, v1, v2, v3, v4, weyl := e.shifts.v0, e.shifts.v1, e.shifts.v2, e.shifts.v3, e.shifts.v4, e.weyl
	for i := range dst {
		t := v0 ^ v0>>2
		v0, v1, v2, v3, v4, weyl = v1, v2, v3, v4, v4^v4<<4^(t^t<<1), weyl+weylStep
		dst[i] = v4 + weyl
	}
	*e = XORWOW{xorshift160{v0, v1, v2, v3, v4}, weyl}
}

type xorwowLeap struct {
	polynomial gf2.Small
	weyl       uint32
}

func (*XORWOW) leapOf(n uint64) xorwowLeap {
	return xorwowLeap{xorwowModulus().PowerOfX(n, 0), uint32(n) * weylStep}
}

func (e *XORWOW) leap(l *xorwowLeap) {
	applyPolynomial(&e.shifts, l.polynomial)
	e.weyl += l.weyl
}

// Skip implements State.
func (e *XORWOW) Skip(n uint64) {
	l := e.leapOf(n)
	e.leap(&l)
}

// Save implements State.
func (e *XORWOW) Save() []uint64 {
	return widen(e.shifts.v0, e.shifts.v1, e.shifts.v2, e.shifts.v3, e.shifts.v4, e.weyl)
}

// Load implements State.
func (e *XORWOW) Load(fields []uint64) error {
	var w [6]uint32
	if err := narrow(w[:], fields); err != nil {
		return err
	}
	if w[0]|w[1]|w[2]|w[3]|w[4] == 0 {
		return errConstant
	}
	*e = XORWOW{xorshift160{w[0], w[1], w[2], w[3], w[4]}, w[5]}
	return nil
}

// XORWOWSegments is the argument of its GPU kernels.
//
//parand:engine xorwow fused
type XORWOWSegments = Segments[XORWOW, xorwowLeap, *XORWOW]

var xorwowLeaps = lazyLeaps[XORWOW, xorwowLeap]()

func (e *XORWOW) nextWords() [4]uint32       { return [4]uint32{e.Next(), e.Next(), e.Next(), e.Next()} }
func (e *XORWOW) launch(words uint64) Launch { return segmentLaunch(e, xorwowLeaps(), words) }
