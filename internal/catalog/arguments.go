package catalog

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/listfile"
	"github.com/parand-go/parand/internal/catalog/number"
	"github.com/parand-go/parand/internal/catalog/suggest"
)

// arguments holds the text of every parameter, and the first error in reading one.
type arguments struct {
	distribution string
	values       map[string]string
	tables       map[string]listfile.Table // of the parameters given as @FILE
	lists        map[string]dtype.Values
	err          error
}

func parseArguments(e Entry, given []string, lists []List) (*arguments, error) {
	names := make([]string, 0, 4)
	for _, p := range e.Parameters {
		names = append(names, p.Name)
	}
	a := &arguments{distribution: e.Name, values: map[string]string{}, tables: map[string]listfile.Table{}}
	for _, list := range lists {
		if a.lists == nil {
			a.lists = map[string]dtype.Values{}
		}
		a.lists[list.Name], given = list.Values, append(slices.Clip(given), list.Name+"=[…]")
	}
	for _, argument := range given {
		name, value, ok := strings.Cut(argument, "=")
		_, repeated := a.values[name]
		switch {
		case len(names) == 0:
			return nil, fmt.Errorf("%s takes no parameters, but got %q", e.Name, argument)
		case ok && !slices.Contains(names, name) && suggest.Nearest(name, names) != "":
			return nil, fmt.Errorf("%s: unknown parameter %q%s", e.Name, name, suggest.Hint(name, names))
		case !ok || !slices.Contains(names, name):
			return nil, fmt.Errorf("%s: unknown parameter %q, want name=value for %s", e.Name, argument, strings.Join(names, ", "))
		case repeated:
			return nil, fmt.Errorf("%s: %s is given twice", e.Name, name)
		}
		a.values[name] = value
	}
	for _, p := range e.Parameters {
		if _, ok := a.values[p.Name]; ok {
			continue
		}
		if p.Default == "" {
			return nil, fmt.Errorf("%s: %s is missing; give it as %[2]s=VALUE", e.Name, p.Name)
		}
		a.values[p.Name] = p.Default
	}
	return a, nil
}

func (a *arguments) reject(name, allowed string) {
	if a.err == nil {
		a.err = fmt.Errorf("%s: %s = %q, want %s", a.distribution, name, a.values[name], allowed)
	}
}

func float[T dist.Float](a *arguments, name string) T {
	t := dtype.Of[T]()
	x, err := strconv.ParseFloat(a.values[name], 8*t.Size)
	if errors.Is(err, strconv.ErrRange) {
		a.reject(name, "a number within the range of "+t.Name())
	} else if err != nil {
		whole, err := number.ParseInteger(a.values[name])
		if err != nil {
			a.reject(name, "a number")
			return 0
		}
		x, _ = whole.Float64()
	}
	if x == 0 && slices.Contains([]string{"shape", "df", "a", "b"}, name) && a.err == nil { // where 0 is allowed, but is another law
		a.err = a.blameUnderflow(nil, name, t)
	}
	return T(x)
}

func (a *arguments) integer(name string) *big.Int {
	n, err := number.ParseInteger(a.values[name])
	if err != nil {
		a.reject(name, "a whole number")
		return new(big.Int)
	}
	return n
}

func integer[T dist.Integer](a *arguments, name string) T { return narrow[T](a, name, a.integer(name)) }

// narrow converts n, which comes from the named parameter.
func narrow[T dist.Integer](a *arguments, name string, n *big.Int) T {
	t := dtype.Of[T]()
	if least, most := t.Range(); n.Cmp(least) < 0 || n.Cmp(most) > 0 {
		a.reject(name, fmt.Sprintf("a range that fits %s, which holds %d to %d", t.Name(), least, most))
	}
	return wrapped[T](n)
}

func wrapped[T dist.Number](n *big.Int) T {
	if n.Sign() < 0 {
		return T(n.Int64())
	}
	return T(n.Uint64())
}

// blameUnderflow returns an error if a parameter that was read as 0 was typed as a positive number, and else err.
func (a *arguments) blameUnderflow(err error, name string, t dtype.Type) error {
	typed, _, unreadable := big.ParseFloat(a.values[name], 0, 64, big.ToNearestEven)
	if unreadable != nil || typed.Sign() <= 0 {
		return err
	}
	holder := "float64"
	if t.Kind == dtype.Float && t.Size < 8 {
		holder = "float32"
	}
	message := fmt.Sprintf("%s = %s is too small for a %s, which rounds it to 0", name, a.values[name], holder)
	return &dist.ParameterError{Distribution: a.distribution, Parameter: name, Message: message}
}

func (a *arguments) ends(name string) dist.Ends {
	for ends := dist.ClosedOpen; ends <= dist.Open; ends++ {
		if ends.String() == a.values[name] {
			return ends
		}
	}
	a.reject(name, "closed-open, open-closed or open")
	return 0
}
