package main

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// tuned samplers are so cheap, or so much used, that they get kernels for each engine and size.
var tuned = strings.Fields(`topBits bits64 unit32 unit64 uniform32 uniform64 uniform16 intNarrow intWide
	normal32 normal64 normal16 logNormal32 logNormal64 moderateLogNormal32 moderateLogNormal64 moderateExponential32
	exponential32 exponential64 gamma32 gamma64
	aliasSampler tielessAlias cumulativeTable poissonExpansion bernoulli zipfNarrow zipfWide`)

// staged samplers are tuned ones whose speed is that of loading a row of their only table.
var staged = strings.Fields("normal32 normal64 moderateLogNormal32 moderateLogNormal64 moderateExponential32")

// tableOf finds a sampler's table, which must be the first thing in it.
func tableOf(t types.Type) fillcode.Table {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		return tableOf(fields.Field(0).Type())
	}
	rows := t.(*types.Pointer).Elem().Underlying().(*types.Array)
	return fillcode.Table{Rows: int(rows.Len()), RowBytes: int(translate.Sizeof(rows.Elem()))}
}

func (t *translation) fills() (fills []fillcode.Fill) {
	for _, pkg := range []string{"dist", "internal/job/sampling"} {
		for _, name := range t.program.Packages[module+pkg].Types.Scope().Names() {
			declared, isType := t.lookUp(pkg, name).(*types.TypeName)
			if !isType || declared.IsAlias() || types.IsInterface(declared.Type()) || pkg == "dist" && declared.Exported() {
				continue
			}
			for size, instance := range instances(declared.Type().(*types.Named)) {
				if instance != nil {
					fills = append(fills, t.fillsOfType(declared, instance, size)...)
				}
			}
		}
	}
	return fills
}

// instances returns a type at index 0, or if it is generic, its instance for each size of value.
func instances(t *types.Named) (bySize [9]types.Type) {
	if t.TypeParams().Len() == 0 {
		bySize[0] = t
	}
	for _, kind := range []types.BasicKind{types.Uint8, types.Uint16, types.Uint32, types.Uint64, types.Float32, types.Float64} {
		if t.TypeParams().Len() != 1 {
			break
		}
		if instance, err := types.Instantiate(nil, t, []types.Type{types.Typ[kind]}, true); err == nil {
			bySize[types.SizesFor("gc", "amd64").Sizeof(types.Typ[kind])] = instance
		}
	}
	return bySize
}

func (t *translation) fillsOfType(declared *types.TypeName, instance types.Type, size int) []fillcode.Fill {
	name := declared.Name()
	switch {
	case hasMethod(instance, declared.Pkg(), "sample") && slices.Contains(tuned, name):
		fills := fillsOf(name, t.method(types.NewPointer(instance), "sample"))
		for i := 0; i < len(fills) && hasMethod(instance, declared.Pkg(), "guess"); i++ {
			fills[i].Guess = t.method(types.NewPointer(instance), "guess").Name
		}
		if slices.Contains(staged, name) {
			fills[0].Staged = tableOf(instance)
		}
		return fills
	case hasMethod(instance, declared.Pkg(), "sample"):
		fill := fillsOf(name, t.method(types.NewPointer(instance), "sample"))[0]
		fill.Kind, fill.Size = fillcode.General, 0
		return []fillcode.Fill{fill}
	case hasMethod(instance, declared.Pkg(), "point"):
		f := t.method(types.NewPointer(instance), "point")
		fill := fillcode.Fill{Sampler: name, Kind: fillcode.Point, Size: size, Words: 4, Struct: f.Parameters[0], Function: f.Name, Slice: f.Parameters[1], Context: f.Context}
		fill.Value, _ = t.unit.AddType(instance.(*types.Named).TypeArgs().At(0))
		return []fillcode.Fill{fill}
	case hasMethod(instance, declared.Pkg(), "Run"):
		f := t.method(instance, "Run")
		return []fillcode.Fill{{Sampler: name, Kind: fillcode.Task, Size: size, Struct: f.Parameters[0], Function: f.Name, Context: f.Context}}
	}
	return nil
}

var cSizes = map[string]int{"float": 4, "double": 8, "pr_u16": 2, "pr_u32": 4, "pr_u64": 8}

// fillsOf returns a Fill for each size that a sampler's values can have, widest first.
func fillsOf(sampler string, function translate.Function) (fills []fillcode.Fill) {
	fill := fillcode.Fill{
		Sampler: sampler, Struct: function.Parameters[0], Function: function.Name, Context: function.Context,
		Value: function.Result, Size: cSizes[function.Result], Rejects: slices.Contains(function.Calls, "Retry"),
	}
	for _, parameter := range function.Parameters[1:] {
		fill.Words += cSizes[parameter] / 4
	}
	if !strings.HasPrefix(function.Result, "pr_u") || fill.Size == 2 || sampler == "bits64" || sampler == "word" {
		return append(fills, fill)
	}
	for ; fill.Size > 0; fill.Size /= 2 {
		fill.Value = fmt.Sprintf("pr_u%d", 8*fill.Size)
		fills = append(fills, fill)
	}
	return fills
}
