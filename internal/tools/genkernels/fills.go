package main

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// traits are the words that the directive "sampler" takes.
var traits = strings.Fields("tuned unfused staged unrolled scaling unpooled fullwidth unscaled")

func (t *translation) checkTraits() {
	for object, directives := range t.directives {
		for trait := range strings.FieldsSeq(directives["sampler"]) {
			if !slices.Contains(traits, trait) {
				t.err = fmt.Errorf("%s has the trait %q, want one of %v", object.Name(), trait, traits)
			}
		}
		if directives.Has("sampler", "tuned") && !hasMethod(object.Type(), object.Pkg(), "sample") {
			t.err = fmt.Errorf("%s is tuned, but has no method sample", object.Name())
		}
	}
}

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
	case hasMethod(instance, declared.Pkg(), "sample"):
		return t.samplerFills(declared, instance)
	case hasMethod(instance, declared.Pkg(), "element"):
		return []fillcode.Fill{t.familyFill(declared, instance)}
	case hasMethod(instance, declared.Pkg(), "point"):
		f := t.method(types.NewPointer(instance), "point")
		fill := fillcode.Fill{Sampler: name, Kind: fillcode.Point, Size: size, Words: 4, Struct: f.Parameters[0], Function: f.Name, Slice: f.Parameters[1], Context: f.Context}
		fill.Value, _ = t.unit.AddType(instance.(*types.Named).TypeArgs().At(0))
		return []fillcode.Fill{fill}
	case hasMethod(instance, declared.Pkg(), "Run"):
		f := t.method(instance, "Run")
		return []fillcode.Fill{{Sampler: name, Kind: fillcode.Task, Size: size, Struct: f.Parameters[0], Function: f.Name}}
	}
	return nil
}
