// Package handle lets the rest of the module see how a built-in distribution
// samples, without adding to the API of package dist.
package handle

import "reflect"

// A Handle is embedded in each built-in distribution. Its method is unexported,
// so only Of can reach it.
type Handle struct {
	// Owner is the distribution. A user's type that embeds it inherits the
	// handle but may map words differently, and must not pass for it.
	Owner interface{ Words() int }

	// Sampler points to the struct whose sample method defines the values. GPU
	// kernels are named after its type and take its fields as their argument.
	Sampler any

	// Raw says that the values are the words themselves, low word first.
	Raw bool
	// Even says that the values are evenly spaced, and Unit that they are the
	// words' top bits as a fraction in [0, 1).
	Even, Unit bool
}

func (h *Handle) handle() *Handle { return h }

// Of returns the handle of d, or nil if d is not exactly what a constructor of
// package dist returned.
func Of(d interface{ Words() int }) *Handle {
	if holder, ok := d.(interface{ handle() *Handle }); ok && !IsNil(d) && holder.handle().Owner == d {
		return holder.handle()
	}
	return nil
}

// Wrapped returns the built-in distribution that a user's type embeds, or nil.
func Wrapped(d interface{ Words() int }) interface{ Words() int } {
	if holder, ok := d.(interface{ handle() *Handle }); ok && Of(d) == nil {
		return holder.handle().Owner
	}
	return nil
}

// IsNil reports whether d is nil, or the nil pointer that a failed constructor returns.
func IsNil(d interface{ Words() int }) bool {
	v := reflect.ValueOf(d)
	return d == nil || v.Kind() == reflect.Pointer && v.IsNil()
}
