package saved_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"go/types"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
	"github.com/parand-go/parand/sample"
)

// examples returns a pointer to a value of each type that has state.
func examples() []any {
	var thread kernel.Rand
	must(0, kernel.Run(parand.New(1), kernel.Threads(1), func(t *kernel.Thread) { thread = t.Rand }))
	return []any{
		must(parand.XORWOW.New(1)), must(qmc.NewSobol32(2, 1, qmc.WithScramble(qmc.Owen))), must(sample.NewPermutation(parand.New(1), 1000)),
		new(kernel.Sum), new(kernel.Moments), &must(kernel.NewFixedSums(1, 0.01))[0], &thread, must(curand.New(curand.MRG32k3a)), must(curand.New(curand.Sobol32)),
		new(engine.NewPhilox(1, 2, 3)), new(engine.NewThreefry2x32(1, 2, 3)), new(engine.NewThreefry4x32(1, 2, 3)),
		new(engine.NewThreefry2x64(1, 2, 3)), new(engine.NewThreefry4x64(1, 2, 3)), new(engine.NewXORWOW(1, 2, 3)),
		new(must(engine.NewMRG32k3a(1, 2, 3))), new(must(engine.NewMRG31k3p(1, 2, 3))), new(engine.NewLFSR113(1, 2, 3)),
		new(must(engine.NewMTGP32(1, 2, 3))), new(engine.NewMT19937(1, 0, 3)), new(must(engine.NewXorshift64Star(1, 2, 3))),
		new(engine.NewTiledXoshiro(1, 2, 3)),
	}
}

// advance changes the state, and returns something that depends on it.
func advance(state any) string {
	xs := make([]float32, 6)
	switch s := state.(type) {
	case *parand.Generator:
		some := make([]byte, 5)
		must(s.Reader().Read(some))
		return fmt.Sprintf("%x", some)
	case rand.Source:
		return fmt.Sprint(s.Uint64(), s.(dist.Source).Uint32())
	case *qmc.Sobol:
		must(0, qmc.Fill(s, xs, must(dist.NewNormal[float32](0, 1))))
	case *curand.Generator:
		must(0, s.Normal32(xs[:5], 0, 1))
	case *sample.Permutation:
		return fmt.Sprint(s.Len(), s.At(0), s.At(999))
	case *kernel.Sum:
		s.Add(0.1)
		return fmt.Sprint(s.Value())
	case *kernel.FixedSum:
		s.Add(-0.1)
		return fmt.Sprint(s.Value())
	case *kernel.Moments:
		s.Add(float64(s.Count()))
		return fmt.Sprint(s.Mean())
	}
	return fmt.Sprint(xs)
}

var codecs = map[string]func(from, to any) error{
	"JSON": func(from, to any) error { return json.Unmarshal(must(json.Marshal(from)), to) },
	"gob": func(from, to any) error {
		var stream bytes.Buffer
		must(0, gob.NewEncoder(&stream).Encode(from))
		return gob.NewDecoder(&stream).Decode(to)
	},
}

func TestStateSurvivesByValueAndByPointer(t *testing.T) {
	for name, codec := range codecs {
		for _, byValue := range []bool{false, true} {
			for _, original := range examples() {
				advance(original)
				field := reflect.ValueOf(original)
				if byValue {
					field = field.Elem()
				}
				holder := reflect.StructOf([]reflect.StructField{{Name: "State", Type: field.Type()}})
				from, to := reflect.New(holder).Elem(), reflect.New(holder)
				from.Field(0).Set(field)
				if err := codec(from.Interface(), to.Interface()); err != nil {
					t.Fatalf("%s of a %v: %v", name, field.Type(), err)
				}
				loaded := to.Elem().Field(0)
				if byValue { // and moved, as in a slice that grows
					loaded = reflect.New(field.Type())
					loaded.Elem().Set(to.Elem().Field(0))
				}
				if got, want := advance(loaded.Interface()), advance(original); got != want {
					t.Errorf("%s of a %v goes on with %s, want %s", name, field.Type(), got, want)
				}
			}
		}
	}
}

func TestEveryTypeWithStateHasAnExample(t *testing.T) {
	covered := []string{
		"parand.Sampler", "qmc.Bridge", "shard.Shard", // whose arguments say all
		"curand.DeviceGenerator", // which needs a device, and shares its methods with curand.Generator
	}
	for _, example := range examples() {
		covered = append(covered, reflect.TypeOf(example).Elem().String())
	}
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: "../../.."}
	for _, pkg := range must(packages.Load(config, ".", "./curand", "./engine", "./kernel", "./qmc", "./sample", "./shard")) {
		for _, name := range pkg.Types.Scope().Names() {
			declared, isType := pkg.Types.Scope().Lookup(name).(*types.TypeName)
			if !isType || !declared.Exported() || slices.Contains(covered, pkg.Name+"."+name) {
				continue
			}
			fields, isStruct := declared.Type().Underlying().(*types.Struct)
			if isStruct && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return !field.Exported() }) {
				t.Errorf("%s.%s has hidden fields, and no example", pkg.Name, name)
			}
		}
	}
}
