package pmath_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"
)

// pinned records the bits of the results. The comparison with mpmath says that
// they are right; this says that no machine, compiler or edit changes them.
var pinned = map[string]uint64{
	"atan2":    0x93a56b4f8ab688fd,
	"cdf":      0x2b6a6eb32a44ba9a,
	"cos":      0x4c9dbc07102cac34,
	"cos32":    0x6cbf848ab1a34cad,
	"exp":      0xd92656205cd8ead1,
	"exp32":    0xc2fe8015aff8b6f9,
	"expm1":    0x4ecf9462d6957c53,
	"lgamma":   0x8fc2aac4019cc7b0,
	"log":      0xe58718184f9b64ff,
	"log1p":    0xfc0368d268f43944,
	"log32":    0x92c4f93ea967fd3c,
	"pow":      0xca0e4e91881d4b9f,
	"quantile": 0x55600dbfec1649f8,
	"sin":      0x0b87c616ccbe3d36,
	"sin32":    0x48ad1a46435a86ea,
	"tan":      0x79dc109b558771d8,
}

// portableArgument draws without rounding, so every machine gets the same values.
func portableArgument(r *rand.Rand) float64 {
	switch r.IntN(4) {
	case 0:
		return math.Float64frombits(r.Uint64())
	case 1:
		return float64(math.Float32frombits(r.Uint32()))
	}
	return math.Ldexp(float64(int64(r.Uint64())>>10), r.IntN(16)-58)
}

func TestResultsArePinned(t *testing.T) {
	for name, f := range functions {
		r, hash := rand.New(rand.NewPCG(5, 6)), fnv.New64a()
		for range 50_000 {
			x, y := portableArgument(r), portableArgument(r)
			result := f.ours(x, y)
			if math.IsNaN(result) {
				result = math.NaN()
			}
			hash.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(result)))
		}
		if got := hash.Sum64(); got != pinned[name] {
			t.Errorf("%s hashes to %#016x, want %#016x", name, got, pinned[name])
		}
	}
}
