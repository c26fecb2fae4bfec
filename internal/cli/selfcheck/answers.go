package selfcheck

import (
	"fmt"
	"slices"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/sequences"
)

// Other libraries gave these words; engine/testdata/vectors.jsonl has many more.
var answers = []struct {
	engine, peer       string
	seed, stream, word uint64
	want               [2]uint32
}{
	{"philox4x32-10", "cuRAND", 0, 4095, 3, [2]uint32{0xc543eaf4, 0x99379cc1}},
	{"xorwow", "cuRAND", 0, 4095, 3, [2]uint32{0x18770558, 0x65b9d8f2}},
	{"mrg32k3a", "cuRAND", 0, 4095, 3, [2]uint32{0xd9a8238e, 0x75683fcc}},
	{"threefry2x32-20", "rocRAND", 0, 4095, 3, [2]uint32{0x4f4f2052, 0x54c77644}},
	{"threefry2x64-20", "rocRAND", 0, 4095, 6, [2]uint32{0x47a989a0, 0x1467eb6e}},
	{"threefry4x32-20", "Random123", 1, 1, 5, [2]uint32{0xdccc58ce, 0xd2f58a84}},
	{"threefry4x64-20", "Random123", 1234, 1, 2 * 1099511634565, [2]uint32{0xaba6d774, 0xe5826eef}},
	{"mt19937", "std::mt19937", 0, 0, 1000001, [2]uint32{0x56a55749, 0x56f7a3b5}},
	{"xorshift64star", "ILGPU", 1234, 0, 2, [2]uint32{0x1ffcd35f, 0x4dda7775}},
}

func (c Checker) knownAnswers() Result {
	r := Result{Check: "known answers", Where: "cpu", Detail: fmt.Sprint(len(answers), " engines equal their peers")}
	for _, a := range answers {
		s := sequences.Settings{Engine: a.engine, Seed: a.seed, Stream: a.stream, Dims: 1}
		values, err := c.take(s, catalog.Erase(dist.NewBits[uint32]()), a.word, 4096, nil) // enough for the vector code
		if got := dtype.View[uint32](values)[:2]; err == nil && !slices.Equal(got, a.want[:]) {
			err = fmt.Errorf("%s gives %08x, and %s %08x", a.engine, got, a.peer, a.want)
		}
		if r.Failure = err; err != nil {
			break
		}
	}
	return r
}
