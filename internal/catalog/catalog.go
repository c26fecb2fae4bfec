// Package catalog builds distributions from their names, with the value type
// chosen at run time. The command line, the common test suite and the benchmarks
// all go through it. It links every distribution, which is why it is not in dist.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog/suggest"
)

// An Entry describes one distribution.
type Entry struct {
	Name        string
	Summary     string
	Parameters  []Parameter
	DefaultType string
	// Finite says that the values are a list, drawn as a whole, and no function of words.
	Finite   bool
	builders []builder
}

// A Parameter without a default must be given.
type Parameter struct {
	Name    string `json:"name"`
	Default string `json:"default,omitempty"`
}

// A builder builds an entry for one type.
type builder struct {
	Type
	build func(*arguments) (Distribution, error)
}

type constructor[T dist.Number] = func(*arguments) (dist.Distribution[T], error)

func builderOf[T dist.Number](construct constructor[T]) builder {
	return builder{typeOf[T](), func(a *arguments) (Distribution, error) {
		d, err := construct(a)
		if err = cmp.Or(a.err, err); err != nil { // after the first, the constructor saw a zero
			return nil, a.blameUnderflow(err, typeOf[T]())
		}
		return Erase(d), nil
	}}
}

// blameUnderflow rewords an error about a 0 that was typed as a number too small for the type.
func (a *arguments) blameUnderflow(err error, t Type) error {
	var bad *dist.ParameterError
	if !errors.As(err, &bad) || !strings.HasPrefix(bad.Message, bad.Parameter+" = 0,") {
		return err
	}
	if typed, _, unreadable := big.ParseFloat(a.values[bad.Parameter], 0, 64, big.ToNearestEven); unreadable == nil && typed.Sign() > 0 {
		holder := "float64"
		if t.Kind == Float && t.Size < 8 {
			holder = "float32"
		}
		bad.Message = fmt.Sprintf("%s = %s is too small for a %s, which rounds it to 0", bad.Parameter, a.values[bad.Parameter], holder)
	}
	return err
}

func halves(f16 constructor[dist.Float16], bf16 constructor[dist.BFloat16]) []builder {
	return []builder{builderOf(f16), builderOf(bf16)}
}

func floats(f32 constructor[float32], f64 constructor[float64]) []builder {
	return []builder{builderOf(f32), builderOf(f64)}
}

func integers(
	u8 constructor[uint8], u16 constructor[uint16], u32 constructor[uint32], u64 constructor[uint64],
	i8 constructor[int8], i16 constructor[int16], i32 constructor[int32], i64 constructor[int64],
) []builder {
	return []builder{
		builderOf(u8), builderOf(u16), builderOf(u32), builderOf(u64),
		builderOf(i8), builderOf(i16), builderOf(i32), builderOf(i64),
	}
}

// Types returns the names of the types that the entry can produce.
func (e Entry) Types() []string {
	names := make([]string, len(e.builders))
	for i, b := range e.builders {
		names[i] = b.Name()
	}
	return names
}

// Build is Parse for those who need only the distribution.
func Build(call []string, typeName string) (Distribution, error) {
	c, err := Parse(call, typeName)
	return c.Distribution, err
}

// Parse builds a distribution from its name followed by name=value arguments.
// An empty typeName picks the default type.
func Parse(call []string, typeName string) (Call, error) {
	i := slices.IndexFunc(Entries, func(e Entry) bool { return e.Name == call[0] })
	if i < 0 {
		return Call{}, unknownDistribution(call[0])
	}
	e := Entries[i]
	t := slices.Index(e.Types(), cmp.Or(typeName, e.DefaultType))
	if t < 0 {
		return Call{}, fmt.Errorf("%s: type = %q, want one of %s", e.Name, typeName, strings.Join(e.Types(), ", "))
	}
	a, err := parseArguments(e, call[1:])
	if err != nil {
		return Call{}, err
	}
	d, err := e.builders[t].build(a)
	return Call{d, a}, err
}

// otherNames are those of other libraries that no spelling would lead from.
var otherNames = map[string]string{
	"gauss": "normal", "gaussian": "normal", "random": "uniform", "integers": "int", "randint": "int", "choice": "discrete",
	"categorical": "discrete", "permutation": "perm", "shuffle": "perm", "student": "t", "chi2": "chisquare",
	"negative_binomial": "negbinomial", "multivariate_normal": "mvnormal", "multivariate_hypergeometric": "mvhypergeometric",
	"noncentral_chisquare": "ncchisquare", "noncentral_f": "ncf",
}

func unknownDistribution(name string) error {
	var names []string
	for _, e := range Entries {
		names = append(names, e.Name)
	}
	plain := strings.TrimPrefix(strings.ToLower(name), "standard_")
	return fmt.Errorf("unknown distribution %q%s", name, suggest.Hint(cmp.Or(otherNames[plain], plain), names))
}
