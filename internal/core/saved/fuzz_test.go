package saved_test

import (
	"bytes"
	"encoding"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
)

type saver interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fuzzState loads arbitrary state with a valid checksum into what one of the makers returns.
// What loads must save as the same bytes, and what does not must change nothing. Either way
// the receiver must go on as one does that loaded the same bytes after other use. The function
// use draws from a receiver, and returns what it saw.
func fuzzState[S saver](f *testing.F, use func(S) []uint64, makers ...func() S) {
	for i, newReceiver := range makers {
		s := newReceiver()
		for range 2 {
			state := must(s.MarshalBinary())
			body := state[:len(state)-crc32.Size]
			lastField := len(body) - 8
			f.Add(uint8(i), body)
			f.Add(uint8(i), body[:lastField])
			f.Add(uint8(i), slices.Concat(body[:lastField], bytes.Repeat([]byte{0xff}, 8)))
			f.Add(uint8(i+1), body)
			use(s)
		}
	}
	f.Fuzz(func(t *testing.T, maker uint8, body []byte) {
		newReceiver := makers[int(maker)%len(makers)]
		state := binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
		s := newReceiver()
		want := must(s.MarshalBinary())

		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := s.UnmarshalBinary(state)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 256<<20 {
			t.Errorf("loading allocates %d MiB", allocated>>20)
		}
		if err == nil {
			want = state
		}
		if got := must(s.MarshalBinary()); !bytes.Equal(got, want) {
			t.Fatalf("after error %v it saves\n%x, want\n%x", err, got, want)
		}

		used := newReceiver()
		use(used)
		if err := used.UnmarshalBinary(want); err != nil {
			t.Fatal(err)
		}
		if got, want := use(used), use(s); !slices.Equal(got, want) {
			t.Errorf("a used receiver goes on with %x, a new one with %x", got, want)
		}
	})
}

// drawn is nil if the fill fails, as it may at the end of a sequence.
func drawn(values []uint64, err error) []uint64 {
	if err != nil {
		return nil
	}
	return values
}

func FuzzGeneratorState(f *testing.F) {
	var makers []func() *parand.Generator
	for _, name := range []parand.Engine{
		parand.Philox, parand.Threefry2x32, parand.Threefry4x32, parand.Threefry2x64, parand.Threefry4x64, parand.XORWOW,
		parand.MRG32k3a, parand.MRG31k3p, parand.LFSR113, parand.MTGP32, parand.MT19937, parand.Xorshift64Star, parand.TiledXoshiro,
	} {
		makers = append(makers, func() *parand.Generator { return must(name.New(7)) })
	}
	fuzzState(f, func(g *parand.Generator) []uint64 {
		values := make([]uint64, 3)
		return drawn(values, parand.Fill(g, values, dist.NewBits[uint64]()))
	}, makers...)
}

func FuzzEngineState(f *testing.F) {
	type source interface {
		saver
		rand.Source
		Skip(n uint64)
	}
	fuzzState(f, func(s source) []uint64 {
		first := s.Uint64()
		s.Skip(5)
		return []uint64{first, s.Uint64()}
	},
		func() source { return new(engine.NewPhilox(7, 0, 1)) },
		func() source { return new(engine.NewThreefry2x32(7, 0, 1)) },
		func() source { return new(engine.NewThreefry4x32(7, 0, 1)) },
		func() source { return new(engine.NewThreefry2x64(7, 0, 1)) },
		func() source { return new(engine.NewThreefry4x64(7, 0, 1)) },
		func() source { return new(engine.NewXORWOW(7, 0, 1)) },
		func() source { return new(must(engine.NewMRG32k3a(7, 0, 1))) },
		func() source { return new(must(engine.NewMRG31k3p(7, 0, 1))) },
		func() source { return new(engine.NewLFSR113(7, 0, 1)) },
		func() source { return new(must(engine.NewMTGP32(7, 0, 1))) },
		func() source { return new(engine.NewMT19937(7, 0, 1)) },
		func() source { return new(must(engine.NewXorshift64Star(7, 0, 1))) },
		func() source { return new(engine.NewTiledXoshiro(7, 0, 1)) },
	)
}

func FuzzSobolState(f *testing.F) {
	fuzzState(f, func(s *qmc.Sobol) []uint64 {
		points := make([]float64, 2*s.Dims())
		err := qmc.Fill(s, points, must(dist.NewUniform(0.0, 1.0)))
		return drawn(bitsOf(points...), err)
	},
		func() *qmc.Sobol { return must(qmc.NewSobol32(3, 7)) },
		func() *qmc.Sobol { return must(qmc.NewSobol64(2, 7, qmc.WithScramble(qmc.Owen))) },
		func() *qmc.Sobol {
			return must(qmc.NewSobol32(1, 7, qmc.WithDirections(must(qmc.NewSobol32(1, 7)).Directions())))
		},
	)
}

func FuzzCurandState(f *testing.F) {
	type typed struct {
		*curand.Generator
		typ curand.Type
	}
	var makers []func() typed
	for _, typ := range []curand.Type{
		curand.XORWOW, curand.MRG32k3a, curand.MTGP32, curand.MT19937, curand.Philox,
		curand.Sobol32, curand.ScrambledSobol32, curand.Sobol64, curand.ScrambledSobol64,
	} {
		makers = append(makers, func() typed { return typed{must(curand.New(typ)), typ} })
	}
	fuzzState(f, func(g typed) []uint64 {
		if g.typ == curand.MT19937 { // its first draw takes seconds, so it only moves
			return drawn(nil, g.SetOffset(6))
		}
		values := make([]float64, 6)
		err := g.Uniform64(values)
		return drawn(bitsOf(values...), err)
	}, makers...)
}

func FuzzSumState(f *testing.F) {
	fuzzState(f, func(s *kernel.Sum) []uint64 {
		s.Add(-0.1)
		return bitsOf(s.Value())
	}, func() *kernel.Sum {
		s := new(kernel.Sum)
		s.Add(3)
		return s
	})
}

func FuzzMomentsState(f *testing.F) {
	fuzzState(f, func(m *kernel.Moments) []uint64 {
		m.Add(-0.1)
		return append(bitsOf(m.Sum(), m.Mean(), m.Variance(), m.StdErr()), m.Count())
	}, func() *kernel.Moments {
		m := new(kernel.Moments)
		m.Add(3)
		return m
	})
}

func bitsOf(values ...float64) (bits []uint64) {
	for _, x := range values {
		bits = append(bits, math.Float64bits(x))
	}
	return bits
}
