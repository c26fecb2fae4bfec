package main

import (
	"go/types"
	"strings"

	"github.com/parand-go/parand/internal/backend/fillcode"
)

func (t *translation) converters() (list []fillcode.Converter) {
	// What the skeletons of the twisters use by name.
	t.method(types.NewPointer(t.lookUp("internal/sequence/prng", "MTGPSet").Type()), "mixed")
	if t.err == nil {
		_, t.err = t.unit.AddType(t.lookUp("internal/sequence/prng", "MTGPLanes").Type())
	}

	for _, d := range t.declarations {
		if d.Directives["curand"] == "" {
			continue
		}
		c := fillcode.Converter{Engines: strings.Fields(d.Directives["curand"]), Unscaled: d.Has("sampler", "unscaled"), Widen: d.Directives["widen"]}
		if !hasMethod(d.Type(), d.Pkg(), "pair") {
			c.Fill = t.fillsOf(d.Object, t.method(types.NewPointer(d.Type()), "sample"))[0]
		} else {
			pair := t.method(types.NewPointer(d.Type()), "pair")
			c.Pair, pair.Result = pair.Result, "double"
			if strings.HasSuffix(d.Name(), "32") {
				pair.Result = "float"
			}
			c.Fill = t.fillsOf(d.Object, pair)[0]
		}
		if c.Value == "pr_u64" {
			c.Value, c.Size = "pr_u32", 4
		}
		list = append(list, c)
	}
	return list
}
