// Command genheader writes generated.h of package cheader, in whose folder it runs, and
// the tests' calls of the elementary functions.
package main

import (
	"bytes"
	"fmt"
	"go/types"
	"log"
	"os"
	"reflect"
	"regexp"
	"strings"
	"text/template"

	"github.com/parand-go/parand/internal/backend/fault"
	"github.com/parand-go/parand/internal/compiler/translate"
	"github.com/parand-go/parand/internal/sequence/sobol"
	"github.com/parand-go/parand/internal/tools/declared"
)

// An engine has the names in C of its type and functions. Results is the type that
// New returns, if that has an error too.
type engine struct{ Name, Type, New, Results, Skip, Uint32, Uint64 string }

// A distribution has the names in C of its type and methods, and its parameters.
type distribution struct {
	Name, Type, Init, Words, Value, Quantile, Result string
	Declarations, Documented, Arguments              string
	Even                                             bool
}

type header struct {
	Notices, Prelude, Translated, LaunchSeed string
	Warnings, Messages                       []string
	Engines                                  []engine
	Distributions                            []distribution
	Elementary                               []elementary
	CuRANDStates                             []curandState
	MTGP                                     struct{ Set, Window, Seed, Next, Temper string }
	Sobol                                    struct {
		Dimension, Reader, Read, At string
		MaxDims                     int
	}

	program *translate.Program
	unit    *translate.Unit
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal("genheader: ", err)
	}
	return value
}

func main() {
	log.SetFlags(0)
	h := &header{program: must(translate.Load(".", nil, translate.Module+"/engine", translate.Module+"/qmc", translate.Module+"/pmath", translate.Module+"/"+conversions))}
	h.unit = h.program.NewUnit()
	h.unit.Prefix, h.unit.NoPanics = "pr_go_", true
	h.addEngines()
	h.addDistributions()
	h.addElementary()
	h.addCuRANDStates()
	h.addRest()

	var text bytes.Buffer
	must(0, must(template.ParseFiles("api.h.tmpl", "curand.h.tmpl")).Execute(&text, h))
	must(0, os.WriteFile("generated.h", text.Bytes(), 0o644))
	h.writeElementaryCalls()
}

func (h *header) function(name string) translate.Function {
	return must(h.unit.Add(h.program.Library(name).(*types.Func)))
}

func (h *header) method(t types.Type, name string) translate.Function {
	return must(h.unit.AddMethod(types.NewPointer(t), name))
}

func (h *header) addEngine(name, goType, constructor string) {
	t, made := h.program.Library(goType).Type(), h.function(constructor)
	e := engine{
		Name: name, Type: must(h.unit.AddType(t)), New: made.Name,
		Skip: h.method(t, "Skip").Name, Uint32: h.method(t, "Uint32").Name, Uint64: h.method(t, "Uint64").Name,
	}
	if made.Result != e.Type {
		e.Results = made.Result
	}
	h.Engines = append(h.Engines, e)
}

func (h *header) addEngines() {
	h.addEngine("philox", "internal/sequence/philox.Stream", "internal/sequence/philox.NewStream")
	scope := h.program.Packages[translate.Module+"/engine"].Types.Scope()
	for _, name := range scope.Names() {
		// The twisters do not fit a thread, and Philox has a leaner form.
		if _, isType := scope.Lookup(name).(*types.TypeName); !isType || scope.Lookup("New"+name) == nil || strings.HasPrefix(name, "MT") || name == "Philox" {
			continue
		}
		constructor := "new" + name // which returns the error that the exported one panics with
		if scope.Lookup(constructor) == nil {
			constructor = "New" + name
		}
		h.addEngine(snakeCase(name), "engine."+name, "engine."+constructor)
	}
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}

func (h *header) addDistributions() {
	for _, c := range declared.Constructors(must(declared.In(h.program.Packages[translate.Module+"/dist"]))) {
		switch name, t := c.InHeader(); {
		case t == nil:
		case c.Constraint() == "Float":
			h.addDistribution(name+"_f32", t, types.Float32)
			h.addDistribution(name+"_f64", t, types.Float64)
		default:
			h.addDistribution(name, t, types.Int64)
		}
	}
}

func (h *header) addDistribution(name string, generic *types.Named, values types.BasicKind) {
	t, goType := types.Type(generic), generic.Obj().Name()
	if generic.TypeParams().Len() > 0 {
		t = must(types.Instantiate(nil, t, []types.Type{types.Typ[values]}, true))
	}
	lookUp := func(name string) types.Object {
		method, _, _ := types.LookupFieldOrMethod(t, true, generic.Obj().Pkg(), name)
		return method
	}
	initialize, value := h.method(t, "init"), h.method(t, "value")
	d := distribution{
		Name: name, Type: initialize.Parameters[0], Init: initialize.Name, Words: h.method(t, "wordsToDraw").Name,
		Value: value.Name, Result: value.Result, Even: goType == "Uniform" || goType == "Int",
	}
	if lookUp("quantile") != nil && lookUp("preparer") == nil { // the header builds no tables
		d.Quantile = h.method(t, "quantile").Name
	}
	var declarations, arguments []string
	for i, cType := range initialize.Parameters[1:] {
		name := lookUp("init").(*types.Func).Signature().Params().At(i).Name()
		declarations, arguments = append(declarations, cType+" "+name), append(arguments, name)
	}
	d.Declarations, d.Arguments = strings.Join(declarations, ", "), strings.Join(arguments, ", ")
	d.Documented = strings.ReplaceAll(d.Declarations, "pr_", "")
	h.Distributions = append(h.Distributions, d)
}

func (h *header) addRest() {
	h.LaunchSeed = h.function("internal/sequence/philox.LaunchSeed").Name
	set, m := h.program.Library("internal/sequence/prng.MTGPSet").Type(), &h.MTGP
	seed := must(h.unit.AddMethod(set, "SeedWindow"))
	m.Set, m.Window, m.Seed = seed.Parameters[0], seed.Parameters[1], seed.Name
	m.Next, m.Temper = must(h.unit.AddMethod(set, "Next")).Name, must(h.unit.AddMethod(set, "Temper")).Name

	dimension, s := h.program.Library("internal/sequence/sobol.Dimension").Type(), &h.Sobol
	read := h.method(dimension, "Read")
	s.Dimension, s.Reader, s.Read, s.At, s.MaxDims = read.Parameters[0], read.Parameters[1], read.Name, h.method(dimension, "At").Name, sobol.MaxDims

	for i, table := range h.unit.Tables {
		h.unit.Tables[i].Definition = definition(table)
	}
	h.Prelude, h.Translated = translate.Prelude, h.unit.C()
	for _, site := range h.unit.Sites {
		h.Messages = append(h.Messages, message(site))
	}
	h.Warnings = []string{
		"missing-braces", "missing-field-initializers", "type-limits", "unused-but-set-variable", "unused-const-variable",
		"unused-function", "unused-label", "unused-parameter", "unused-variable", "maybe-uninitialized", "array-bounds",
	}
	notices := string(must(os.ReadFile("../../../LICENSE"))) + "\n" + string(must(os.ReadFile("../../../NOTICE")))
	for line := range strings.Lines(notices) {
		h.Notices += strings.TrimRight(" * "+line, " \n") + "\n"
	}
	h.Notices += " *"
}

// definition names a table's value, since OpenCL C has no variadic macros. Package cheader fills in the large ones.
func definition(table translate.Table) string {
	value := table.Value
	if table.Variable.Pkg().Name() == "tables" {
		value = "$" + table.Variable.Name()
	}
	return fmt.Sprintf("#define %[2]s_value %[3]s\nPR_DEFINE_TABLE(%[1]s, %[2]s, %[2]s_value)\n", table.Type, table.Name, value)
}

var verb = regexp.MustCompile(`( = )?%(\[\d\])?#?[a-zA-Z]`)

// message returns the text of an error without its numbers.
func message(site fault.Site) string {
	next := 0
	text := verb.ReplaceAllStringFunc(site.Format, func(found string) string {
		switch next++; {
		case next <= len(site.Args) && site.Args[next-1].Kind == reflect.String:
			return site.Args[next-1].Text
		case strings.HasPrefix(found, " = "):
			return ""
		case strings.HasSuffix(found, "T"):
			return "float"
		}
		return "its limit"
	})
	if site.Distribution != "" {
		text = site.Distribution + ": " + text
	}
	return strings.ReplaceAll(text, "≥", ">=")
}
