package main

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

var cSizes = map[string]int{"float": 4, "double": 8, "pr_u16": 2, "pr_u32": 4, "pr_u64": 8}

func wordsIn(parameters []string) (words int) {
	for _, parameter := range parameters {
		words += cSizes[parameter] / 4
	}
	return words
}

// fillsOf returns a Fill for each size that a sampler's values can have, widest first.
func (t *translation) fillsOf(sampler types.Object, function translate.Function) (fills []fillcode.Fill) {
	has := func(trait string) bool { return t.directives[sampler].Has("sampler", trait) }
	fill := fillcode.Fill{
		Scaling: has("scaling"), Unpooled: has("unpooled"), Unrolled: has("unrolled"),
		Sampler: sampler.Name(), Struct: function.Parameters[0], Function: function.Name, Context: function.Context,
		Value: function.Result, Size: cSizes[function.Result], Words: wordsIn(function.Parameters[1:]), Rejects: t.retries(function),
	}
	if !strings.HasPrefix(function.Result, "pr_u") || fill.Size == 2 || has("fullwidth") {
		return append(fills, fill)
	}
	for ; fill.Size > 0; fill.Size /= 2 {
		fill.Value = "pr_u" + strconv.Itoa(8*fill.Size)
		fills = append(fills, fill)
	}
	return fills
}

// retries reports whether a function can reach philox.Retry.
func (t *translation) retries(function translate.Function) bool {
	_, reached, _, _ := driver.Reached(t.unit.C() + function.Name)
	return slices.ContainsFunc(reached, func(c string) bool { return strings.Contains(c, "philox_Retry(") })
}

// samplerFills puts the Fills for single sizes before the General.
func (t *translation) samplerFills(declared *types.TypeName, instance types.Type) []fillcode.Fill {
	has := func(trait string) bool { return t.directives[declared].Has("sampler", trait) }
	fills := t.fillsOf(declared, t.method(types.NewPointer(instance), "sample"))
	general := fills[0]
	general.Kind, general.Size = fillcode.General, 0
	if has("unfused") {
		return []fillcode.Fill{general}
	}
	if !has("tuned") {
		fills = fused(fills)
	}
	for i := range fills {
		fills[i].Macros = t.steps(declared, types.NewPointer(instance), fills[i].Value)
	}
	if has("staged") {
		fills[0].Staged = tableOf(instance)
	}
	if has("tuned") {
		return fills
	}
	return append(fills, general)
}

// fused gives a float64 sampler both sizes. It leaves the narrow integers of a long sampler to the General.
func fused(fills []fillcode.Fill) []fillcode.Fill {
	if single := fills[0]; single.Value == "double" {
		single.Value, single.Size = "float", 4
		fills = append(fills, single)
	}
	for i := range fills {
		fills[i].Kind = fillcode.Fused
	}
	narrowest := min(4, fills[0].Size)
	return slices.DeleteFunc(fills, func(f fillcode.Fill) bool { return f.Rejects && f.Size < narrowest })
}

// steps returns the macros for a sampler's methods other than sample.
func (t *translation) steps(declared *types.TypeName, sampler types.Type, value string) map[string]string {
	switch {
	case hasMethod(sampler, declared.Pkg(), "guess"):
		guess := t.method(sampler, "guess")
		return map[string]string{"GUESS": guess.Name, "GUESSED": guess.Result}
	case hasMethod(sampler, declared.Pkg(), "bracket") && value == "float":
		settle := t.method(t.lookUp("dist", "bracket").Type(), "settle")
		return map[string]string{"GUESS(s,w)": settle.Name + "(" + t.method(sampler, "bracket").Name + "(s, w))", "GUESSED": settle.Result}
	case hasMethod(sampler, declared.Pkg(), "fromRow"):
		fromRow := t.method(sampler, "fromRow")
		return map[string]string{"ROW": t.method(sampler, "row").Name, "FROM_ROW": fromRow.Name, "ROW_TYPE": fromRow.Parameters[1]}
	}
	return nil
}

func (t *translation) familyFill(declared *types.TypeName, instance types.Type) fillcode.Fill {
	element, takes := t.method(instance, "element"), t.method(instance, "takes")
	macros := map[string]string{"A": element.Parameters[1], "B": element.Parameters[2], "TAKES(f,a,b)": takes.Name + "(f, a, b)"}
	if takes.Context {
		macros["TAKES(f,a,b)"] = takes.Name + "(&context, f, a, b)"
	}
	return fillcode.Fill{
		Sampler: declared.Name(), Kind: fillcode.Family, Words: wordsIn(element.Parameters[3:]), Unrolled: t.directives[declared].Has("sampler", "unrolled"),
		Struct: element.Parameters[0], Function: element.Name, Value: element.Result, Context: element.Context, Macros: macros,
	}
}
