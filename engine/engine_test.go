package engine_test

import (
	"bytes"
	"crypto/sha256"
	"encoding"
	"encoding/binary"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/philox"
	"github.com/parand-go/parand/internal/sequence/prng"
)

var (
	vectorFile = flag.String("vectors", "testdata/vectors.jsonl", "the peers' outputs")
	update     = flag.Bool("update", false, "write the saved states in testdata that are missing")
)

type source interface {
	rand.Source
	Skip(n uint64)
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

var constructors = map[parand.Engine]func(seed, q, offset uint64) source{
	parand.Philox:         func(s, q, o uint64) source { return new(engine.NewPhilox(s, q, o)) },
	parand.Threefry2x32:   func(s, q, o uint64) source { return new(engine.NewThreefry2x32(s, q, o)) },
	parand.Threefry4x32:   func(s, q, o uint64) source { return new(engine.NewThreefry4x32(s, q, o)) },
	parand.Threefry2x64:   func(s, q, o uint64) source { return new(engine.NewThreefry2x64(s, q, o)) },
	parand.Threefry4x64:   func(s, q, o uint64) source { return new(engine.NewThreefry4x64(s, q, o)) },
	parand.XORWOW:         func(s, q, o uint64) source { return new(engine.NewXORWOW(s, q, o)) },
	parand.MRG32k3a:       func(s, q, o uint64) source { return new(must(engine.NewMRG32k3a(s, q, o))) },
	parand.MRG31k3p:       func(s, q, o uint64) source { return new(must(engine.NewMRG31k3p(s, q, o))) },
	parand.LFSR113:        func(s, q, o uint64) source { return new(engine.NewLFSR113(s, q, o)) },
	parand.MTGP32:         func(s, q, o uint64) source { return new(must(engine.NewMTGP32(s, q, o))) },
	parand.MT19937:        func(s, q, o uint64) source { return new(engine.NewMT19937(uint32(s), q, o)) },
	parand.Xorshift64Star: func(s, q, o uint64) source { return new(must(engine.NewXorshift64Star(s, q, o))) },
	parand.TiledXoshiro:   func(s, q, o uint64) source { return new(engine.NewTiledXoshiro(s, q, o)) },
}

// outputsIn64Bits is how many outputs one call of Uint64 takes.
func outputsIn64Bits(name parand.Engine) uint64 {
	switch name {
	case parand.Threefry2x64, parand.Threefry4x64, parand.Xorshift64Star, parand.TiledXoshiro:
		return 1
	case parand.MRG31k3p:
		return 4
	}
	return 2
}

func take(s rand.Source, n int) []uint64 {
	values := make([]uint64, n)
	for i := range values {
		values[i] = s.Uint64()
	}
	return values
}

// A vector is from cuRAND 10.3.10, rocRAND 3.2.0, Random123 1.14.0, libstdc++ or ILGPU 1.5.3.
type vector struct {
	Engine           parand.Engine
	Peer             string
	Seed             uint64 `json:",string"`
	Subsequence      uint64 `json:",string"`
	Offset           uint64 `json:",string"`
	Set              uint64
	Pos, Sh1, Sh2    uint32
	State, Rec, Tmp  []string
	U32, U64, Z, F12 []string
	U32Hash          string `json:"u32_sha256"`
	F12Hash          string `json:"f12_sha256"`
}

func fourWords(hex []string) (words [4]uint32) {
	for i := range words {
		words[i] = uint32(must(strconv.ParseUint(hex[i], 16, 32)))
	}
	return words
}

func (v vector) start() source {
	if v.Engine == parand.Threefry2x32 || v.Engine == parand.LFSR113 {
		v.Subsequence %= 1 << 32 // as rocRAND does, silently
	}
	switch {
	case v.State != nil:
		return new(must(engine.NewLFSR113FromWords(fourWords(v.State), v.Subsequence, v.Offset)))
	case v.Engine == parand.MTGP32 && v.Peer == "curand":
		set := engine.MTGP32Set{Pos: v.Pos, Shift1: v.Sh1, Shift2: v.Sh2, Recursion: fourWords(v.Rec), Tempering: fourWords(v.Tmp)}
		return new(must(engine.NewMTGP32FromSet(set, v.Seed, v.Set, 0)))
	}
	return constructors[v.Engine](v.Seed, v.Subsequence+v.Set, v.Offset)
}

func TestPeersOutputs(t *testing.T) {
	u32 := func(s source) uint64 { return uint64(s.(interface{ Uint32() uint32 }).Uint32()) }
	z := func(s source) uint64 { return uint64(s.(interface{ Z() uint32 }).Z()) }
	f12 := func(s source) uint64 { return uint64(math.Float32bits(s.(*engine.MTGP32).Float12())) }
	seen := map[parand.Engine]int{}
	for line := range strings.Lines(string(must(os.ReadFile(*vectorFile)))) {
		var v vector
		check(json.Unmarshal([]byte(line), &v))
		seen[v.Engine]++
		for _, kind := range []struct {
			want []string
			hash string // of 2^16 outputs
			next func(source) uint64
		}{{v.U32, v.U32Hash, u32}, {v.U64, "", source.Uint64}, {v.Z, "", z}, {v.F12, v.F12Hash, f12}} {
			s := v.start()
			for i, want := range kind.want {
				if got := kind.next(s); got != must(strconv.ParseUint(want, 16, 64)) {
					t.Fatalf("output %d is %x for %s", i, got, line)
				}
			}
			if kind.hash != "" {
				s, all := v.start(), []byte(nil)
				for range 1 << 16 {
					all = binary.LittleEndian.AppendUint32(all, uint32(kind.next(s)))
				}
				if fmt.Sprintf("%x", sha256.Sum256(all)) != kind.hash {
					t.Fatalf("the hash differs for %s", line)
				}
			}
		}
	}
	if len(seen) != len(prng.Specs)-1 || len(constructors) != len(prng.Specs) { // tiled xoshiro has no peer
		t.Errorf("vectors cover %v", seen)
	}
	t.Log(seen)
}

// This follows docs/engines.md and the published xoshiro256++.
func TestTiledXoshiroFollowsItsDefinition(t *testing.T) {
	rotate := func(x uint64, k int) uint64 { return x<<k | x>>(64-k) }
	const seed, stream, tile = 5, 6, 1 << 40
	got := take(new(engine.NewTiledXoshiro(seed, stream, tile*4096)), 2*4096)
	for lane := range uint64(64) { // of two tiles
		var s [4]uint64
		for half := range uint64(2) {
			w0, w1, w2, w3 := philox.Block(seed, 2<<62+64*tile+2*lane+half, stream)
			s[2*half], s[2*half+1] = uint64(w1)<<32|uint64(w0), uint64(w3)<<32|uint64(w2)
		}
		for i := range uint64(128) {
			if want := rotate(s[0]+s[3], 23) + s[0]; got[lane/32*4096+i/2*64+lane%32*2+i%2] != want {
				t.Fatalf("output %d of lane %d differs", i, lane)
			}
			s = [4]uint64{s[0] ^ s[3] ^ s[1], s[1] ^ s[2] ^ s[0], s[2] ^ s[0] ^ s[1]<<17, rotate(s[3]^s[1], 45)}
		}
	}
}

func TestJumpingEqualsStepping(t *testing.T) {
	for name, start := range constructors {
		r, per := rand.New(rand.NewPCG(1, 2)), outputsIn64Bits(name)
		for _, n := range []int{0, 1, 311, 312, r.IntN(10_000), r.IntN(10_000), 600_000 + r.IntN(10_000)} {
			seed, q, offset := 1+r.Uint64N(1<<31), r.Uint64N(3), r.Uint64N(5)
			stepped, jumped := start(seed, q, offset), start(seed, q, offset)
			take(stepped, n)
			jumped.Skip(uint64(n) * per)
			if !bytes.Equal(must(stepped.MarshalBinary()), must(jumped.MarshalBinary())) || !slices.Equal(take(stepped, 700), take(jumped, 700)) {
				t.Errorf("%s: skipping %d outputs differs from stepping", name, uint64(n)*per)
			}
		}
		for range 3 { // too far to step
			a, b := r.Uint64()>>1, r.Uint64()>>1
			twice := start(1, 0, a)
			if twice.Skip(b); !slices.Equal(take(twice, 700), take(start(1, 0, a+b), 700)) {
				t.Errorf("%s: skipping %d and %d differs from skipping their sum", name, a, b)
			}
		}
	}
}

func TestSubsequenceSpacing(t *testing.T) {
	if !slices.Equal(take(constructors[parand.Xorshift64Star](1, 3, 0), 4), take(constructors[parand.Xorshift64Star](1, 0, 3<<48), 4)) {
		t.Error("xorshift64*: subsequence 3 does not start at 3·2^48")
	}
	// This is lane 1 in the bulk output of cuRAND 10.3.10.
	if e := engine.NewMT19937(1234, 1, 0); e.Uint32() != 0x6f27143c {
		t.Error("MT19937: subsequence 1 differs from cuRAND's lane")
	}
}

func TestGeneratorGivesThePublishedSequence(t *testing.T) {
	for name, start := range constructors {
		for level := range simd.EachLevel() {
			position := uint64(1<<34 - 1000) // a counter of 32 bits carries soon after
			if name == parand.Threefry2x32 {
				position = 1<<33 - 40_000
			}
			g := must(name.New(77, parand.WithStream(2)))
			g.Seek(position)
			got := make([]uint64, 20_000)
			check(parand.Fill(g, got, dist.NewBits[uint64]()))
			if !slices.Equal(got, take(start(77, 2, position/2*outputsIn64Bits(name)), len(got))) {
				t.Errorf("%s, SIMD %v: a Generator's words differ from the engine's", name, level)
			}
		}
	}
}

// The files are of format version 1, and must load for good.
func TestSavedStates(t *testing.T) {
	for name, start := range constructors {
		original, file := start(1234, 3, 1001), "testdata/"+string(name)+"_v1.bin"
		if _, err := os.Stat(file); *update && err != nil {
			check(os.WriteFile(file, must(original.MarshalBinary()), 0o644))
		}
		loaded := start(9, 0, 0)
		loaded.Uint64()
		check(loaded.UnmarshalBinary(must(os.ReadFile(file))))
		for range 700 {
			if check(loaded.UnmarshalBinary(must(loaded.MarshalBinary()))); loaded.Uint64() != original.Uint64() {
				t.Fatalf("%s: the loaded state goes another way", name)
			}
		}

		tag, fields, _ := saved.Unmarshal(must(loaded.MarshalBinary()))
		bad := [][]byte{nil, saved.Marshal("engine/other", fields...), saved.Marshal(tag), saved.Marshal(tag, append(fields, 0)...)}
		if spec, _ := prng.Find(string(name)); spec.Jumps {
			if name == parand.MTGP32 {
				bad = append(bad, saved.Marshal(tag, append(fields[:11:11], make([]uint64, 351)...)...))
			}
			bad = append(bad, saved.Marshal(tag, make([]uint64, len(fields))...))
		}
		for i, state := range bad {
			if loaded.UnmarshalBinary(state) == nil || loaded.Uint64() != original.Uint64() {
				t.Errorf("%s: bad state %d loads, or changes the engine", name, i)
			}
		}
	}
}

func TestFixedPointOfABadSetIsRefused(t *testing.T) {
	set := []uint64{84, 13, 4, 0xc1fb12d4, 0x30dbb971, 0x4b78d9a8, 0xc455d076, 0, 0, 0, 0}
	err := new(engine.MTGP32).UnmarshalBinary(saved.Marshal("engine/mtgp32", append(set, slices.Repeat([]uint64{0xaebb2d45}, 351)...)...))
	if !strings.Contains(fmt.Sprint(err), "constant") {
		t.Errorf("error %v, want one about constant output", err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestDegenerateSeedsAndSetsAreRefused(t *testing.T) {
	for i, err := range []error{
		errorOf(engine.NewMRG32k3a(0xAAAAAAAA55555555, 0, 0)), errorOf(engine.NewMRG31k3p(0xAAAAAAAA55555555, 0, 0)),
		errorOf(engine.NewMRG32k3a(0xAAAAAAAA55555555^4294967087, 0, 0)), // only one component
		errorOf(engine.NewXorshift64Star(0, 0, 0)), errorOf(engine.NewXorshift64Star(1, 65535, 0)),
		errorOf(engine.NewLFSR113FromWords([4]uint32{1, 7, 15, 127}, 0, 0)), errorOf(engine.NewMTGP32(1, 512, 0)),
		errorOf(engine.NewMTGP32FromSet(engine.MTGP32Set{Pos: 351}, 1, 0, 0)), errorOf(engine.NewMTGP32FromSet(engine.MTGP32Set{Pos: 9}, 1, 0, 0)),
		errorOf(parand.MRG32k3a.New(0xAAAAAAAA55555555)), errorOf(parand.Xorshift64Star.New(0)), errorOf(parand.MT19937.New(1 << 32)),
		errorOf(parand.Threefry2x32.New(1, parand.WithStream(1<<32))), errorOf(parand.LFSR113.New(1, parand.WithStream(1<<32))),
		errorOf(parand.Engine("pcg").New(1)),
	} {
		if err == nil {
			t.Errorf("call %d gave no error", i)
		}
	}
}

func Example() {
	e := engine.NewMT19937(5489, 0, 9999)
	fmt.Println(e.Uint32()) // the check value of the C++ standard
	// Output: 4123659995
}

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestZeroValuesPanic(t *testing.T) {
	for name, construct := range constructors {
		zero := reflect.New(reflect.TypeOf(construct(1, 0, 0)).Elem())
		for method, value := range zero.Methods() {
			arguments := []reflect.Value{reflect.ValueOf(uint64(1))}[:method.Type.NumIn()-1]
			if !strings.Contains(strings.ToLower(method.Name), "marshal") && !strings.Contains(panicOf(func() { value.Call(arguments) }), "constructor") {
				t.Errorf("%s of a zero %s does not say what is wrong", method.Name, name)
			}
		}
		if _, err := json.Marshal(zero.Interface()); err == nil {
			t.Errorf("a zero %s was saved", name)
		}
	}
}

func TestStreamsDoNotWrap(t *testing.T) {
	for _, name := range []parand.Engine{parand.Threefry2x32, parand.LFSR113} {
		constructors[name](1, 1<<32-1, 0)
		if message := panicOf(func() { constructors[name](1, 1<<32, 0) }); !strings.Contains(message, "stream = 4294967296") {
			t.Errorf("%s panics with %s", name, message)
		}
	}
	if _, err := engine.NewLFSR113FromWords([4]uint32{2, 8, 16, 128}, 1<<32, 0); err == nil {
		t.Error("NewLFSR113FromWords took stream 2^32")
	}
}

func TestMTGP32StreamsPastItsSetsAreJumps(t *testing.T) {
	e := must(engine.NewMTGP32(5, 7, 0))
	for range 3 * 2 {
		e.Skip(1 << 63)
	}
	if g := must(parand.MTGP32.New(5, parand.WithStream(3*512+7))); !slices.Equal(take(g, 400), take(&e, 400)) {
		t.Error("stream 3·512+7 is not set 7 after 3·2^64 outputs")
	}
	// These shared their 9 bits of set and 32 bits of seed.
	parent := must(parand.MTGP32.New(3))
	if a, b := parent.Split(21914), parent.Split(415020); a.Uint64() == b.Uint64() {
		t.Error("two children are the same")
	}
}
