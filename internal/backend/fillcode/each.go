package fillcode

// This file plans the launches that read arrays: check.h, each.h and select.h.

// MostElements is the most that one of these launches takes, since they count in 32 bits.
const MostElements = 1 << 29

// Octaves is the number of exponents that a key of select.h can have.
const Octaves = 1 << 12

// runs has the elements that a block takes in each skeleton.
var runs = map[string]uint64{"check": 1 << 11, "each": 1 << 12, "select": 1 << 14}

// An Operand is an array in device memory.
type Operand struct {
	Address uint64
	Size    uint32 // of an element
	Each    uint32 // masks an index: all ones, or 0 if the one element stands for all
}

// Operands are the parameters of a Family.
type Operands struct {
	A, B Operand
	// Failure is the address of a number that starts at zero. Check raises it to the bitwise
	// complement of the lowest index with bad parameters, and Each then does nothing.
	Failure uint64
}

// Words says where a launch gets its words: from the address Stored, or from Philox if that is 0.
type Words struct{ Seed, Stream, Position, Stored uint64 }

func elementwise(id ID, slots, size, first, end uint64, w Words) Launch {
	return Launch{ID: id, Blocks: ceilDiv(end, runs[id.Skeleton]), Job: Job{slots, size, first, end, w.Seed, w.Stream, w.Position, [5]uint64{w.Stored}}}
}

// Check tries n elements, whose indices count from start.
func (f *Fill) Check(start, n uint64) Launch {
	return elementwise(f.id("check"), 0, 0, 0, n, Words{Position: start})
}

// Each fills elements. Its slots count from an address that is aligned for a group of them.
func (f *Fill) Each(out Output, w Words) Launch {
	const group = 4
	first := out.Address / out.Size % group
	w.Position -= first * uint64(f.Words)
	return elementwise(f.id("each"), out.Address-first*out.Size, out.Size, first, first+out.N, w)
}

// A Selection is the last argument of select.h. The first pass has no Room.
type Selection struct {
	FirstIndex    uint64 // of the launch's first weight
	Keys, Indices uint64 // addresses
	Room          uint64 // for so many of each
	LastOctave    uint64
}

// Select makes a pass over n weights, with a sampling.Tally at an address.
func Select(n, tally uint64, w Words) Launch {
	return elementwise(ID{Skeleton: "select"}, tally, 0, 0, n, w)
}
