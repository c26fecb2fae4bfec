package curand_test

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/parand-go/parand/curand"
)

// A record is the output of cuRAND 10.3.10's host generator, for one call or several.
type record struct {
	Engine, Ordering string
	Seed, Offset     uint64 `json:",string"`
	Dimensions       int
	result
	Calls []result
}

type result struct {
	call
	First, Last []string
	At          map[int][]string
	SHA256      string // of all values, or of 2^20 if there is no Last
}

func records(t *testing.T) (all []record) {
	t.Helper()
	for _, name := range []string{"testdata/bulk.jsonl", "testdata/bulk_calls.jsonl"} {
		for line := range strings.Lines(string(must(os.ReadFile(name)))) {
			var r record
			if check(t, json.Unmarshal([]byte(line), &r)); r.Calls == nil {
				r.Calls = []result{r.result}
			}
			all = append(all, r)
		}
	}
	return all
}

func (r record) setUp() setUp {
	typ := allTypes[slices.IndexFunc(allTypes, func(t curand.Type) bool { return t.String() == r.Engine })]
	ordering := map[string]curand.Ordering{"default": curand.Default, "best": curand.Best, "legacy": curand.Legacy, "seeded": curand.Seeded}[r.Ordering]
	return setUp{typ, ordering, r.Seed, r.Offset, r.Dimensions}
}

func (r result) compare(s setUp, got values) error {
	known := map[int][]string{0: r.First}
	for start, list := range r.At {
		known[start] = list
	}
	if r.Last != nil {
		known[r.N-len(r.Last)] = r.Last
	}
	for start, list := range known {
		for i, text := range list {
			if !s.matches(got.call, got.bits(start+i), must(strconv.ParseUint(text, 16, 64)), 2e-6, 1e-14) {
				return fmt.Errorf("value %d is %x, want %s", start+i, got.bits(start+i), text)
			}
		}
	}
	hashed := got.bytes
	if r.Last == nil {
		hashed = hashed[:min(r.N, 1<<20)*r.size()]
	}
	if hash := fmt.Sprintf("%x", sha256.Sum256(hashed)); r.SHA256 != "" && !cpu.IsBigEndian && hash != r.SHA256 {
		return fmt.Errorf("the hash is %s, want %s", hash, r.SHA256)
	}
	return nil
}

func TestRecordedOutput(t *testing.T) {
	all := records(t)
	if len(all) != 276 {
		t.Fatalf("%d records", len(all))
	}
	for _, typ := range allTypes {
		t.Run(typ.String(), func(t *testing.T) {
			inParallel(t, typ)
			g := newOurs(nil, typ, peersTables(t, typ)...)
			for _, r := range all {
				s := r.setUp()
				if s.typ != typ {
					continue
				}
				check(t, errors.Join(g.SetOffset(0), s.apply(g)))
				for i, want := range r.Calls {
					want.b = 1
					if err := want.compare(s, must(g.generate(want.call))); err != nil {
						t.Errorf("%+v, call %d of %d %s: %v", s, i, want.N, want.Output, err)
						break
					}
				}
			}
		})
	}
}
