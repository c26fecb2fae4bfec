package curand

import (
	"math"

	"github.com/parand-go/parand/curand/internal/conversions"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/core/hidden"
)

// An output is a checked kind of value: a conversion for lanes, or a quantile for points.
type output[T dist.Number] struct {
	conversions.Map[T]
	quantile dist.Invertible[T]
	err      error
}

func outputOf[T dist.Number](s *sequence, m conversions.Map[T]) output[T] {
	if s.typ.isQuasi() {
		return output[T]{quantile: m.Quantile()}
	}
	return output[T]{Map: m}
}

func (s *sequence) family() conversions.Family {
	switch {
	case s.typ == XORWOW || s.typ == Philox:
		return conversions.Plain
	case s.typ == MRG32k3a:
		return conversions.MRG
	case s.typ == MT19937:
		return conversions.MT
	case s.typ.bits() == 64:
		return conversions.Sobol64
	}
	return conversions.Single
}

func (s *sequence) words32() output[uint32] {
	if s.typ.bits() != 32 {
		return output[uint32]{err: fail(ErrType, "%v gives 64-bit words", s.typ)}
	}
	return output[uint32]{Map: conversions.Words(), quantile: dist.NewBits[uint32]()}
}

func (s *sequence) words64() output[uint64] {
	if s.typ.bits() != 64 {
		return output[uint64]{err: fail(ErrType, "%v gives 32-bit words", s.typ)}
	}
	return output[uint64]{quantile: dist.NewBits[uint64]()}
}

func (s *sequence) uniform32() output[float32] { return outputOf(s, conversions.Uniform32(s.family())) }
func (s *sequence) uniform64() output[float64] { return outputOf(s, conversions.Uniform64(s.family())) }

// distributionOf has package dist check the parameters.
func distributionOf[T float32 | float64](mean, sd T, log bool) (d dist.Distribution[T], err error) {
	if log {
		d, err = dist.NewLogNormal(mean, sd)
	} else {
		d, err = dist.NewNormal(mean, sd)
	}
	if err != nil {
		return nil, fail(ErrOutOfRange, "%w", err)
	}
	return d, nil
}

// A recent output spares a small call the building of its distribution.
type recent[T float32 | float64] struct {
	parameters [2]uint64 // as bits, so that a zero keeps its sign
	log        bool
	output     *output[T]
}

func (r *recent[T]) get(mean, sd T, log bool, build func(mean, sd T, log bool) output[T]) output[T] {
	parameters := [2]uint64{math.Float64bits(float64(mean)), math.Float64bits(float64(sd))}
	if r.output == nil || parameters != r.parameters || log != r.log {
		*r = recent[T]{parameters, log, new(build(mean, sd, log))}
	}
	return *r.output
}

func (s *sequence) normal32(mean, sd float32, log bool) output[float32] {
	return s.singles.get(mean, sd, log, s.newNormal32)
}

func (s *sequence) normal64(mean, sd float64, log bool) output[float64] {
	return s.doubles.get(mean, sd, log, s.newNormal64)
}

func (s *sequence) newNormal32(mean, sd float32, log bool) output[float32] {
	// Box–Muller reaches 6.77σ, a little further than the inversion that dist allows for.
	d, err := distributionOf(mean, sd, log)
	if reach := float64(max(mean, -mean)) + float64(6.77*float64(sd)); err == nil && !log && reach > math.MaxFloat32 {
		err = fail(ErrOutOfRange, "sd = %v, want the tails around mean = %v to fit a float32", sd, mean)
	}
	if err != nil {
		if d = nil; !hidden.In(s) {
			return output[float32]{err: err}
		}
	}
	return outputOf(s, conversions.Normal32(s.family(), conversions.NewLaw(mean, sd, log), d))
}

func (s *sequence) newNormal64(mean, sd float64, log bool) output[float64] {
	if _, err := distributionOf(mean, sd, log); err != nil && !hidden.In(s) {
		return output[float64]{err: err}
	}
	return outputOf(s, conversions.Normal64(s.family(), conversions.NewLaw(mean, sd, log)))
}

func (s *sequence) poissonOfMean(lambda float64) output[uint32] {
	if s.poisson == nil || lambda != s.lambda {
		d, err := dist.NewPoisson[uint32](lambda)
		if err != nil {
			return output[uint32]{err: fail(ErrOutOfRange, "%w", err)}
		}
		s.poisson, s.lambda = d, lambda
	}
	return s.poissonOf(s.poisson)
}

func (s *sequence) poissonOf(d *dist.Poisson[uint32]) output[uint32] {
	if distinfo.Of(d) == nil {
		return output[uint32]{err: fail(ErrOutOfRange, "the distribution did not come from dist.NewPoisson")}
	}
	return output[uint32]{Map: conversions.Poisson(d), quantile: d}
}
