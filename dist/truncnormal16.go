package dist

// TruncatedNormal16 is [TruncatedNormal] for floats of 16 bits: the float32 for the same words, rounded to
// the nearest value that lies within the bounds.
type TruncatedNormal16[T Half] struct {
	builtin[*TruncatedNormal16[T]]
	lazy[T, halfInverse[T], *halfInverse[T]]
	sampler truncatedNormal16
	wide    *TruncatedNormal[float32]
}

// NewTruncatedNormal16 returns the distribution for the parameters of [NewTruncatedNormal]. The bounds must enclose a value of T.
//
//parand:variant truncnormal
func NewTruncatedNormal16[T Half](mean, sd, low, high float32) (*TruncatedNormal16[T], error) {
	wide, format := new(TruncatedNormal[float32]), T(0).format()
	if err := wide.init(mean, sd, low, high); err != nil {
		return nil, err
	}
	within := limits{leastHalfFrom[T](low), -leastHalfFrom[T](-high)}
	if within.least > within.most {
		return nil, paramErrorGiven("truncnormal", "high", high, "room for a 16-bit float from low = %v on", low)
	}
	wide.sampler.limits = limits{within.clamp(wide.sampler.least), within.clamp(wide.sampler.most)}
	wide, _ = wide.finish(nil, mean, sd, low, high)

	d := &TruncatedNormal16[T]{sampler: truncatedNormal16{wide.sampler, format}, wide: wide}
	d.inverse = new(halfInverse[T])
	d.inverse.build = func() error {
		if err := wide.inverse.Prepare(); err != nil {
			return err
		}
		d.inverse.sampler, d.inverse.wide = polynomials16{wide.inverse.sampler, format}, wide.inverse
		return finishInverse(d.inverse, d, nil)
	}
	return finish(d, nil, truncatedNormalCall, mean, sd, low, high)
}

func (d *TruncatedNormal16[T]) traits() info {
	if central, ok := d.wide.central(); ok {
		return info{Sampler: &d.sampler, Faster: &centralNormal16{*central, d.sampler.format}}
	}
	return info{Sampler: &d.sampler}
}

func (*TruncatedNormal16[T]) wordsToDraw() int { return 4 }

func (d *TruncatedNormal16[T]) value(first, second uint64) T {
	return T(d.sampler.sample(first, second))
}

// Map implements [Distribution].
func (d *TruncatedNormal16[T]) Map(dst []T, words []uint32) { mapHalves(dst, words, 4, d.wide.Map) }

//parand:sampler unfused
type truncatedNormal16 struct {
	wide   truncatedNormal
	format halfFormat
}

func (s *truncatedNormal16) sample(a, b uint64) uint16 {
	return s.format.round(float32(s.wide.sample(a, b)))
}

//parand:sampler unrolled
type centralNormal16 struct {
	wide   centralNormal
	format halfFormat
}

//nolint:unused // genkernels translates it
func (s *centralNormal16) sample(a, b uint64) uint16 {
	return s.format.round(float32(s.wide.sample(a, b)))
}

//parand:sampler unfused
type polynomials16 struct {
	wide   polynomials
	format halfFormat
}

func (s *polynomials16) sample(w uint64) uint16 { return s.format.round(float32(s.wide.sample(w))) }

// A halfInverse rounds the values of a tableInverse.
type halfInverse[T Half] struct {
	builtin[*halfInverse[T]]
	deferred
	sampler polynomials16
	wide    *tableInverse[float32]
}

func (d *halfInverse[T]) traits() info                { return info{Sampler: &d.sampler, HasTable: true} }
func (*halfInverse[T]) wordsToDraw() int              { return 2 }
func (d *halfInverse[T]) quantile(u uint64) T         { return T(d.sampler.sample(u)) }
func (d *halfInverse[T]) Map(dst []T, words []uint32) { mapHalves(dst, words, 2, d.wide.Map) }
