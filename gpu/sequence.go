package gpu

import (
	"reflect"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// A sequence is a generator's words. The source is nil for Philox, which each kernel computes itself.
type sequence struct {
	seed, stream uint64
	source       prng.Source
	engine       fillcode.Engine
}

func sequenceOf(g *parand.Generator) sequence {
	s := sequence{seed: g.Seed(), stream: g.Stream()}
	if spec, _ := prng.Find(string(g.Engine())); spec != prng.PhiloxSpec {
		s.source, s.engine = hidden.Of(g).Source(spec, s.seed, s.stream), fillcode.FindEngine(spec.Name)
	}
	return s
}

// batchWords bounds the words that an engine stores for a sampler to read.
const batchWords = 1 << 27

// words readies n words for the next launch. An engine other than Philox stores them in the queue's scratch memory.
func (from sequence) words(q device.Session, position, n uint64) (fillcode.Words, error) {
	if from.source == nil {
		return fillcode.Words{Seed: from.seed, Stream: from.stream, Position: position}, nil
	}
	work := from.source.Launch(position, n)
	scratch, err := q.Scratch(4 * work.Threads * work.ThreadWords)
	if err != nil {
		return fillcode.Words{}, err
	}
	return fillcode.Words{Stored: uint64(scratch) + 4*work.Skip}, from.storeAt(q, work, uint64(scratch), n)
}

func (from sequence) storeAt(q device.Session, work prng.Launch, address, n uint64) error {
	return q.Run(from.engine.Words(address, n, work.Threads, work.ThreadWords), reflect.ValueOf(work.Argument).Elem())
}

// inBatches calls launch for n elements of so many words each, in parts that one launch can take.
func (from sequence) inBatches(q device.Session, position, n, each uint64, launch func(start, count uint64, w fillcode.Words) error) error {
	batch := q.Part(fillcode.MostElements, 1)
	if from.source != nil {
		batch = min(batch, batchWords/each)
	}
	for start := uint64(0); start < n; start += batch {
		count := min(n-start, batch)
		w, err := from.words(q, position+start*each, count*each)
		if err == nil {
			err = launch(start, count, w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
