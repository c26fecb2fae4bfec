package parand_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
)

// The file was packed in Python from docs/values.md. It must load for good.
func savedVersion1() []byte { return must(os.ReadFile("testdata/state_v1.bin")) }

func TestVersion1StateLoads(t *testing.T) {
	g := parand.New(9)
	parand.Draw(g, words) // what it has computed ahead must not survive
	check(g.UnmarshalBinary(savedVersion1()))
	if g.Seed() != 1234 || g.Stream() != 4095 || g.Position() != 1000001 {
		t.Errorf("seed %d, stream %d, position %d", g.Seed(), g.Stream(), g.Position())
	}
	if !bytes.Equal(must(g.MarshalBinary()), savedVersion1()) {
		t.Error("saving again gives other bytes")
	}
}

func TestBadStateIsRefused(t *testing.T) {
	good := savedVersion1()
	resealed := func(old, replacement string) []byte {
		body := bytes.Replace(good[:len(good)-4], []byte(old), []byte(replacement), 1)
		return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
	}
	refused := func(state []byte, want string) {
		t.Helper()
		g := parand.New(9)
		if err := g.UnmarshalBinary(state); err == nil || !strings.Contains(fmt.Sprint(err), want) || g.Seed() != 9 || g.Position() != 0 {
			t.Errorf("%q: error %v, want one with %q and no change", state, err, want)
		}
	}
	refused([]byte("pcg:0123456789abcdef"), "not the saved state")
	refused(resealed("d\x01", "d\x63"), "version 99")
	refused(resealed("philox", "future"), `"future4x32-10"`)
	refused(append(slices.Clone(good), 0), "damaged")
	for i := range good {
		refused(good[:i], "")
		flipped := slices.Clone(good)
		flipped[i] ^= 0x10
		refused(flipped, "")
	}
}

func FuzzStateRoundTrip(f *testing.F) {
	f.Add(savedVersion1())
	f.Fuzz(func(t *testing.T, state []byte) {
		var g parand.Generator
		if g.UnmarshalBinary(state) == nil && !bytes.Equal(must(g.MarshalBinary()), state) {
			t.Errorf("%q loads, but saves differently", state)
		}
	})
}

func TestStateSurvivesJSON(t *testing.T) {
	var saved, loaded struct {
		G      *parand.Generator
		Points *qmc.Sobol
		Sum    *kernel.Sum
		Spread *kernel.Moments
	}
	saved.G, saved.Points, saved.Sum, saved.Spread = must(parand.XORWOW.New(3)), must(qmc.NewSobol32(2, 1)), new(kernel.Sum), new(kernel.Moments)
	saved.G.Seek(5)
	saved.Points.Seek(6)
	saved.Sum.Add(7)
	saved.Spread.Add(8)
	if err := json.Unmarshal(must(json.Marshal(saved)), &loaded); err != nil {
		t.Fatal(err)
	}
	if loaded.G.Uint32() != saved.G.Uint32() || loaded.Points.Position() != 6 || loaded.Sum.Value() != 7 || loaded.Spread.Mean() != 8 {
		t.Errorf("loaded %+v", loaded)
	}
	if err := loaded.G.UnmarshalText([]byte("?")); err == nil || loaded.G.Position() != 6 {
		t.Errorf("bad text: error %v at position %d", err, loaded.G.Position())
	}
}

func TestAGeneratorIsASourceForDraws(t *testing.T) {
	one, other := parand.New(1), parand.New(1)
	if dist.DrawNormal[float32](one, 0, 1) != parand.Draw(other, must(dist.NewNormal[float32](0, 1))) ||
		dist.DrawGamma(one, 2.5, 1) != parand.Draw(other, must(dist.NewGamma(2.5, 1))) || one.Position() != 3 {
		t.Error("the two ways to draw differ")
	}
}

func TestUnreadBytesBelongToTheGenerator(t *testing.T) {
	want := make([]byte, 40)
	must(parand.New(1).Reader().Read(want))
	for piece := 1; piece <= 5; piece++ {
		g, got := parand.New(1), make([]byte, len(want)/piece*piece)
		for part := range slices.Chunk(got, piece) {
			must(g.Reader().Read(part))
			if kernel.Run(g, kernel.Threads(1), func(*kernel.Thread) { panic("undone") }) == nil {
				t.Fatal("no error")
			}
			state := must(g.MarshalBinary())
			g = new(parand.Generator)
			must(0, g.UnmarshalBinary(state))
		}
		if !bytes.HasPrefix(want, got) {
			t.Errorf("pieces of %d give %x, want %x", piece, got, want)
		}
	}
	for _, spare := range []uint64{0, 1, 0x2ff, 1 << 32, 1<<32 | 0x1ff} {
		if new(parand.Generator).UnmarshalBinary(saved.Marshal(string(parand.Philox), 1, 0, 2, spare)) == nil {
			t.Errorf("spare bytes %#x were loaded", spare)
		}
	}
}
