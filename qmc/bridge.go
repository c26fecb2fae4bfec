package qmc

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/anyarray"
)

// A Bridge builds Brownian paths from standard normals, starting with the coarsest movement: the
// end, then the middle given both ends, and so on. That puts most of a path's variance in its first
// normals, where Sobol points are most even.
//
// A path has one or more factors, which are independent Brownian motions that are 0 at time 0. It
// takes one normal and gives one result for each time and factor. The factors of one time are
// adjacent. A Bridge is immutable and safe to share.
type Bridge struct {
	factors int
	steps   []bridgeStep
	reach   float64 // the greatest level, for normals of size 1
}

// A bridgeStep sets the level at one time from those at two others. Time 0 is −1.
type bridgeStep struct {
	at, left, right            int
	fromLeft, fromRight, noise float64
}

// NewBridge returns the bridge for increasing positive times.
func NewBridge(times []float64, factors int) (*Bridge, error) {
	if len(times) == 0 || factors < 1 || factors > math.MaxInt32/len(times) {
		return nil, fmt.Errorf("qmc: bridge: %d times and %d factors, want at least 1 of each and fewer than 2^31 in all", len(times), factors)
	}
	timeOf := func(i int) float64 {
		if i < 0 {
			return 0
		}
		return times[i]
	}
	for i, t := range times {
		if !(t > timeOf(i-1) && t <= math.MaxFloat64) {
			return nil, fmt.Errorf("qmc: bridge: times[%d] = %v, want a finite number above %v", i, t, timeOf(i-1))
		}
	}

	last := len(times) - 1
	b := &Bridge{factors: factors, steps: []bridgeStep{{at: last, left: -1, right: -1, noise: math.Sqrt(times[last])}}}
	for gaps := [][2]int{{-1, last}}; len(gaps) > 0; gaps = gaps[1:] {
		left, right := gaps[0][0], gaps[0][1]
		if right-left < 2 {
			continue
		}
		at := left + (right-left)/2
		before, after, span := times[at]-timeOf(left), times[right]-times[at], times[right]-timeOf(left)
		b.steps = append(b.steps, bridgeStep{at, left, right, after / span, before / span, math.Sqrt(before * (after / span))})
		gaps = append(gaps, [2]int{left, at}, [2]int{at, right})
	}
	levels := make([]float64, 1+len(times))
	for _, s := range b.steps {
		levels[s.at+1] = s.level(levels[s.left+1], levels[s.right+1], 1)
	}
	b.reach = slices.Max(levels)
	return b, nil
}

// Dims returns the number of normals in a path: the number of times multiplied by the number of
// factors.
func (b *Bridge) Dims() int { return len(b.steps) * b.factors }

// Levels sets dst to the paths' values at each time. normals holds whole paths, one after the
// other, as [Fill] gives them. dst must be as long as normals. It may be normals itself, but must
// not overlap it otherwise. float32 needs times below about 1e74.
func Levels[T dist.Float](b *Bridge, dst, normals []T) error {
	return buildPaths(b, dst, normals, false)
}

// Increments is like [Levels], but gives each value's change since the previous time.
func Increments[T dist.Float](b *Bridge, dst, normals []T) error {
	return buildPaths(b, dst, normals, true)
}

// Step builds a path from one normal at a time, which suits a kernel. Call it for
// each dim from 0 to Dims()−1, in order; path[:Dims()] then holds what [Levels] gives.
func (b *Bridge) Step(path []float64, dim int, normal float64) {
	step, factor := dim, 0
	if b.factors > 1 {
		step, factor = dim/b.factors, dim%b.factors
	}
	s := &b.steps[step]
	var left, right float64
	if s.left >= 0 {
		left = path[s.left*b.factors+factor]
	}
	if s.right >= 0 {
		right = path[s.right*b.factors+factor]
	}
	path[s.at*b.factors+factor] = s.level(left, right, normal)
}

func (s *bridgeStep) level(left, right, normal float64) float64 {
	return math.FMA(s.noise, normal, math.FMA(s.fromLeft, left, s.fromRight*right))
}

// buildPaths computes in float64, so that small increments survive in float32.
func buildPaths[T dist.Float](b *Bridge, dst, normals []T, increments bool) error {
	greatestStep := func() float64 { return float64(2 * 9.2 * b.reach) } // between the farthest normals
	switch {
	case b == nil:
		return errors.New("qmc: the bridge is nil")
	case anyarray.ExtentOf(dst).Straddles(anyarray.ExtentOf(normals)):
		return errors.New("qmc: bridge: the normals overlap the destination; pass a copy, or exactly the destination")
	case math.IsInf(float64(T(greatestStep())), 0):
		return fmt.Errorf("qmc: bridge: paths may reach %.3g, which does not fit a %T; use float64 or smaller times", greatestStep(), T(0))
	case b.Dims() == 0 || len(dst) != len(normals) || len(dst)%b.Dims() != 0:
		return fmt.Errorf("qmc: bridge: %d results for %d normals, want equal multiples of %d", len(dst), len(normals), b.Dims())
	}
	levels := make([]float64, b.factors+b.Dims()) // from time 0
	for path := range slices.Chunk(normals, b.Dims()) {
		for i, s := range b.steps {
			at, left, right := levels[(s.at+1)*b.factors:], levels[(s.left+1)*b.factors:], levels[(s.right+1)*b.factors:]
			for f, z := range path[i*b.factors:][:b.factors] {
				at[f] = s.level(left[f], right[f], float64(z))
			}
		}
		for i, level := range levels[b.factors:] {
			if increments {
				level -= levels[i]
			}
			dst[i] = T(level)
		}
		dst = dst[b.Dims():]
	}
	return nil
}
