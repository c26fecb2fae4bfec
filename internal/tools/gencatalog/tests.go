package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"github.com/parand-go/parand/internal/tools/declared"
)

// The arguments of a directive "try" are written in these variables, which each thread sets from its index i.
const (
	goVariables = `x := %s(i %% 300)
s, p, n := %[1]s((x+1)/64), %[1]s((x+1)/512), int64(1)<<(i%%60)
rare := %[1]s(p / (%[1]s(x*x*x) + 1))
_, _, _ = s, n, rare
`
	cVariables = "%s x = i %% 300, s = (x + 1) / 64, p = (x + 1) / 512, rare = p / (x * x * x + 1); i64 n = (i64)1 << i %% 60;\n" +
		"\t(void)(s + n + rare); /* a use that nvcc counts too */\n"
)

// A group is the distributions that are tried with one type of value.
type group struct{ name, constraint, values, parameters, cParameters, cSuffix, cBits string }

var groups = []group{
	{"Singles", "Float", "float32", "float32", "float", "_f32", "bits"},
	{"Doubles", "Float", "float64", "float64", "double", "_f64", "bits"},
	{"Counts", "Integer", "int64", "float64", "double", "", "(u64)"},
}

func writeKernels(constructors []declared.Constructor) error {
	source := bytes.NewBufferString(`package subject

import (
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
)
`)
	for _, g := range groups {
		fmt.Fprintf(source, "\n// %s calls each Draw function with parameters of the thread's own.\n//\n//parand:kernel\n", g.name)
		fmt.Fprintf(source, "func %s(t *kernel.Thread, rows []Row) {\ni := t.Index\n", g.name)
		fmt.Fprintf(source, goVariables, g.parameters)
		for _, c := range constructors {
			if c.HasDraw() && c.Directives["try"] == "" && c.Directives["variant"] == "" {
				return fmt.Errorf("%s needs the directive try, for the tests of Draw%s", c.Name(), c.Stem())
			}
			if c.HasDraw() && c.TriedAs() == g.constraint && c.Directives["try"] != "" {
				fmt.Fprintf(source, "put(&rows[i], dist.Draw%s[%s](&t.Rand, %s))\n", c.Stem(), g.values, c.Directives["try"])
			}
		}
		source.WriteString("}\n")
	}
	return writeGo("gpu/internal/subject/declared_kernel.go", source)
}

// writeHeaderTest makes the same calls in Go and in C.
func writeHeaderTest(constructors []declared.Constructor) error {
	inGo := bytes.NewBufferString("package cheader_test\n\nimport \"github.com/parand-go/parand/dist\"\n\nfunc (t *thread) drawDeclared() {\ni := t.Index\n")
	inC := bytes.NewBufferString(header)
	for _, g := range groups {
		fmt.Fprintf(inGo, "{\n"+goVariables, g.parameters)
		fmt.Fprintf(inC, "{\n\t"+cVariables, g.cParameters)
		for _, c := range constructors {
			name, t := c.InHeader()
			if t == nil || c.TriedAs() != g.constraint {
				continue
			}
			arguments, macro := c.Directives["try"], "ONLY_DRAW"
			built := fmt.Sprintf("must(dist.%s[%s](%s))", c.Name(), g.values, arguments)
			switch {
			case t != c.Result():
				fmt.Fprintf(inGo, "t.only(bits(dist.Draw%s[%s](&t.Rand, %s)))\n", c.Stem(), g.values, arguments)
			case c.HasMethod("Inverse") && !c.HasMethod("preparer"):
				macro = "DRAW"
				fmt.Fprintf(inGo, "draw(t, %s)\n", built)
			default:
				fmt.Fprintf(inGo, "t.only(bits(dist.Draw(&t.Rand, %s)))\n", built)
			}
			fmt.Fprintf(inC, "\t%s(parand_%s%s, %s, %s)\n", macro, name, g.cSuffix, g.cBits, arguments)
		}
		inGo.WriteString("}\n")
		inC.WriteString("}\n")
	}
	inGo.WriteString("}\n")
	const folder = "internal/compiler/cheader/"
	return errors.Join(writeGo(folder+"declared_test.go", inGo), os.WriteFile(folder+"testdata/declared.h", inC.Bytes(), 0o644))
}
