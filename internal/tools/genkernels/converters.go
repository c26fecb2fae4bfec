package main

import (
	"cmp"
	"go/types"
	"strings"

	"github.com/parand-go/parand/internal/backend/fillcode"
)

const (
	plain    = "xorwow philox4x32-10"
	twisters = "mtgp32 mt19937"
	pseudo   = plain + " mrg32k3a " + twisters
)

// converters gives the engines on which package conversions uses each sampler.
var converters = []struct {
	pkg, sampler, engines string
	unscaled              bool
	widen                 string
}{
	{sampler: "word", engines: pseudo},
	{sampler: "rounded32", engines: plain + " mtgp32 sobol"},
	{sampler: "scaled32", engines: "mrg32k3a mt19937", unscaled: true},
	{sampler: "scaled64", engines: "mrg32k3a sobol " + twisters, unscaled: true},
	{sampler: "overlapped53", engines: plain},
	{sampler: "top53", engines: "sobol"},
	{sampler: "boxMuller32", engines: plain},
	{sampler: "boxMuller64", engines: plain},
	{sampler: "mrgBoxMuller32", engines: "mrg32k3a", unscaled: true},
	{sampler: "mrgBoxMuller64", engines: "mrg32k3a", unscaled: true},
	{sampler: "inverse32", engines: twisters + " sobol"},
	{sampler: "inverse53", engines: "sobol"},
	{pkg: "dist", sampler: "normal32", engines: twisters},
	{pkg: "dist", sampler: "logNormal32", engines: twisters},
	{pkg: "dist", sampler: "aliasSampler", engines: pseudo, widen: "*(w)"},
	{pkg: "dist", sampler: "poissonExpansion", engines: pseudo, widen: "1U << 31"},
}

func (t *translation) converters() (list []fillcode.Converter) {
	// What the skeletons of the twisters use by name.
	t.method(types.NewPointer(t.lookUp("internal/sequence/prng", "MTGPSet").Type()), "mixed")
	if t.err == nil {
		_, t.err = t.unit.AddType(t.lookUp("internal/sequence/prng", "MTGPLanes").Type())
	}

	for _, entry := range converters {
		declared := t.lookUp(cmp.Or(entry.pkg, "curand/internal/conversions"), entry.sampler)
		c := fillcode.Converter{Engines: strings.Fields(entry.engines), Unscaled: entry.unscaled, Widen: entry.widen}
		if !hasMethod(declared.Type(), declared.Pkg(), "pair") {
			c.Fill = fillsOf(entry.sampler, t.method(types.NewPointer(declared.Type()), "sample"))[0]
		} else {
			pair := t.method(types.NewPointer(declared.Type()), "pair")
			c.Pair, pair.Result = pair.Result, "double"
			if strings.HasSuffix(entry.sampler, "32") {
				pair.Result = "float"
			}
			c.Fill = fillsOf(entry.sampler, pair)[0]
		}
		if c.Value == "pr_u64" {
			c.Value, c.Size = "pr_u32", 4
		}
		list = append(list, c)
	}
	return list
}
