package dist

import (
	"math"

	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// TruncatedNormal is the distribution of a normal, given that it lies from low to high.
//
// Method: rejection, starting from four words, from a normal, a uniform or an exponential
// law, whichever suits the interval (Robert, "Simulation of truncated normal variables",
// 1995). In a tail the value is an offset from the nearer bound, so it is right however
// far out that lies.
//
// Range: low to high. Rounding can reach both.
type TruncatedNormal[T Float] struct {
	compound[T, *TruncatedNormal[T], truncatedNormal, *truncatedNormal]
}

// NewTruncatedNormal returns the normal with the given mean and standard deviation, each up
// to 1e300, cut to an interval. The bounds are values, not multiples of sd, and low may be
// −Inf or high +Inf.
//
//parand:distribution truncnormal mean=0 sd=1 low high
//parand:summary a normal from low to high, which may be -Inf and +Inf
//parand:python truncated_normal low high loc:mean scale:sd
//parand:range low to high, which may be infinite
//parand:method Robert's rejection
//parand:words 4
//parand:try 20, 8, x, x+s
//parand:bench low=-2 high=2; low=5.5 high=1e6
func NewTruncatedNormal[T Float](mean, sd, low, high T) (*TruncatedNormal[T], error) {
	d := new(TruncatedNormal[T])
	return d.finish(d.init(mean, sd, low, high), mean, sd, low, high)
}

const truncatedNormalCall = "truncnormal mean=%v sd=%v low=%v high=%v"

func (d *TruncatedNormal[T]) finish(err error, mean, sd, low, high T) (*TruncatedNormal[T], error) {
	d.inverse = newTableInverse[T](d, d.sampler.limits, func() []inversion.Curve {
		return truncatedNormalCurves(float64(mean), float64(sd), float64(low), float64(high))
	})
	return finish(d, err, truncatedNormalCall, mean, sd, low, high)
}

// truncatedNormalCurves counts units from the peak, or from 0 if that is within reach, since floats are closest there.
func truncatedNormalCurves(mean, sd, low, high float64) []inversion.Curve {
	peak := approx.Clamp(mean, low, high)
	start := (peak - mean) / sd
	unit, origin := min(sd/max(1, math.Abs(start)), high-low), peak
	if unit == 0 {
		return []inversion.Curve{inversion.Point(peak, 1)}
	}
	if math.Abs(peak) < 64*unit {
		origin = 0
	}
	centre := (peak - origin) / unit
	return []inversion.Curve{inversion.Bell{
		LogDensity: func(s float64) float64 {
			if s < (low-origin)/unit || s > (high-origin)/unit {
				return math.Inf(-1)
			}
			z := float64((s - centre) * (unit / sd))
			return float64(-z * math.FMA(z, 0.5, start))
		},
		Value:  func(s float64) inversion.Value { return inversion.Value{Anchor: origin, Offset: float64(s * unit)} },
		Centre: centre, Width: 1,
	}.Curve().Within((low-origin)/unit, (high-origin)/unit)}
}

// DrawTruncatedNormal draws one value of the distribution that [NewTruncatedNormal] returns.
// It panics if a parameter is bad.
func DrawTruncatedNormal[T Float, S Source](source S, mean, sd, low, high T) T {
	var d TruncatedNormal[T]
	check(d.init(mean, sd, low, high))
	return T(d.sampler.sample(take(source, 4)))
}

func (d *TruncatedNormal[T]) init(mean, sd, low, high T) error {
	switch {
	case !(math.Abs(float64(mean)) <= maxShape):
		return paramError("truncnormal", "mean", mean, "a number from -1e300 to 1e300")
	case !(sd >= 0 && float64(sd) <= maxShape):
		return paramError("truncnormal", "sd", sd, "0 to 1e300")
	case !(float64(low) <= math.MaxFloat64):
		return paramError("truncnormal", "low", low, "a finite number or -Inf")
	case !(float64(high) >= max(float64(low), -math.MaxFloat64)):
		return paramErrorGiven("truncnormal", "high", high, "a number from low = %v on, or +Inf", low)
	case sd == 0 || low == high:
		only := approx.Clamp(float64(mean), float64(low), float64(high))
		d.sampler = truncatedNormal{placement: placement{limits: limits{only, only}}, from: -normalEnd64 - 1, to: normalEnd64 + 1}
		return nil
	}
	all := finite[T]()
	d.sampler.limits = limits{all.clamp(float64(low)), all.clamp(float64(high))}
	d.sampler.plan(float64(mean), float64(sd), float64(low), float64(high))
	return nil
}

func (d *TruncatedNormal[T]) traits() info {
	if s := &d.sampler; s.proposal == normalProposal {
		first := firstWord(func(w uint64) bool { return standardNormal(w) >= s.from })
		last := ^firstWord(func(w uint64) bool { return standardNormal(^w) <= s.to })
		return info{Sampler: s, Faster: &centralNormal{s.placement, first, last - first}}
	}
	return info{Sampler: &d.sampler}
}

// Map implements [Distribution].
func (d *TruncatedNormal[T]) Map(dst []T, words []uint32) {
	var done int
	if central, ok := d.central(); ok {
		done = mapBatches(dst, words, 4, central.sampleEach)
	}
	d.compound.Map(dst[done:], words[4*done:])
}

func (d *TruncatedNormal[T]) central() (*centralNormal, bool) {
	central, ok := hidden.Of(d).Faster.(*centralNormal)
	return central, ok
}

// firstWord returns the least word that passes, given that all greater ones do.
func firstWord(passes func(uint64) bool) uint64 {
	least := uint64(math.MaxUint64)
	for bit := uint64(1) << 63; bit != 0; bit >>= 1 {
		if passes(least - bit) {
			least -= bit
		}
	}
	return least
}

type proposal int

const (
	normalProposal proposal = iota
	uniformProposal
	exponentialProposal
)

// A value is location + scale·y, for a y from `from` to `to`. But for the normal proposal, y
// counts standard deviations from a bound, which lies start of them from the mean.
type truncatedNormal struct {
	placement
	proposal              proposal
	from, to, start, peak float64
}

func (s *truncatedNormal) plan(mean, sd, low, high float64) {
	s.location, s.scale, s.start, s.to = low, sd, float64((low-mean)/sd), float64((high-low)/sd)
	if high <= mean {
		s.location, s.scale, s.start = high, -sd, float64((mean-high)/sd)
	}
	// Each proposal is taken where it is accepted about half the time or more.
	switch {
	case s.start < 0 && s.to > 2.5:
		s.proposal, s.location, s.from, s.to = normalProposal, mean, s.start, float64((high-mean)/sd)
	case s.start < 0:
		s.proposal, s.peak = uniformProposal, -s.start
	default:
		s.proposal, s.peak = exponentialProposal, 2/(s.start+math.Sqrt(math.FMA(s.start, s.start, 4)))
		if (s.start+s.peak)*s.to < 1 {
			s.proposal, s.peak = uniformProposal, 0
		}
	}
	if s.proposal == uniformProposal { // y is a share of the interval, which cannot underflow
		s.scale = math.Copysign(high-low, s.scale)
	}
}

// try proposes with a and decides with b.
func (s *truncatedNormal) try(a, b uint64) (y float64, ok bool) {
	var cost float64 // minus the logarithm of the chance
	switch s.proposal {
	case normalProposal:
		if y = standardNormal(a); y < s.from || y > s.to {
			y = standardNormal(b)
		}
		return y, y >= s.from && y <= s.to
	case uniformProposal:
		y = fraction(a)
		past := math.FMA(y, s.to, -s.peak)
		cost = float64(past * math.FMA(past, 0.5, s.start+s.peak))
	default:
		if y = standardExponential(a) / (s.start + s.peak); y > s.to {
			return y, false
		}
		cost = float64(0.5 * (y - s.peak) * (y - s.peak))
	}
	return y, fraction(b) >= cost || standardExponential(b) >= cost
}

//simd:each
func (s *truncatedNormal) sample(a, b uint64) float64 {
	x, y := a, b
	for attempt := uint32(0); ; attempt++ {
		if offset, ok := s.try(x, y); ok {
			return s.at(offset)
		}
		x, y = philox.Retry(a, b, attempt)
	}
}

// A centralNormal is a truncatedNormal with the normal proposal. That never decreases as its words
// increase, so they alone show whether it is accepted: they must lie from first to first+span.
//
//parand:sampler unrolled
type centralNormal struct {
	placement
	first, span uint64
}

func (s *centralNormal) accepted(a, b uint64) uint64 {
	x, y := a, b
	for attempt := uint32(0); ; attempt++ {
		if x-s.first > s.span {
			x = y
		}
		if x-s.first <= s.span {
			return x
		}
		x, y = philox.Retry(a, b, attempt)
	}
}

//simd:each
func (s *centralNormal) sample(a, b uint64) float64 { return s.at(standardNormal(s.accepted(a, b))) }
