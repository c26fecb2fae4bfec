package prng

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/numeric/gf2"
)

// MTGP32 is the twister for graphics processors with period 2^11213−1 (Saito and
// Matsumoto, "Variants of Mersenne twister suitable for graphic processors",
// 2013), seeded as cuRAND and rocRAND do.
type MTGP32 struct{ twister[MTGPSet] }

// MTGP32Job is the argument of its GPU kernel.
//
//parand:engine mtgp32
type MTGP32Job = TwisterJob[MTGPSet]

// An MTGPSet is a parameter set. Recursion and Tempering are entries 1, 2, 4 and 8
// of the published tables of 16, whose other entries are xors of these.
type MTGPSet struct {
	Pos, Shift1, Shift2  uint32
	Recursion, Tempering [4]uint32
}

const (
	mtgpSize     = 351
	mtgpSetWords = 11
	// MTGPSets is the number of built-in sets.
	MTGPSets = 512
)

// mtgpSets holds rocRAND's sets as little-endian words; see NOTICE.
//
//go:embed mtgp32_sets.bin
var mtgpSets string

// BuiltinMTGPSet returns one of rocRAND's sets.
func BuiltinMTGPSet(number uint64) (MTGPSet, error) {
	if number >= MTGPSets {
		return MTGPSet{}, fmt.Errorf("parameter set = %d, want 0 to %d", number, MTGPSets-1)
	}
	var w [mtgpSetWords]uint32
	for i := range w {
		w[i] = binary.LittleEndian.Uint32([]byte(mtgpSets[4*(int(number)*mtgpSetWords+i):][:4]))
	}
	return setOf(w), nil
}

func setOf(w [mtgpSetWords]uint32) MTGPSet {
	return MTGPSet{w[0], w[1], w[2], [4]uint32(w[3:]), [4]uint32(w[7:])}
}

func (MTGPSet) usedOfFirst() uint32 { return 0xFFF80000 }

// Size implements Twist.
func (MTGPSet) Size() uint32 { return mtgpSize }

// Middle implements Twist.
func (s MTGPSet) Middle() uint32 { return s.Pos }

func lookUp(table *[4]uint32, t uint32) uint32 {
	return -(t&1)&table[0] ^ -(t>>1&1)&table[1] ^ -(t>>2&1)&table[2] ^ -(t>>3&1)&table[3]
}

func (s *MTGPSet) mixed(first, second, middle uint32) uint32 {
	e := first&0xFFF80000 ^ second
	return e ^ e<<(s.Shift1&31) ^ middle>>(s.Shift2&31)
}

func folded(t uint32) uint32 {
	t ^= t >> 16
	return t ^ t>>8
}

// Next implements Twist.
func (s MTGPSet) Next(first, second, middle uint32) uint32 {
	f := s.mixed(first, second, middle)
	return f ^ lookUp(&s.Recursion, f)
}

// Temper implements Twist.
func (s MTGPSet) Temper(word, beforeMiddle uint32) uint32 {
	return word ^ lookUp(&s.Tempering, folded(beforeMiddle))
}

func (s MTGPSet) run(x, outputs []uint32) {
	var recursion, tempering [16]uint32
	for t := range uint32(16) {
		recursion[t], tempering[t] = lookUp(&s.Recursion, t), lookUp(&s.Tempering, t)
	}
	for i := range outputs {
		f := s.mixed(x[i], x[i+1], x[i+int(s.Pos)])
		x[i+mtgpSize] = f ^ recursion[f&15]
		outputs[i] = x[i+mtgpSize] ^ tempering[folded(x[i+int(s.Pos)-1])&15]
	}
}

// Name implements State.
func (*MTGP32) Name() string { return "mtgp32" }

// Seed starts the sequence of a set, whose number among its kind is mixed in.
// Only the xor of the seed's halves counts.
func (e *MTGP32) Seed(set MTGPSet, number, seed uint64) {
	*e = MTGP32{twister[MTGPSet]{twist: set}}
	set.SeedWindow((*[mtgpSize]uint32)(e.window()), number, seed)
}

// seedStream takes a built-in set for the stream's low 9 bits, and jumps 2^64 outputs for each count of the others.
func (e *MTGP32) seedStream(seed, stream uint64) {
	set, _ := BuiltinMTGPSet(stream % MTGPSets)
	if e.Seed(set, stream%MTGPSets, seed); stream < MTGPSets {
		return
	}
	modulus := gf2.NewLargeModulus(e.polynomial())
	jump := modulus.Power(gf2.Large{2}, stream/MTGPSets)
	for range 64 {
		jump = modulus.Square(jump)
	}
	e.apply(jump)
}

// SeedWindow sets the words from which Seed starts.
func (s MTGPSet) SeedWindow(x *[mtgpSize]uint32, number, seed uint64) {
	mask := s.Recursion[2] ^ s.Recursion[3]<<16
	sum := mask + mask>>16
	x[0] = uint32(seed) ^ uint32(seed>>32)
	x[0] += uint32(number) + 1
	for i := 1; i < len(x); i++ {
		x[i] = mask ^ (1812433253*(x[i-1]^x[i-1]>>30) + uint32(i))
		mask = 0x01010101 * uint32(uint8(sum+sum>>8))
	}
}

// Check reports a set that cannot have the full period, and so could not jump.
// It takes some milliseconds for each new set.
func (s MTGPSet) Check() error {
	if s.Pos < 3 || s.Pos >= mtgpSize || s.Shift1 > 31 || s.Shift2 > 31 {
		return fmt.Errorf("pos = %d and shifts = %d, %d, want pos from 3 to %d and shifts below 32", s.Pos, s.Shift1, s.Shift2, mtgpSize-1)
	}
	var e MTGP32
	e.Seed(s, 0, 0)
	if got := e.polynomial().Degree(); got != e.degree() {
		return fmt.Errorf("the parameter set gives a recurrence of degree %d, want %d", got, e.degree())
	}
	return nil
}

// Next returns the next output.
func (e *MTGP32) Next() uint32 {
	x, set := e.slide(mtgpSize), &e.twist
	x[mtgpSize] = set.Next(x[0], x[1], x[set.Pos])
	return set.Temper(x[mtgpSize], x[set.Pos-1])
}

// Save implements State.
func (e *MTGP32) Save() []uint64 {
	s := &e.twist
	return slices.Concat(widen(s.Pos, s.Shift1, s.Shift2), widen(s.Recursion[:]...), widen(s.Tempering[:]...), e.saveWindow())
}

// Load implements State.
func (e *MTGP32) Load(fields []uint64) error {
	var w [mtgpSetWords]uint32
	if len(fields) < len(w) || narrow(w[:], fields[:len(w)]) != nil {
		return saved.ErrDamaged
	}
	if err := setOf(w).Check(); err != nil {
		return err
	}
	return e.loadWindow(setOf(w), fields[len(w):])
}
