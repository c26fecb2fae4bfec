package parand_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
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
