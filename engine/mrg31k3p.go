package engine

import "github.com/parand-go/parand/internal/sequence/prng"

// MRG31k3p is the generator of L'Ecuyer and Touzin (2000), seeded as rocRAND does.
// Subsequences lie 2^72 outputs apart. An output holds only 31 bits. Seed 0 means
// 12345.
type MRG31k3p struct {
	core[prng.MRG31k3p, *prng.MRG31k3p]
}

// NewMRG31k3p returns the engine at an offset into a stream. It refuses
// the few seeds that zero a component, such as 0xAAAAAAAA55555555.
func NewMRG31k3p(seed, stream, offset uint64) (e MRG31k3p, err error) {
	if err = e.start(0, e.state.Seed(seed, stream)); err == nil {
		e.Skip(offset) // which counts steps
	}
	return e, err
}

// Z returns the next output unscaled: from 1 to 2147483647.
func (e *MRG31k3p) Z() uint32 { return e.seeded().Step() }

// Uint32 returns the next output scaled as rocRAND does. It is odd one time in
// three, so use Uint64 for bits.
func (e *MRG31k3p) Uint32() uint32 { return e.seeded().Scaled() }

// Uint64 returns the next two words that a parand.Generator on this engine would give. Each word
// takes two outputs.
func (e *MRG31k3p) Uint64() uint64 {
	low := e.seeded().Next()
	return uint64(e.state.Next())<<32 | uint64(low)
}

// Skip passes over n outputs, in logarithmic time.
func (e *MRG31k3p) Skip(n uint64) { e.seeded().SkipSteps(n) }
