package kernels

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Source is the C of one kernel.
type Source struct {
	ID
	Text       string
	Parameters []string // C types
}

// Sources reads the skeletons from dir, this package's folder. It returns the C
// that every kernel starts with, and each kernel's own.
func Sources(dir string, fills []Fill, engines []Engine) (shared string, sources []Source, err error) {
	read := func(name string) string {
		text, readErr := os.ReadFile(filepath.Join(dir, name))
		if readErr != nil {
			err = readErr
		}
		return string(text)
	}
	add := func(id ID, macros map[string]string, parameters ...string) {
		macros = maps.Clone(macros)
		macros["NAME"], macros["THREADS"] = id.Name(), fmt.Sprint(id.Threads())
		var before, after strings.Builder
		for _, name := range slices.Sorted(maps.Keys(macros)) {
			fmt.Fprintf(&before, "#define %s %s\n", name, macros[name])
			fmt.Fprintf(&after, "#undef %s\n", name)
		}
		sources = append(sources, Source{id, before.String() + read("skeletons/"+id.Skeleton+".h") + after.String(), parameters})
	}

	for _, e := range engines {
		add(e.wordsID(), e.Macros, "pr_job", e.Macros["ENGINE"])
	}
	for _, f := range fills {
		macros := map[string]string{
			"SAMPLER": f.Struct, "SAMPLE": f.Function, "VALUE": f.Value, "WORDS": fmt.Sprint(f.Words),
			"PACK": fmt.Sprint(f.pack()), "PACKS": fmt.Sprint(f.packs()),
		}
		add(f.id("map"), macros, "pr_job", f.Struct)
		if !f.Rejects { // a quantile cannot retry
			add(f.id("sobol"), macros, "pr_sobol_job", f.Struct, "sobol_Tables")
		}
		for i, shifted := range []bool{false, true} {
			id := f.id("philox")
			id.Shifted, macros["SHIFTED"] = shifted, fmt.Sprint(i)
			add(id, macros, "pr_job", f.Struct)
		}
		for _, e := range engines {
			if e.Fuses(f) {
				maps.Copy(macros, e.Macros)
				add(e.Segments(f, 0, 1, 4).ID, macros, "pr_job", f.Struct, e.Macros["ENGINE"])
			}
		}
	}
	return read("translated.h") + read("skeletons/common.h"), sources, err
}
