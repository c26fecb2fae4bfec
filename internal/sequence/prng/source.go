package prng

import "github.com/parand-go/parand/internal/numeric/simd"

// A Source gives the words of one stream at any position. It remembers where it was, so that
// reading on needs no jump, and is not safe for concurrent use.
type Source interface {
	Words(dst []uint32, position uint64)
	// Units writes uniform floats in [0, 1) of so many words each, where the engine can do that in one pass. It returns which words of dst it has set.
	Units(dst []uint32, position uint64, floatWords int) (from, to int)
	// Fork returns a Source for another goroutine.
	Fork() Source
	// Launch describes the GPU kernel that makes the given words.
	Launch(position, words uint64) Launch
}

// A Launch describes a GPU launch in which each of Threads threads writes the next ThreadWords
// words. For a Mersenne twister, a block of threads counts as one thread.
type Launch struct {
	Argument             any // points to the kernel's argument, whose type selects the kernel
	Threads, ThreadWords uint64
	Skip                 uint64 // words that come before the first one asked for
}

// A streamState is a State that can also run on a GPU.
type streamState[E any] interface {
	State[E]
	launch(words uint64) Launch
}

// A place is a state, and the number of outputs before it.
type place[E any] struct {
	state   E
	outputs uint64
}

// A cursor is the Source of every engine but Philox.
type cursor[E any, P streamState[E]] struct {
	spec *Spec
	*places[E]
}

// places has no pointers, so the allocator aligns it, and with it end, for vectors.
type places[E any] struct {
	// Callers compute ahead and come back, so the start of the last read is kept.
	end, start, origin place[E]
	scratch            [256]uint32
}

func newCursor[E any, P streamState[E]](spec *Spec, origin P) *cursor[E, P] {
	at := place[E]{state: *origin}
	return &cursor[E, P]{spec, &places[E]{end: at, start: at, origin: at}}
}

func (c *cursor[E, P]) Fork() Source { return &cursor[E, P]{c.spec, new(*c.places)} }

// seek moves end to the output that holds the word at position.
func (c *cursor[E, P]) seek(position uint64) {
	target := position / c.spec.outputWords
	if target < c.start.outputs {
		c.end = c.origin
	} else if target < c.end.outputs {
		c.end = c.start
	}
	gap := target - c.end.outputs
	if gap > c.spec.stepsPerJump {
		P(&c.end.state).Skip(gap)
		gap = 0
	}
	for words := gap * c.spec.outputWords; words > 0; {
		part := min(words, uint64(len(c.scratch)))
		P(&c.end.state).Fill(c.scratch[:part])
		words -= part
	}
	c.end.outputs = target
	c.start = c.end
}

func (c *cursor[E, P]) Words(dst []uint32, position uint64) {
	if len(dst) == 0 {
		return
	}
	c.seek(position)
	state, pair, unit := P(&c.end.state), c.scratch[:2], c.spec.outputWords
	c.end.outputs = (position+uint64(len(dst))-1)/unit + 1
	if position%unit != 0 {
		state.Fill(pair)
		dst[0], dst = pair[1], dst[1:]
	}
	whole := len(dst) &^ int(unit-1)
	state.Fill(dst[:whole])
	if whole < len(dst) {
		state.Fill(pair)
		dst[whole] = pair[0]
	}
}

func (c *cursor[E, P]) Units(dst []uint32, position uint64, floatWords int) (from, to int) {
	e, fuses := any(&c.end.state).(*TiledXoshiro)
	if from = int(-position % rowWords); !fuses || simd.Active() == simd.None || from%floatWords != 0 || len(dst) < from+rowWords {
		return 0, 0
	}
	to = from + (len(dst)-from)/rowWords*rowWords
	c.seek(position + uint64(from))
	e.fillUnits(dst[from:to], floatWords)
	c.end.outputs += uint64(to-from) / c.spec.outputWords
	return from, to
}

func (c *cursor[E, P]) Launch(position, words uint64) Launch {
	c.seek(position)
	state, half := c.end.state, position%c.spec.outputWords
	launch := P(&state).launch(words + half)
	launch.Skip += half
	return launch
}
