package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// A vec is one vector value. It is assigned once.
type vec struct {
	// home is where memory holds the value: always for constants, arguments and
	// inputs, and once spilled for results.
	home *operand.Mem
	// invariant values are the same in every turn of a loop.
	invariant bool
}

func inMemory(m operand.Mem) *vec  { return &vec{home: &m} }
func invariant(m operand.Mem) *vec { return &vec{home: &m, invariant: true} }

// A step is one operation, waiting for registers.
type step struct {
	inputs []*vec
	emit   func(*registers)
}

// A stream records the operations on one vector of values.
type stream struct {
	routine *routine
	index   int // among the streams of one loop iteration
	isLast  bool
	joints  int // that it has passed
	// Streams take turns by groups, each usually of one step.
	groups   [][]step
	grouping bool
}

func (s *stream) record(emit func(*registers), inputs ...*vec) {
	if !s.grouping {
		s.groups = append(s.groups, nil)
	}
	last := &s.groups[len(s.groups)-1]
	*last = append(*last, step{inputs, emit})
}

// together keeps other streams from coming between the operations of describe,
// so that its temporaries are live in one stream at a time.
func (s *stream) together(describe func()) {
	if s.grouping {
		describe()
		return
	}
	s.groups = append(s.groups, nil)
	s.grouping = true
	describe()
	s.grouping = false
}

// interleave merges streams that recorded the same description.
func interleave(streams []*stream) []step {
	var steps []step
	for g := range streams[0].groups {
		for _, s := range streams {
			steps = append(steps, s.groups[g]...)
		}
	}
	return steps
}

// lanes64 returns a constant that repeats the given 64-bit lanes.
func lanes64(pattern ...uint64) *vec {
	lanes := make([]uint64, isa.bytes/8)
	for i := range lanes {
		lanes[i] = pattern[i%len(pattern)]
	}
	key := fmt.Sprint(lanes)
	if isa.constants[key] == nil {
		isa.constants[key] = invariant(isa.constant(lanes))
	}
	return isa.constants[key]
}

func lanes32(lanes ...uint64) *vec {
	return lanes64(lanes[1]<<32|lanes[0], lanes[3]<<32|lanes[2], lanes[5]<<32|lanes[4], lanes[7]<<32|lanes[6])
}

func u64(x uint64) *vec  { return lanes64(x) }
func u32(x uint32) *vec  { return u64(uint64(x)<<32 | uint64(x)) }
func f64(x float64) *vec { return u64(math.Float64bits(x)) }
func f32(x float32) *vec { return u32(math.Float32bits(x)) }
