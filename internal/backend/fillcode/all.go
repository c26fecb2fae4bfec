package fillcode

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/backend/driver"
)

// A Source is the C of one kernel.
type Source struct {
	ID
	Text       string
	Before     string   // precedes the shared C, for CUDA
	Parameters []string // C types
}

// A collector reads skeletons, and keeps its first error.
type collector struct {
	files   fs.FS
	sources []Source
	err     error
}

func (c *collector) read(name string) string {
	text, err := fs.ReadFile(c.files, name)
	c.err = cmp.Or(c.err, err)
	return string(text)
}

func (c *collector) add(id ID, macros map[string]string, parameters ...string) {
	define, undefine := definitions(merged(map[string]string{"CONTEXT": "", "NAME": id.Name(), "THREADS": fmt.Sprint(id.Threads())}, macros))
	if id.Local {
		define += c.read("skeletons/local.h")
	}
	c.sources = append(c.sources, Source{ID: id, Text: define + c.read("skeletons/"+id.Skeleton+".h") + undefine, Parameters: parameters})
}

func merged(all ...map[string]string) map[string]string {
	sum := map[string]string{}
	for _, macros := range all {
		maps.Copy(sum, macros)
	}
	return sum
}

// Sources reads the skeletons from files, this package's folder. It returns the C
// that every kernel starts with, and each kernel's own. It leaves out those that only OpenCL runs.
func Sources(files fs.FS, fills []Fill, engines []Engine, converters []Converter) (shared string, sources []Source, err error) {
	c := &collector{files: files}
	shared = c.collect(fills, engines, converters)
	return shared, slices.DeleteFunc(c.sources, func(s Source) bool { return s.Local }), c.err
}

func (c *collector) collect(fills []Fill, engines []Engine, converters []Converter) (shared string) {
	for _, e := range engines {
		c.add(e.wordsID(), e.Macros, "pr_job", e.Macros["ENGINE"])
	}
	c.add(ID{Skeleton: "select"}, map[string]string{"RUN": fmt.Sprint(runs["select"]), "OCTAVES": fmt.Sprint(Octaves)}, "pr_each_job", "pr_operand", "pr_selection")
	for _, f := range fills {
		switch f.Kind {
		case Tuned:
			c.addPhilox(&f)
			c.addTuned(&f, engines)
		case Fused:
			c.addPhilox(&f)
		case General, Point:
			c.addGeneral(&f)
		case Family:
			for _, skeleton := range []string{"check", "each"} {
				shape := map[string]string{"RUN": fmt.Sprint(runs[skeleton]), "UNROLLED": "0"}
				if f.Unrolled {
					shape["UNROLLED"] = "1"
				}
				c.add(f.id(skeleton), merged(f.macros(), shape), "pr_each_job", f.Struct, "pr_operands", "pr_tables")
			}
		case Task:
			c.add(f.id("task"), map[string]string{"TASK": f.Struct, "RUN": f.Function}, "pr_general_job", f.Struct, "anyarray_Set")
		}
	}
	for _, converter := range converters {
		for _, engine := range converter.Engines {
			if macros := converter.macros(engine, engines); engine == "sobol" {
				c.add(converter.id("sobol"), macros, "pr_sobol_job", converter.Struct, "sobol_Tables")
			} else {
				c.add(LanesID(engine, converter.Sampler, converter.Size), macros, "pr_lane_job", converter.Struct, macros["ENGINE"])
			}
		}
	}
	prelude, translated, _ := strings.Cut(c.read("translated.h"), driver.StartOfGo)
	return prelude + c.read("skeletons/rough.h") + driver.StartOfGo + translated + c.read("skeletons/common.h") + c.read("skeletons/arrays.h")
}

func definitions(macros map[string]string) (define, undefine string) {
	for _, name := range slices.Sorted(maps.Keys(macros)) {
		define += fmt.Sprintf("#define %s %s\n", name, macros[name])
		undefine += fmt.Sprintf("#undef %s\n", strings.Split(name, "(")[0])
	}
	return define, undefine
}

// sampling returns the macros that name the sampler.
func (f *Fill) sampling() map[string]string {
	macros := map[string]string{"SAMPLER": f.Struct, "SAMPLE": f.Function, "VALUE": f.Value, "WORDS": fmt.Sprint(f.Words)}
	if f.Context {
		macros["CONTEXT"] = "&context,"
	}
	return macros
}

func (f *Fill) macros() map[string]string { return merged(f.sampling(), f.Macros) }

func (c *collector) addPhilox(f *Fill) {
	for i, shifted := range []bool{false, true} {
		id := f.id("philox")
		if id.Shifted = shifted; shifted && !f.hasShifted() {
			break
		}
		macros := merged(f.macros(), map[string]string{"PACK": fmt.Sprint(f.pack()), "PACKS": fmt.Sprint(f.packs()), "SHIFTED": fmt.Sprint(i), "STAGED": "0"})
		c.add(id, macros, "pr_job", f.Struct, "pr_tables")
		if macros["STAGED"] = "1"; f.hasLocal() {
			local := id
			local.Local = true
			c.add(local, merged(macros, f.Staged.macros(localRows), map[string]string{"SAMPLE": "pr_staged_sample", "CONTEXT": "pr_shared,"}), "pr_job", f.Struct, "pr_tables")
		}
		if id.Staged = true; f.Staged.Rows > 0 {
			c.add(id, macros, "pr_job", f.Struct, "pr_tables")
			shape, _ := definitions(f.Staged.macros(f.Staged.stagedRows()))
			c.sources[len(c.sources)-1].Before = shape + c.read("skeletons/stage.h")
		}
	}
}

func (c *collector) addTuned(f *Fill, engines []Engine) {
	c.add(f.id("map"), f.sampling(), "pr_job", f.Struct)
	if !f.Rejects { // a quantile cannot retry
		c.add(f.id("sobol"), f.sampling(), "pr_sobol_job", f.Struct, "sobol_Tables")
	}
	for _, e := range engines {
		if e.Fuses(f) {
			c.add(e.Segments(f, 0, 1, 4).ID, merged(f.sampling(), e.Macros), "pr_job", f.Struct, e.Macros["ENGINE"])
		}
	}
}

func (c *collector) addGeneral(f *Fill) {
	macros := f.sampling()
	switch {
	case f.Kind == Point:
		macros["SLICE"] = f.Slice
	case f.Value == "double":
		macros["STORE"] = "pr_store_float"
	default:
		macros["STORE"] = "pr_store_integer"
	}
	c.add(f.id("general"), macros, "pr_general_job", f.Struct, "pr_tables")
	if f.Kind == General && f.Words == 2 && !f.Rejects {
		c.add(f.id("quantiles"), macros, "pr_quantiles_job", f.Struct, "sobol_Tables", "pr_tables")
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
		macros[convert] = fmt.Sprintf("{ %s p = SAMPLE(&sampler, PR_TAKE%d(w)); (to)[0] = p.r0, (to)[1] = p.r1; }", c.Pair, c.Words)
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
