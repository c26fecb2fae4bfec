package main

import (
	"bytes"
	"cmp"
	"fmt"
	"go/types"
	"os"
	"regexp"
	"strings"

	"github.com/parand-go/parand/internal/tools/declared"
)

const integers = "uint8 uint16 uint32 uint64 int8 int16 int32 int64"

// valueTypes lists the types of the command line for each constraint.
var valueTypes = map[string]string{
	"Half": "dist.Float16 dist.BFloat16", "Float": "float32 float64", "Integer": integers, "Sized": integers,
	"Number": "dist.Float16 dist.BFloat16 float32 float64 " + integers,
}

// readers gives, for each type of parameter, the function that reads it from the arguments.
var readers = map[string]string{
	"float32": "float[float32](a, %q)", "float64": "float[float64](a, %q)", "int64": "integer[int64](a, %q)", "int": "int(integer[int32](a, %q))",
	"[]float64": "a.floats(%q)", "[]int64": "a.counts(%q)", "Ends": "a.ends(%q)", "T Float": "float[T](a, %q)", "T Integer": "integer[T](a, %q)",
}

var quotedName = regexp.MustCompile("`(\\w+)")

func writeEntries(constructors []declared.Constructor) error {
	special, err := os.ReadFile("internal/catalog/special.go")
	if err != nil {
		return err
	}
	var entries, builders bytes.Buffer
	for _, c := range constructors {
		if c.CallName() == "" {
			continue
		}
		var parameters, instances string
		for _, parameter := range strings.Fields(c.Directives["distribution"])[1:] {
			name, value, _ := strings.Cut(parameter, "=")
			parameters += fmt.Sprintf("{%q, %q},", name, value)
		}
		for _, v := range variantsOf(c, constructors) {
			for t := range strings.FieldsSeq(valueTypes[v.Constraint()]) {
				instances += fmt.Sprintf("{dtype.Of[%s](), build%s[%[1]s]},\n", t, v.Stem())
			}
			if !bytes.Contains(special, []byte("func build"+v.Stem()+"[")) {
				if err := writeBuilder(&builders, v); err != nil {
					return err
				}
			}
		}
		others := strings.Fields(c.Directives["also"])
		for _, name := range quotedName.FindAllStringSubmatch(c.Directives["numpy"], -1) {
			others = append(others, strings.TrimPrefix(name[1], "standard_"))
		}
		fmt.Fprintf(&entries, "{\nName: %q, Summary: %q, DefaultType: %q,\nParameters: []Parameter{%s},\nOtherNames: %#v,\nBenchmarks: %#v,\nbuilders: []builder{\n%s},\n},\n",
			c.CallName(), c.Directives["summary"], defaultType(c), parameters, others, strings.Split(c.Directives["bench"], "; "), instances)
	}
	return writeGo("internal/catalog/entries.go", bytes.NewBufferString(fmt.Sprintf(`package catalog

import (
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog/dtype"
)

// Entries lists every distribution.
var Entries = []Entry{
%s}
%s`, &entries, &builders)))
}

func defaultType(c declared.Constructor) string {
	return cmp.Or(c.Directives["type"], map[string]string{"Float": "f64"}[c.Constraint()], "i64")
}

// variantsOf returns the constructor for each family of types, narrowest first. A variant with c's own types has more parameters, and replaces c.
func variantsOf(c declared.Constructor, all []declared.Constructor) (variants []declared.Constructor) {
	for _, other := range all {
		if other.Directives["variant"] == c.CallName() && other.Constraint() == c.Constraint() {
			other.Directives = c.Directives
			c = other
		} else if other.Directives["variant"] == c.CallName() {
			variants = append(variants, other)
		}
	}
	return append(variants, c)
}

func writeBuilder(w *bytes.Buffer, c declared.Constructor) error {
	var arguments []string
	for p := range c.Signature().Params().Variables() {
		t := types.TypeString(p.Type(), types.RelativeTo(c.Pkg()))
		reader := cmp.Or(readers[t], readers[t+" "+c.Constraint()])
		if reader == "" {
			return fmt.Errorf("%s: the command line cannot read a %s; write build%s in internal/catalog/special.go", c.Name(), t, c.Stem())
		}
		arguments = append(arguments, fmt.Sprintf(reader, p.Name()))
	}
	call, erase := fmt.Sprintf("dist.%s[T](%s)", c.Name(), strings.Join(arguments, ", ")), "scalarOf"
	if c.Signature().Results().Len() == 1 {
		call += ", nil"
	}
	if c.HasMethod("MapPoints") {
		erase = "vectorOf"
	}
	fmt.Fprintf(w, "\nfunc build%s[T dist.%s](a *arguments) (Output, error) {\nreturn %s[T](%s)\n}\n", c.Stem(), c.Constraint(), erase, call)
	return nil
}
