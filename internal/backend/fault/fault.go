// Package fault turns the errors of translated code back into Go errors. The C records only the
// number of the place that made an error, and the values to format. The text stays in Go.
package fault

import (
	"fmt"
	"math"
	"reflect"

	"github.com/parand-go/parand/dist"
)

// An Error is a pr_error of the translator's prelude.
type Error struct {
	// Sites holds site numbers, from 1, in SiteBits each. The lowest is the outermost
	// of those that wrap each other. Only the innermost has values.
	Sites  uint64
	Values [MaxValues]uint64
}

// The limits of an Error.
const (
	SiteBits  = 16
	MaxValues = 3
)

// A Site is a call of fmt.Errorf, or something that Go reports like one.
type Site struct {
	Format string
	Args   []Arg `json:",omitempty"`
	// IfNegative replaces Format, with only the first argument, if that is negative.
	IfNegative string `json:",omitempty"`
	// Distribution and Parameter, if set, make it a dist.ParameterError with the formatted Message.
	Distribution, Parameter string `json:",omitempty"`
}

// An Arg is a constant string, the wrapped error (as an interface), or one of the values.
type Arg struct {
	Kind  reflect.Kind
	Text  string `json:",omitempty"`
	Value int    `json:",omitempty"`
}

var integers = map[reflect.Kind]reflect.Type{
	reflect.Int: reflect.TypeFor[int](), reflect.Uint: reflect.TypeFor[uint](),
	reflect.Int8: reflect.TypeFor[int8](), reflect.Uint8: reflect.TypeFor[uint8](),
	reflect.Int16: reflect.TypeFor[int16](), reflect.Uint16: reflect.TypeFor[uint16](),
	reflect.Int32: reflect.TypeFor[int32](), reflect.Uint32: reflect.TypeFor[uint32](),
	reflect.Int64: reflect.TypeFor[int64](), reflect.Uint64: reflect.TypeFor[uint64](),
}

// Explain returns the error that the Go would have made, or nil.
func (e Error) Explain(sites []Site) error {
	number := int(e.Sites & (1<<SiteBits - 1))
	if number == 0 {
		return nil
	}
	if number > len(sites) {
		return fmt.Errorf("unknown error %#x", e.Sites)
	}
	site := sites[number-1]
	args := make([]any, len(site.Args))
	for i, arg := range site.Args {
		switch bits := e.Values[arg.Value]; arg.Kind {
		case reflect.String:
			args[i] = arg.Text
		case reflect.Interface:
			args[i] = Error{e.Sites >> SiteBits, e.Values}.Explain(sites)
		case reflect.Bool:
			args[i] = bits != 0
		case reflect.Float32:
			args[i] = math.Float32frombits(uint32(bits))
		case reflect.Float64:
			args[i] = math.Float64frombits(bits)
		default:
			args[i] = reflect.ValueOf(bits).Convert(integers[arg.Kind]).Interface()
		}
	}
	if site.IfNegative != "" && int64(e.Values[0]) < 0 {
		return fmt.Errorf(site.IfNegative, args[0])
	}
	if site.Parameter != "" {
		return &dist.ParameterError{Distribution: site.Distribution, Parameter: site.Parameter, Message: fmt.Sprintf(site.Format, args...)}
	}
	return fmt.Errorf(site.Format, args...)
}
