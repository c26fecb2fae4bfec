// Package distinfo lets the rest of the module see how a built-in distribution
// samples, without adding to the API of package dist.
package distinfo

import (
	"reflect"

	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/core/hidden"
)

// An Info is the hidden part of each built-in distribution.
type Info struct {
	// Owner is the distribution. A user's type that embeds it inherits the
	// Info but may map words differently, and must not pass for it.
	Owner interface{ Words() int }

	// Sampler points to the struct whose sample method defines the values. GPU
	// kernels are named after its type and take its fields as their argument.
	Sampler any
	// Faster, unless it is nil, has the same values and a faster kernel for fills.
	Faster any

	// Inverse, if not nil, is the owner's inverse, whose table waits for its first use.
	Inverse Preparer
	// HasTable says that the sampler has a table of its own, which may be large.
	HasTable bool

	// Correlation, if not nil, is a vector's sampler whose method point turns the standard normals in its destination into a point.
	Correlation any

	// Family, if not nil, draws the same law with parameters for each element.
	Family Family

	// Raw says that the values are the words themselves, low word first.
	Raw bool
	// Even says that the values are evenly spaced, and Unit that they are the
	// words' top bits as a fraction in [0, 1).
	Even, Unit bool
}

// A Family is a distribution whose parameters differ for each element. It reads them from the
// arrays A and B of a Set. GPU kernels are named after its type.
type Family interface {
	Words() int
	// Check returns the lowest of n indices whose parameters are bad, and why.
	Check(o *anyarray.Set, n int) (int, error)
	// Map sets up to anyarray.Batch elements, whose parameters are good.
	Map(o *anyarray.Set, n int)
}

// A Holder is a distribution with an Info.
type Holder = hidden.Holder[Info]

// IsEven returns the field Even, in a way that can be translated.
func IsEven[H Holder](d H) bool { return hidden.Of(d).Even }

// A Preparer builds its tables on the first call of Prepare, and returns the same error from every call.
type Preparer interface{ Prepare() error }

// PrepareInverse builds the inverse of a built-in distribution, so that asking for it cannot panic.
func PrepareInverse(d interface{ Words() int }) error {
	if h := Of(d); h != nil && h.Inverse != nil {
		return h.Inverse.Prepare()
	}
	return nil
}

// Of returns the Info of d, or nil if d is not exactly what a constructor of
// package dist returned.
func Of(d interface{ Words() int }) *Info {
	if holder, ok := d.(Holder); ok && !IsNil(d) && hidden.Of(holder).Owner == d {
		return hidden.Of(holder)
	}
	return nil
}

// Wrapped returns the built-in distribution that a user's type embeds, or nil.
func Wrapped(d interface{ Words() int }) interface{ Words() int } {
	if holder, ok := d.(Holder); ok && Of(d) == nil {
		return hidden.Of(holder).Owner
	}
	return nil
}

// IsNil reports whether d is nil, or the nil pointer that a failed constructor returns.
func IsNil(d interface{ Words() int }) bool {
	v := reflect.ValueOf(d)
	return d == nil || v.Kind() == reflect.Pointer && v.IsNil()
}
