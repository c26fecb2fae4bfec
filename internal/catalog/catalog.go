// Package catalog builds distributions from their names, with the value type chosen at
// run time. The command line, the conformance tests and the benchmarks all go through it.
// Its entries are generated from the declarations in package dist.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/suggest"
)

// An Entry describes one distribution.
type Entry struct {
	Name        string
	Summary     string
	Parameters  []Parameter
	DefaultType string
	// OtherNames are those of other libraries, which an error points from.
	OtherNames []string
	// Benchmarks are the arguments with which its speed is measured.
	Benchmarks []string
	builders   []builder
}

// A Parameter describes one parameter of an Entry. It is required unless it has a default.
type Parameter struct {
	Name    string `json:"name"`
	Default string `json:"default,omitempty"`
}

// A builder builds an entry for one type.
type builder struct {
	dtype.Type
	build func(*arguments) (Output, error)
}

// Find returns the entry with a name.
func Find(name string) (e Entry, ok bool) {
	i := slices.IndexFunc(Entries, func(e Entry) bool { return e.Name == name })
	if i < 0 {
		return e, false
	}
	return Entries[i], true
}

// Takes reports whether the entry has a parameter with the name.
func (e Entry) Takes(name string) bool {
	return slices.ContainsFunc(e.Parameters, func(p Parameter) bool { return p.Name == name })
}

// Types returns the names of the types that the entry can produce.
func (e Entry) Types() []string {
	names := make([]string, len(e.builders))
	for i, b := range e.builders {
		names[i] = b.Name()
	}
	return names
}

// Build is like Parse, but returns only the Distribution.
func Build(call []string, typeName string, lists ...List) (Distribution, error) {
	c, err := Parse(call, typeName, lists...)
	d, isDistribution := c.Output.(Distribution)
	if err == nil && !isDistribution {
		err = fmt.Errorf("%s is a permutation, not a distribution", call[0])
	}
	return d, err
}

// Parse builds a distribution from its name followed by name=value arguments.
// An empty typeName picks the default type.
func Parse(call []string, typeName string, lists ...List) (Call, error) {
	e, ok := Find(call[0])
	if !ok {
		return Call{}, unknownDistribution(call[0])
	}
	t := slices.IndexFunc(e.builders, func(b builder) bool { return b.Name() == cmp.Or(typeName, e.DefaultType) })
	if t < 0 {
		return Call{}, fmt.Errorf("%s: type = %q, want one of %s", e.Name, typeName, strings.Join(e.Types(), ", "))
	}
	a, err := parseArguments(e, call[1:], lists)
	if err != nil {
		return Call{}, err
	}
	output, err := e.builders[t].build(a)
	if err = cmp.Or(a.err, err); err != nil { // after the first, the constructor saw a zero
		if bad, ok := errors.AsType[*dist.ParameterError](err); ok && strings.HasPrefix(bad.Message, bad.Parameter+" = 0,") {
			err = a.blameUnderflow(err, bad.Parameter, e.builders[t].Type)
		}
		return Call{}, err
	}
	return Call{output, a}, nil
}

func unknownDistribution(name string) error {
	var names []string
	meant := strings.TrimPrefix(strings.ToLower(name), "standard_")
	for _, e := range Entries {
		names = append(names, e.Name)
	}
	for _, e := range Entries {
		if !slices.Contains(names, meant) && slices.Contains(e.OtherNames, meant) {
			meant = e.Name
		}
	}
	return fmt.Errorf("unknown distribution %q%s", name, suggest.Hint(meant, names))
}
