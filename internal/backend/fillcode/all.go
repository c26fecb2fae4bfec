package fillcode

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// A Source is the C of one kernel.
type Source struct {
	ID
	Text       string
	Before     string   // precedes the shared C, for CUDA
	Parameters []string // C types
}

// Sources reads the skeletons from files, this package's folder. It returns the C
// that every kernel starts with, and each kernel's own.
func Sources(files fs.FS, fills []Fill, engines []Engine, converters []Converter) (shared string, sources []Source, err error) {
	read := func(name string) string {
		text, readErr := fs.ReadFile(files, name)
		if readErr != nil {
			err = readErr
		}
		return string(text)
	}
	add := func(id ID, macros map[string]string, parameters ...string) {
		own := map[string]string{"CONTEXT": ""}
		maps.Copy(own, macros)
		macros = own
		macros["NAME"], macros["THREADS"] = id.Name(), fmt.Sprint(id.Threads())
		define, undefine := definitions(macros)
		sources = append(sources, Source{ID: id, Text: define + read("skeletons/"+id.Skeleton+".h") + undefine, Parameters: parameters})
	}

	for _, e := range engines {
		add(e.wordsID(), e.Macros, "pr_job", e.Macros["ENGINE"])
	}
	for _, f := range fills {
		if f.Kind != Tuned {
			f.addGeneral(add)
			continue
		}
		macros := map[string]string{
			"SAMPLER": f.Struct, "SAMPLE": f.Function, "VALUE": f.Value, "WORDS": fmt.Sprint(f.Words),
			"PACK": fmt.Sprint(f.pack()), "PACKS": fmt.Sprint(f.packs()),
		}
		if f.Guess != "" {
			macros["GUESS"] = f.Guess
		}
		add(f.id("map"), macros, "pr_job", f.Struct)
		if !f.Rejects { // a quantile cannot retry
			add(f.id("sobol"), macros, "pr_sobol_job", f.Struct, "sobol_Tables")
		}
		for i, shifted := range []bool{false, true} {
			id := f.id("philox")
			id.Shifted, macros["SHIFTED"], macros["STAGED"] = shifted, fmt.Sprint(i), "0"
			add(id, macros, "pr_job", f.Struct)
			if f.Staged.Rows > 0 {
				id.Staged, macros["STAGED"] = true, "1"
				add(id, macros, "pr_job", f.Struct)
				shape, _ := definitions(f.Staged.macros())
				sources[len(sources)-1].Before = shape + read("skeletons/stage.h")
			}
		}
		for _, e := range engines {
			if e.Fuses(&f) {
				macros := maps.Clone(macros)
				maps.Copy(macros, e.Macros)
				add(e.Segments(&f, 0, 1, 4).ID, macros, "pr_job", f.Struct, e.Macros["ENGINE"])
			}
		}
	}
	for _, c := range converters {
		for _, engine := range c.Engines {
			if macros := c.macros(engine, engines); engine == "sobol" {
				add(c.id("sobol"), macros, "pr_sobol_job", c.Struct, "sobol_Tables")
			} else {
				add(LanesID(engine, c.Sampler, c.Size), macros, "pr_lane_job", c.Struct, macros["ENGINE"])
			}
		}
	}
	return read("translated.h") + read("skeletons/common.h"), sources, err
}

func definitions(macros map[string]string) (define, undefine string) {
	for _, name := range slices.Sorted(maps.Keys(macros)) {
		define += fmt.Sprintf("#define %s %s\n", name, macros[name])
		undefine += fmt.Sprintf("#undef %s\n", strings.Split(name, "(")[0])
	}
	return define, undefine
}

func (f *Fill) addGeneral(add func(ID, map[string]string, ...string)) {
	var context string
	if f.Context {
		context = "&context,"
	}
	if f.Kind == Task {
		add(f.id("task"), map[string]string{"TASK": f.Struct, "RUN": f.Function, "CONTEXT": context}, "pr_general_job", f.Struct, "anyarray_Set", "pr_tables")
		return
	}
	macros := map[string]string{"SAMPLER": f.Struct, "SAMPLE": f.Function, "CONTEXT": context, "VALUE": f.Value, "WORDS": fmt.Sprint(f.Words)}
	switch {
	case f.Kind == Point:
		macros["SLICE"] = f.Slice
	case f.Value == "double":
		macros["STORE"] = "pr_store_float"
	default:
		macros["STORE"] = "pr_store_integer"
	}
	add(f.id("general"), macros, "pr_general_job", f.Struct, "pr_tables")
	if f.Kind == General && f.Words == 2 && !f.Rejects {
		add(f.id("quantiles"), macros, "pr_quantiles_job", f.Struct, "sobol_Tables", "pr_tables")
	}
}

func (c Converter) macros(engine string, engines []Engine) map[string]string {
	const convert = "CONVERT(to,w)"
	macros := map[string]string{
		"SAMPLER": c.Struct, "SAMPLE": c.Function, "VALUE": c.Value, "WORDS": fmt.Sprint(c.Words), "VALUES": "1",
		convert: "*(to) = PR_SAMPLE(WORDS, &sampler, w)", "ENGINE": "prng_mtTwist", "STATE": "pr_u64",
	}
	if c.Widen != "" {
		macros["WORDS"], macros[convert] = "1", fmt.Sprintf("*(to) = (VALUE)SAMPLE(&sampler, PR_JOIN(%s, *(w)))", c.Widen)
	} else if c.Pair != "" {
		macros["VALUES"] = "2"
		macros[convert] = fmt.Sprintf("{ %s p = PR_SAMPLE%d(&sampler, w); (to)[0] = p.r0, (to)[1] = p.r1; }", c.Pair, c.Words)
	}
	for _, e := range engines {
		if e.Name == engine && e.Fused {
			maps.Copy(macros, e.Macros)
			if c.Unscaled {
				macros["NEXT"] = e.Macros["STEP"]
			}
		}
	}
	if engine == "mtgp32" {
		macros["ENGINE"] = "prng_MTGPLanes"
	}
	return macros
}
