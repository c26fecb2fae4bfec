package prng

import "github.com/parand-go/parand/internal/numeric/gf2"

// LFSR113 is L'Ecuyer's combination of four Tausworthe generators ("Tables of
// maximally equidistributed combined LFSR generators", 1999). The low 1, 3, 4 and
// 7 bits of its words are not part of the state.
type LFSR113 struct{ z0, z1, z2, z3 uint32 }

func lfsr113Modulus() gf2.SmallModulus {
	return gf2.SmallModulus{Degree: 113, Rest: gf2.Small{Low: 0xb3826e2ab540d7e9, Middle: 0x27689797b7d6}}
}

// Name implements State.
func (*LFSR113) Name() string { return "lfsr113" }

// Seed takes the words from SplitMix64, and sets a bit in any that would be dead.
func (e *LFSR113) Seed(seed, subsequence uint64) {
	a, b := splitMix(seed, 0), splitMix(seed, 1)
	*e = LFSR113{alive(uint32(a), 2), alive(uint32(a>>32), 8), alive(uint32(b), 16), alive(uint32(b>>32), 128)}
	e.enter(subsequence)
}

func alive(z, least uint32) uint32 {
	if z < least {
		return z + least
	}
	return z
}

// SeedWords takes the words as they are, as rocRAND's device API does.
func (e *LFSR113) SeedWords(z [4]uint32, subsequence uint64) error {
	if z[0]>>1|z[1]>>3|z[2]>>4|z[3]>>7 == 0 {
		return errConstant
	}
	*e = LFSR113{z[0], z[1], z[2], z[3]}
	e.enter(subsequence)
	return nil
}

// enter jumps to one of 2^32 subsequences, 2^55 outputs apart.
func (e *LFSR113) enter(subsequence uint64) {
	if q := uint64(uint32(subsequence)); q != 0 {
		applyPolynomial(e, lfsr113Modulus().PowerOfX(q, 55))
	}
}

func (e *LFSR113) step() {
	e.z0 = e.z0&^1<<18 ^ (e.z0<<6^e.z0)>>13
	e.z1 = e.z1&^7<<2 ^ (e.z1<<2^e.z1)>>27
	e.z2 = e.z2&^15<<7 ^ (e.z2<<13^e.z2)>>21
	e.z3 = e.z3&^127<<13 ^ (e.z3<<3^e.z3)>>12
}

func (e *LFSR113) add(o *LFSR113) {
	e.z0, e.z1, e.z2, e.z3 = e.z0^o.z0, e.z1^o.z1, e.z2^o.z2, e.z3^o.z3
}

// Next returns the next output.
func (e *LFSR113) Next() uint32 {
	e.step()
	return e.z0 ^ e.z1 ^ e.z2 ^ e.z3
}

// Fill implements State.
func (e *LFSR113) Fill(dst []uint32) {
	for i := range dst {
		dst[i] = e.Next()
	}
}

func (*LFSR113) leapOf(n uint64) gf2.Small { return lfsr113Modulus().PowerOfX(n, 0) }
func (e *LFSR113) leap(g *gf2.Small)       { applyPolynomial(e, *g) }

// Skip implements State.
func (e *LFSR113) Skip(n uint64) { applyPolynomial(e, e.leapOf(n)) }

// Save implements State.
func (e *LFSR113) Save() []uint64 { return widen(e.z0&^1, e.z1&^7, e.z2&^15, e.z3&^127) }

// Load implements State.
func (e *LFSR113) Load(fields []uint64) error {
	var z [4]uint32
	if err := narrow(z[:], fields); err != nil {
		return err
	}
	return e.SeedWords(z, 0)
}

// LFSR113Segments is the argument of its GPU kernel.
//
//parand:engine lfsr113
type LFSR113Segments = Segments[LFSR113, gf2.Small, *LFSR113]

var lfsr113Leaps = lazyLeaps[LFSR113, gf2.Small]()

func (e *LFSR113) nextWords() [4]uint32       { return [4]uint32{e.Next(), e.Next(), e.Next(), e.Next()} }
func (e *LFSR113) launch(words uint64) Launch { return segmentLaunch(e, lfsr113Leaps(), words) }
