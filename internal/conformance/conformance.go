// Package conformance holds the cases that every distribution is tested on, with their
// exact laws. Its own tests run them on the CPU, and those of package gpu on devices.
package conformance

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/sequences"
)

//go:embed laws.json
var lawsJSON []byte

//go:embed vectors.json
var vectorsJSON []byte

// A Case is a distribution with parameters, and its law.
type Case struct {
	Call  string   // as on the command line
	Types []string // those that can hold its values
	Law
	Projections []Law // of a vector
}

// A Law is as laws/__main__.py describes it.
type Law struct {
	Along         []float64
	Least, Most   string
	Edges         []string
	Probabilities []float64
}

// Cases returns every case of single values.
func Cases() []Case { return casesIn(lawsJSON) }

func casesIn(text []byte) (cases []Case) {
	if err := json.Unmarshal(text, &cases); err != nil {
		panic(err)
	}
	return cases
}

// An Instance is a Case built for one of its types.
type Instance struct {
	Case
	catalog.Distribution
}

// Name identifies the instance.
func (in Instance) Name() string { return in.Call + " " + in.Type().Name() }

// Instances builds every case for each of its types.
func Instances() ([]Instance, error) { return build(Cases()) }

// Vectors is Instances for the cases of points.
func Vectors() ([]Instance, error) { return build(casesIn(vectorsJSON)) }

func build(cases []Case) (instances []Instance, _ error) {
	for _, c := range cases {
		for _, typeName := range c.Types {
			d, err := catalog.Build(strings.Fields(c.Call), typeName)
			if err != nil {
				return nil, fmt.Errorf("%s as %s: %w", c.Call, typeName, err)
			}
			instances = append(instances, Instance{c, d})
		}
	}
	return instances, nil
}

// BySampler keeps the last instance for each sampler and size: enough to
// reach every kernel, for tests that multiply them by engines.
func BySampler(instances []Instance) (kept []Instance) {
	seen := map[string]bool{}
	for _, in := range slices.Backward(instances) {
		key := fmt.Sprintf("%T %T %d", in.Info().Sampler, in.Info().Faster, in.Type().Size)
		if !seen[key] {
			seen[key], kept = true, append(kept, in)
		}
	}
	return kept
}

// Sequences returns settings for every engine but Philox, and every scramble.
func Sequences() (all []sequences.Settings) {
	for _, engine := range sequences.Engines()[1:] {
		s := sequences.Settings{Engine: engine, Seed: 0x89abcdef, Stream: 5, Dims: 1}
		if !strings.HasPrefix(engine, "sobol") {
			all = append(all, s)
			continue
		}
		for _, s.Scramble = range []string{"none", "lms", "owen"} {
			s.Dims += 2
			all = append(all, s)
		}
	}
	return all
}

// Takes reports whether an instance can run on a sequence.
func (in Instance) Takes(s sequences.Settings) bool { return s.Scramble == "" || in.TakesSobol() }
