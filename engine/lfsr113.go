package engine

import "github.com/parand-go/parand/internal/sequence/prng"

// LFSR113 is L'Ecuyer's combined Tausworthe generator (1999). Its 2^32 subsequences
// lie 2^55 outputs apart. A 64-bit
// seed gives the four words through SplitMix64.
type LFSR113 struct {
	narrow[prng.LFSR113, *prng.LFSR113]
}

// NewLFSR113 returns the engine at an offset into a stream. It panics unless the stream is below 2^32.
func NewLFSR113(seed, stream, offset uint64) LFSR113 { return must(newLFSR113(seed, stream, offset)) }

func newLFSR113(seed, stream, offset uint64) (e LFSR113, err error) {
	e.state.Seed(seed, stream)
	err = e.start(offset, checkNarrowStream(stream))
	return e, err
}

// NewLFSR113FromWords takes the four state words directly, like rocRAND's device API. They should
// be at least 2, 8, 16 and 128. A smaller word leaves its component at zero, which weakens the
// engine. It is an error if all four are too small, or if the stream is 2^32 or more.
func NewLFSR113FromWords(words [4]uint32, stream, offset uint64) (e LFSR113, err error) {
	if err = checkNarrowStream(stream); err == nil {
		err = e.state.SeedWords(words, stream)
	}
	err = e.start(offset, err)
	return e, err
}
