package dist

import "fmt"

// A ParameterError is what constructors return, and Draw functions panic with, for a bad parameter.
// Fills and kernels wrap it, so use [errors.As].
type ParameterError struct {
	// Distribution and Parameter are named as on the command line, such as "gamma" and "shape".
	Distribution, Parameter string
	// Message gives the parameter, its value and what is allowed.
	Message string
}

func (e *ParameterError) Error() string { return e.Distribution + ": " + e.Message }

// invalid takes the format of what follows the parameter's name. The translator knows it, as it does fmt.Errorf.
func invalid(distribution, parameter, format string, args ...any) error {
	return &ParameterError{distribution, parameter, parameter + fmt.Sprintf(format, args...)}
}

func paramError[T Number](distribution, parameter string, value T, allowed string) error {
	return invalid(distribution, parameter, " = %v, want %s", value, allowed)
}

// paramErrorGiven is paramError where what is allowed is a format for another parameter.
func paramErrorGiven[T Number](distribution, parameter string, value T, allowed string, other T) error {
	return invalid(distribution, parameter, " = %v, want "+allowed, value, other)
}

// errorAt names the place of a bad value in a list.
func errorAt[T Number](distribution, parameter string, index int, value T, allowed string) error {
	return invalid(distribution, parameter, "[%d] = %v, want %s", index, value, allowed)
}

// either is cmp.Or for two errors, in a form that can be translated.
func either(first, second error) error {
	if first != nil {
		return first
	}
	return second
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// isFinite keeps to x's own type, since float64 is slow on many GPUs.
func isFinite[T Float](x T) bool { return x-x == 0 } //nolint:gocritic // NaN for any other

func checkFinite[T Float](distribution, parameter string, x T) error {
	if !isFinite(x) {
		return paramError(distribution, parameter, x, "a finite number")
	}
	return nil
}

func checkNotNegative[T Float](distribution, parameter string, x T) error {
	if !isFinite(x) || x < 0 {
		return paramError(distribution, parameter, x, "a finite number ≥ 0")
	}
	return nil
}

func checkPositive[T Float](distribution, parameter string, x T) error {
	if !isFinite(x) || x <= 0 {
		return paramError(distribution, parameter, x, "a finite number > 0")
	}
	return nil
}

// A shape's reciprocal, times an exponential, is still finite.
const (
	minShape, maxShape = 1e-300, 1e300
	shapeRange         = "a number from 1e-300 to 1e300"
	shapeOrZero        = "0, or " + shapeRange
)

func isShape(x float64) bool { return x >= minShape && x <= maxShape }

func checkShape[T Float](distribution, parameter string, x T) error {
	if sizeOf[T]() == 4 { // whose whole range is inside that
		return checkPositive(distribution, parameter, x)
	}
	if !isShape(float64(x)) {
		return paramError(distribution, parameter, x, shapeRange)
	}
	return nil
}

// checkShapeOrZero is for a law that shrinks to one value as its shape goes to 0.
func checkShapeOrZero[T Float](distribution, parameter string, x T) error {
	if sizeOf[T]() == 4 {
		return checkNotNegative(distribution, parameter, x)
	}
	if x != 0 && !isShape(float64(x)) {
		return paramError(distribution, parameter, x, shapeOrZero)
	}
	return nil
}

func isProbability[T Float](p T) bool { return p >= 0 && p <= 1 }

func checkProbability[T Float](distribution string, p T) error {
	if !isProbability(p) {
		return paramError(distribution, "p", p, "0 to 1")
	}
	return nil
}

// checkCount takes what an int64 holds.
func checkCount[T Integer](distribution, parameter string, n T) error {
	if int64(n) < 0 {
		return paramError(distribution, parameter, n, "0 to 9223372036854775807")
	}
	return nil
}

// checkInteger refuses what a constraint cannot: a Half is a uint16 underneath.
func checkInteger[T Integer](distribution string) error {
	if isHalf[T]() {
		return fmt.Errorf("%s: a Float16 or BFloat16 is a float, want an integer type", distribution)
	}
	return nil
}

// checkFits refuses a parameter under which values reach beyond T.
func checkFits[T Integer](distribution, parameter string, value float64, most uint64) error {
	if most > largest[T]() {
		return invalid(distribution, parameter, " = %v gives values up to %d, but the type holds only up to %d; use a wider type",
			value, most, largest[T]())
	}
	return nil
}

// maxListLength keeps an index within 32 bits, and a table within memory that can be addressed.
const maxListLength = 1 << 28

func checkLength(distribution, parameter string, length int) error {
	if length < 1 || length > maxListLength {
		return invalid(distribution, parameter, " has %d entries, want 1 to %d", length, maxListLength)
	}
	return nil
}

func checkWeights(distribution string, weights []float64) error {
	allZero := true
	for i, w := range weights {
		if !isFinite(w) || w < 0 {
			return errorAt(distribution, "weights", i, w, "a finite number ≥ 0")
		}
		allZero = allZero && w == 0
	}
	if err := checkLength(distribution, "weights", len(weights)); err != nil || !allZero {
		return err
	}
	return invalid(distribution, "weights", "[0] to weights[%d] are all 0, want one that is positive", len(weights)-1)
}
