package kernel

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/parand-go/parand/internal/core/saved"
)

// A FixedSum adds floats in 24 bytes, for grids of sums where a [Sum] is too large. It rounds each term to the
// nearest multiple of its resolution, and adds those exactly. So neither their order nor the device changes its bits.
//
// Any number of threads may call Add at once. Call the other methods only on the host, and only while
// no thread calls Add. Make it with [NewFixedSums]: the zero value has no resolution.
type FixedSum struct {
	units      [2]uint64 // in two's complement, lowest limb first
	resolution float64
}

// NewFixedSums returns n sums without terms. A term may be up to 2^63 times the resolution, and a sum may have 2^64 terms.
// A power of two as the resolution leaves terms that are multiples of it exact.
func NewFixedSums(n int, resolution float64) ([]FixedSum, error) {
	if n < 0 {
		return nil, fmt.Errorf("kernel: n = %d, want 0 or more sums", n)
	}
	if !isResolution(resolution) {
		return nil, fmt.Errorf("kernel: resolution = %v, want a number from 1e-300 to 1e250", resolution)
	}
	return slices.Repeat([]FixedSum{{resolution: resolution}}, n), nil
}

// isResolution keeps every total finite.
func isResolution(x float64) bool { return x >= 1e-300 && x <= 1e250 }

var errNoResolution = errors.New("kernel: the FixedSum has no resolution; make it with NewFixedSums, and copy it to the buffer")

// Add adds x. It panics if x is not finite or is too large for the resolution, which a launch returns as an [*Error].
func (s *FixedSum) Add(x float64) {
	if s.resolution == 0 {
		panic(errNoResolution)
	}
	units := math.RoundToEven(x / s.resolution)
	if !(math.Abs(units) < 0x1p63) {
		panic(fmt.Errorf("kernel: the term %v overflows a FixedSum with resolution %v, want under 2^63 times that", x, s.resolution))
	}
	addShifted(s.units[:], 0, uint64(int64(math.Abs(units))), 0, units < 0)
}

// Value returns the float64 nearest to the sum of the rounded terms.
func (s FixedSum) Value() float64 {
	if low := int64(s.units[0]); int64(s.units[1]) == low>>63 && -1<<53 <= low && low <= 1<<53 {
		return float64(float64(low) * s.resolution)
	}
	total := new(big.Rat).SetInt(integerOf(s.units[:]))
	nearest, _ := total.Mul(total, new(big.Rat).SetFloat64(s.resolution)).Float64()
	return nearest
}

// Merge adds all the terms of other, which must have the same resolution. On an error s does not change.
func (s *FixedSum) Merge(other FixedSum) error {
	if other.resolution != s.resolution {
		return fmt.Errorf("kernel: cannot merge a FixedSum with resolution %v into one with %v", other.resolution, s.resolution)
	}
	total := s.units
	addLimbs(total[:], other.units[:])
	if changedSign := (total[1] ^ s.units[1]) & (total[1] ^ other.units[1]); int64(changedSign) < 0 {
		return errors.New("kernel: the merged FixedSum overflows; use a coarser resolution")
	}
	s.units = total
	return nil
}

const fixedSumName = "kernel/fixedsum"

// MarshalBinary saves the sum and its resolution. Every later release loads the result, on any machine.
func (s FixedSum) MarshalBinary() ([]byte, error) {
	return saved.Marshal(fixedSumName, s.units[0], s.units[1], math.Float64bits(s.resolution)), nil
}

// UnmarshalBinary loads what [FixedSum.MarshalBinary] saved. On an error s does not change.
func (s *FixedSum) UnmarshalBinary(state []byte) error {
	fields, err := unmarshal(state, fixedSumName, 3)
	if err != nil {
		return err
	}
	loaded := FixedSum{[2]uint64(fields), math.Float64frombits(fields[2])}
	if !isResolution(loaded.resolution) && fields[0]|fields[1]|fields[2] != 0 {
		return errDamaged()
	}
	*s = loaded
	return nil
}

// MarshalText is MarshalBinary in base64, for JSON and its like.
func (s FixedSum) MarshalText() ([]byte, error) { return saved.Text(s) }

// UnmarshalText loads what MarshalText saved.
func (s *FixedSum) UnmarshalText(text []byte) error { return saved.FromText(s, text) }
