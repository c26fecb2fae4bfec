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

// Restart makes s equal to NewStream(seed, stream, 0), which a processor would first build elsewhere.
func (s *Stream) Restart(seed, stream uint64) {
	s.seed, s.stream, s.block, s.w0, s.w1, s.w2, s.w3, s.left = seed, stream, 0, 0, 0, 0, 0, 0
}

// Place returns the arguments of NewStream that give s.
func (s *Stream) Place() (seed, stream, position uint64) {
	return s.seed, s.stream, 4*s.block - uint64(s.left)
}

// Refill computes the next block, for a stream that holds no words.
func (s *Stream) Refill() {
	s.w0, s.w1, s.w2, s.w3 = Block(s.seed, s.block, s.stream)
	s.block++
	s.left = 4
}

// Held returns how many words s has computed and not yet given.
func (s *Stream) Held() uint32 { return s.left }

// Upcoming names the block that s needs next.
func (s *Stream) Upcoming() (seed, stream, block uint64) { return s.seed, s.stream, s.block }

// Supply gives that block to a stream that holds no words.
func (s *Stream) Supply(words *[4]uint32) {
	s.w0, s.w1, s.w2, s.w3, s.left = words[0], words[1], words[2], words[3], 4
	s.block++
}

func (s *Stream) shift() uint32 {
	w := s.w0
	s.w0, s.w1, s.w2, s.left = s.w1, s.w2, s.w3, s.left-1
	return w
}

// Uint32 returns the next word.
func (s *Stream) Uint32() uint32 {
	if s.left == 0 {
		s.Refill()
	}
	return s.shift()
}

// Uint64 returns the next two words, the first as the low half.
func (s *Stream) Uint64() uint64 {
	if s.left < 2 {
		last, odd := s.w0, s.left == 1
		if s.Refill(); odd {
			return uint64(s.shift())<<32 | uint64(last)
		}
	}
	return s.HeldPair()
}

// HeldPair is Uint64 for a stream that holds two words or more.
func (s *Stream) HeldPair() uint64 {
	pair := uint64(s.w1)<<32 | uint64(s.w0)
	s.w0, s.w1, s.left = s.w2, s.w3, s.left-2
	return pair
}

// Skip passes over n words, in constant time.
func (s *Stream) Skip(n uint64) {
	if held := uint64(s.left); n > held {
		s.block += (n - held) / 4
		s.Refill()
		n = (n - held) % 4
	}
	for range n {
		s.shift()
	}
}

// SkipStreams moves to the same word of a later stream.
func (s *Stream) SkipStreams(n uint64) {
	left := s.left
	if s.stream += n; left > 0 {
		s.block--
		s.Refill()
		s.Skip(uint64(4 - left))
	}
}
