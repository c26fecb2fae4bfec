package catalog

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/listfile"
	"github.com/parand-go/parand/internal/catalog/number"
)

// MaxDims is the most values in a point, which must fit a batch of output.
const MaxDims = 1 << 18

// A List is a parameter that is given as numbers, and not as text.
type List struct {
	Name string
	dtype.Values
}

func (a *arguments) floats(name string) []float64 {
	if list, isGiven := a.lists[name]; isGiven {
		floats := make([]float64, list.Len())
		for i := range floats {
			floats[i] = list.Number(i)
		}
		return floats
	}
	if strings.HasPrefix(a.values[name], "@") {
		return a.table(name, false).Values
	}
	return parseList(a, name, strings.Split(a.values[name], ","), "a number", func(text string) (float64, bool) {
		x, err := strconv.ParseFloat(text, 64)
		return x, err == nil
	})
}

func (a *arguments) counts(name string) []int64 {
	return parseList(a, name, a.digits(name), "a whole number below 2^63", func(text string) (int64, bool) {
		n, err := number.ParseInteger(text)
		if err != nil {
			return 0, false
		}
		return n.Int64(), n.IsInt64()
	})
}

// numbers reads a list whose items are values of the type itself.
func numbers[T dist.Number](a *arguments, name string) []T {
	t := dtype.Of[T]()
	if list := a.lists[name]; list.Type == t {
		return dtype.View[T](list)
	}
	if t.Kind == dtype.Float {
		floats := a.floats(name)
		values := make([]T, len(floats))
		for i, x := range floats {
			if values[i] = dtype.Round[T](x); !(math.Abs(t.Nearest(x)) <= math.MaxFloat64) && a.err == nil {
				message := fmt.Sprintf("%s[%d] = %v, want a finite number within the range of %s", name, i, x, t.Name())
				a.err = &dist.ParameterError{Distribution: a.distribution, Parameter: name, Message: message}
			}
		}
		return values
	}
	least, most := t.Range()
	return parseList(a, name, a.digits(name), fmt.Sprintf("a whole number from %d to %d", least, most), func(text string) (T, bool) {
		n, err := number.ParseInteger(text)
		if err != nil {
			return 0, false
		}
		return wrapped[T](n), n.Cmp(least) >= 0 && n.Cmp(most) <= 0
	})
}

// digits returns the text of each whole number, which a float64 may round.
func (a *arguments) digits(name string) []string {
	if list, isGiven := a.lists[name]; isGiven {
		texts := make([]string, list.Len())
		for i := range texts {
			texts[i] = list.Text(i)
		}
		return texts
	}
	if strings.HasPrefix(a.values[name], "@") {
		return a.table(name, true).Digits
	}
	return strings.Split(a.values[name], ",")
}

func parseList[T any](a *arguments, name string, texts []string, allowed string, parse func(string) (T, bool)) (items []T) {
	for i, text := range texts {
		item, ok := parse(strings.TrimSpace(text))
		if items = append(items, item); !ok && a.err == nil {
			a.err = fmt.Errorf("%s: %s[%d] = %.40q, want %s", a.distribution, name, i, text, allowed)
		}
	}
	return items
}

// table reads the file of name=@FILE. It does so only once, since the file may be a pipe.
func (a *arguments) table(name string, whole bool) listfile.Table {
	if _, isRead := a.tables[name]; !isRead && a.err == nil {
		spec := listfile.Spec{Name: name, Most: MaxDims, Weights: name == "weights", Counts: name == "counts", Whole: whole, Matrix: name == "cov"}
		if spec.Matrix || a.distribution == "discrete" || a.distribution == "empirical" {
			spec.Most = listfile.MaxValues
		} else if a.distribution == "piecewise" {
			spec.Most = 1<<20 + 1
		}
		t, err := readTable(a.values[name][1:], spec)
		if a.tables[name] = t; err != nil {
			a.err = fmt.Errorf("%s: %s=%s: %w", a.distribution, name, a.values[name], err)
		}
	}
	return a.tables[name]
}

func readTable(path string, spec listfile.Spec) (listfile.Table, error) {
	// Garbage would otherwise grow as large as the file, and stay while the distribution builds its own table.
	defer debug.FreeOSMemory()
	defer debug.SetGCPercent(debug.SetGCPercent(10))
	file, err := os.Open(path)
	if err != nil {
		return listfile.Table{}, err
	}
	t, err := listfile.Read(file, spec)
	return t, cmp.Or(err, file.Close())
}
