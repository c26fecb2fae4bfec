package main

import (
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/testing/gputest"
)

// The values are from curand/testdata/bulk.jsonl.
func TestOrderGivesCuRANDsValues(t *testing.T) {
	for line, want := range map[string]string{
		"normal --engine xorwow --order curand":                                "0.358739798524",
		"bits --engine mrg32k3a --order curand-legacy --seed 1 --skip 1000001": "1649856295\n1195303682\n",
		"uniform --order curand":                                               "0.8534689954300143\n0.7960551488327052\n",
	} {
		if got := succeed(t, "gen --seed 1234 -n 2 "+line); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestOrderIsTheSameOnAGPU(t *testing.T) {
	gputest.Card(t)
	for _, line := range []string{"normal --engine xorwow --dims 3 --skip 9", "poisson lambda=7 --engine mt19937", "lognormal --type f32"} {
		line = "gen --order curand --seed 1 -n 1500001 --format raw " + line
		if succeed(t, line) != succeed(t, line+" --device cuda") {
			t.Errorf("%s: the values differ", line)
		}
	}
}

func TestWrongOrders(t *testing.T) {
	for line, want := range map[string]string{
		"bits --order best":                                               "want native, curand or curand-legacy",
		"bits --order curand --engine lfsr113":                            "want one of xorwow",
		"bits --order curand --engine sobol32":                            "want one of xorwow",
		"bits --order curand --stream 1":                                  "no streams",
		"bits --order curand --type u64":                                  "no bits as u64",
		"zipf n=9 s=1 --order curand":                                     "no zipf",
		"uniform high=2 --order curand":                                   "(0, 1]",
		"uniform ends=open --order curand":                                "(0, 1]",
		"poisson lambda=1e10 --order curand":                              "lambda",
		"bits --order curand --engine mrg32k3a --seed 0xAAAAAAAA55555555": "seed",
	} {
		if stdout, stderr, status := call("gen " + line); status != exitWrongCall || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d and %q, want %q", line, status, stderr, want)
		}
	}
}
