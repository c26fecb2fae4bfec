package gpu

import (
	"math"
	"reflect"

	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fillcode"
)

// run queues one of the sampler's kernels, for values of a size.
func (s sampler) run(q device.Session, l fillcode.Launch, size uint64, more ...reflect.Value) error {
	switch {
	case s.Kind == fillcode.General && s.Value == "double" && size == 4, s.Kind == fillcode.Fused && s.Value == "float": // the skeleton rounds it
		l.Subnormals = driver.Possible
	case s.Kind == fillcode.Fused: // any float32 is part of a guess, and is normal
		l.Subnormals = driver.Never
	case s.Scaling && !hasTinyFloat(s.value): // with parameters of 0 or at least 2^-40, a value is a multiple of 2^-120
		l.Subnormals = driver.Never
	}
	return q.Run(l, append(append(make([]reflect.Value, 0, 3), s.value), more...)...)
}

func hasTinyFloat(v reflect.Value) bool {
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			if hasTinyFloat(v.Field(i)) {
				return true
			}
		}
	}
	return v.CanFloat() && v.Float() != 0 && math.Abs(v.Float()) < 0x1p-40
}
