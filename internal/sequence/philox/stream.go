package philox

// A Stream gives the words of one stream in order, and keeps them in a GPU's
// registers: they shift along, since an index would put them in memory.
type Stream struct {
	seed, stream   uint64
	block          uint64 // the next to compute
	w0, w1, w2, w3 uint32
	left           uint32 // of those, from w0 on
}

// NewStream returns a stream at the word with the given position.
func NewStream(seed, stream, position uint64) Stream {
	s := Stream{seed: seed, stream: stream}
	s.Skip(position)
	return s
}

// Place returns the arguments of NewStream that give s.
func (s *Stream) Place() (seed, stream, position uint64) {
	return s.seed, s.stream, 4*s.block - uint64(s.left)
}

func (s *Stream) refill() {
	s.w0, s.w1, s.w2, s.w3 = Block(s.seed, s.block, s.stream)
	s.block++
	s.left = 4
}

func (s *Stream) shift() uint32 {
	w := s.w0
	s.w0, s.w1, s.w2, s.left = s.w1, s.w2, s.w3, s.left-1
	return w
}

// Uint32 returns the next word.
func (s *Stream) Uint32() uint32 {
	if s.left == 0 {
		s.refill()
	}
	return s.shift()
}

// Uint64 returns the next two words, the first as the low half.
func (s *Stream) Uint64() uint64 {
	if s.left < 2 {
		last, odd := s.w0, s.left == 1
		if s.refill(); odd {
			return uint64(s.shift())<<32 | uint64(last)
		}
	}
	pair := uint64(s.w1)<<32 | uint64(s.w0)
	s.w0, s.w1, s.left = s.w2, s.w3, s.left-2
	return pair
}

// Skip passes over n words, in constant time.
func (s *Stream) Skip(n uint64) {
	if held := uint64(s.left); n > held {
		s.block += (n - held) / 4
		s.refill()
		n = (n - held) % 4
	}
	for range n {
		s.shift()
	}
}
