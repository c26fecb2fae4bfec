// Package prng holds the mathematics of every pseudo-random engine, one in each file. Package
// engine offers them as value types, a Generator reads them through a Source, and GPU kernels are
// translated from them.
package prng

import (
	"errors"
	"math"
	"slices"

	"github.com/parand-go/parand/internal/core/saved"
)

// A State is a pointer to an engine E, at some place in its sequence.
type State[E any] interface {
	*E
	Name() string
	// Fill writes the next words. An output of 64 bits is two words, low first,
	// and then len(dst) must be even.
	Fill(dst []uint32)
	// Skip passes over n outputs, in logarithmic time at worst.
	Skip(n uint64)
	// Save returns numbers from which Load restores the state. They are a stored
	// format. Load refuses a state that is impossible or gives constant output.
	Save() []uint64
	Load(fields []uint64) error
}

var errConstant = errors.New("the state would give constant output")

func widen(words ...uint32) []uint64 {
	fields := make([]uint64, len(words))
	for i, w := range words {
		fields[i] = uint64(w)
	}
	return fields
}

// narrow undoes widen.
func narrow(words []uint32, fields []uint64) error {
	if len(fields) != len(words) || slices.Max(fields) > math.MaxUint32 {
		return saved.ErrDamaged
	}
	for i, field := range fields {
		words[i] = uint32(field)
	}
	return nil
}

// splitMix returns output i of SplitMix64 (Steele, Lea and Flood, 2014).
func splitMix(seed, i uint64) uint64 {
	z := seed + (i+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
