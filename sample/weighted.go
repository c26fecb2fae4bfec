package sample

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/job/sampling"
)

// ChooseWeighted sets dst to distinct indices of weights, each drawn in proportion to its weight
// among those left. Weights are finite and not negative, and at least len(dst) must be positive.
//
// Method: each item gets a key, which is an exponential value from two words divided by the item's
// weight. The items with the smallest keys are chosen, smallest first (Efraimidis and Spirakis,
// "Weighted random sampling with a reservoir", 2006).
func ChooseWeighted[T dist.Integer, W dist.Float](g *parand.Generator, dst []T, weights []W) error {
	if g == nil {
		return errNilGenerator
	}
	if err := checkWeighted[T](len(dst), weights); err != nil {
		return fmt.Errorf("sample: %w", err)
	}
	if end := *g; end.Skip(2*uint64(len(weights))) != nil {
		return g.Skip(2 * uint64(len(weights))) // says why
	}
	exponential, _ := dist.NewExponential(1.0)
	first := earliest{k: len(dst), before: sampling.Never, roughly: math.Inf(1), kept: make([]arrival, 0, min(len(weights), 2*len(dst)+16))}
	waits := make([]float64, min(len(weights), 1<<12))
	for at := 0; at < len(weights); at += len(waits) {
		part := weights[at:min(at+len(waits), len(weights))]
		if err := parand.Fill(g, waits[:len(part)], exponential); err != nil {
			return err
		}
		for i, w := range part {
			if waits[i] > first.roughly*float64(w) { // which spares most items their division
				continue
			}
			if time := sampling.Time(waits[i], float64(w)); time < first.before {
				first.add(arrival{time, at + i})
			}
		}
	}
	first.trim()
	slices.SortFunc(first.kept, compareArrivals)
	for i := range dst {
		dst[i] = T(first.kept[i].index)
	}
	return nil
}

func checkWeighted[T dist.Integer, W dist.Float](k int, weights []W) error {
	positive := 0
	for i, w := range weights {
		if !sampling.IsWeight(float64(w)) {
			return sampling.WeightError(i, float64(w))
		}
		if w > 0 {
			positive++
		}
	}
	if positive < k {
		return sampling.TooFewError(k, positive)
	}
	return sampling.CheckIndices[T](uint64(len(weights)))
}

type arrival struct {
	time  uint64
	index int
}

// earliest keeps the first k arrivals among a few times as many.
type earliest struct {
	k       int
	kept    []arrival
	before  uint64  // no arrival from this time on can be among them
	roughly float64 // sampling.Above of that
}

func (e *earliest) add(a arrival) {
	if e.kept = append(e.kept, a); len(e.kept) >= 2*e.k+16 {
		e.trim()
	}
}

func compareArrivals(a, b arrival) int {
	if a.time == b.time {
		return cmp.Compare(a.index, b.index)
	}
	return cmp.Compare(a.time, b.time)
}

// trim keeps the first k in any order, by Hoare's selection. The times are random, so any pivot will do.
func (e *earliest) trim() {
	if len(e.kept) <= e.k {
		return
	}
	for rest, k := e.kept, e.k; ; {
		last := len(rest) - 1
		rest[last/2], rest[last] = rest[last], rest[last/2]
		pivot, earlier := rest[last], 0
		for i, a := range rest[:last] {
			_, tie := bits.Sub64(uint64(a.index), uint64(pivot.index), 0)
			_, isEarlier := bits.Sub64(a.time, pivot.time, tie)
			rest[i], rest[earlier] = rest[earlier], a
			earlier += int(isEarlier)
		}
		switch rest[last], rest[earlier] = rest[earlier], pivot; {
		case k < earlier:
			rest = rest[:earlier]
		case k > earlier:
			rest, k = rest[earlier+1:], k-earlier-1
		default:
			e.before, e.roughly, e.kept = pivot.time, sampling.Above(pivot.time), e.kept[:e.k]
			return
		}
	}
}
