package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/rough"
)

// A GPU guesses a value with cheap arithmetic, and calls sample only where the guess is in doubt.
//
// A sampler of counts has a method guess for that, which says whether it is sure. A sampler of
// floats has a method bracket, which serves for float32 values. Neither has a loop or, where it can
// be helped, a branch, so that a thread can work on several values at once.

// A bracket is two numbers between which a sampler's value lies before its limits apply, if the bracket holds.
type bracket struct {
	limits
	one, other float64
	holds      bool
}

// settle returns the value as a float32, and whether all numbers in the bracket round to it.
func (b bracket) settle() (value float32, sure bool) {
	value = float32(b.one)
	alike := math.Float32bits(value) == math.Float32bits(float32(b.other))
	return value, both(both(b.holds, alike), both(value > float32(b.least), value < float32(b.most)))
}

// both is && without a branch.
func both(a, b bool) bool { return a && b }

// relative brackets x·factor + offset, for an x with that relative error.
func (l *limits) relative(x, factor, offset, within float64, holds bool) bracket {
	return bracket{*l, math.FMA(x, factor*(1-within), offset), math.FMA(x, factor*(1+within), offset), holds}
}

// absolute brackets p.at(z), for a z with that absolute error.
func (p *placement) absolute(z, within float64, holds bool) bracket {
	// The slack must outlast its sum with the location, and keep the two zeros apart.
	slack := math.FMA(p.scale, within, math.FMA(math.Abs(p.location), 0x1p-51, 0x1p-200))
	return bracket{p.limits, math.FMA(z, p.scale, p.location-slack), math.FMA(z, p.scale, p.location+slack), holds}
}

// raised brackets scale·e^(power·x) + offset, for an x with that absolute error.
func (l *limits) raised(scale, power, x, offset, within float64, holds bool) bracket {
	exponent := float64(power * x)
	within = math.FMA(math.Abs(power), within, rough.ExpError+0x1p-43) // both paths round the exponent
	return l.relative(rough.Exp(exponent), scale, offset, within, both(holds, math.Abs(exponent) < rough.ExpEnd))
}

// roughExponentialError bounds the distance from roughExponential to standardExponential.
const roughExponentialError = 0x1p-43

func roughExponential(w uint64) float64 { return -rough.Log(float64(^w)+0.5, -64) }

// isAwayFromZero reports that roughExponential is above 2^-14, and so has a relative error below awayError.
func isAwayFromZero(w uint64) bool { return uint32(w>>32) >= 1<<18 }

const awayError = 0x1.2p-40

// logAwayError bounds the distance between the logarithms that the two paths take of such an exponential.
const logAwayError = awayError + 2*rough.LogError
