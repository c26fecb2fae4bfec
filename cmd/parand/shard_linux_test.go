package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/testing/mpitest"
)

func TestShardsJoinToOneOutput(t *testing.T) {
	for _, line := range []string{
		"gen zipf n=1e9 s=0.99 -n 1000 --skip 5 --format raw", "gen normal -n 2 --dims 2 --format csv --header", "gen perm n=100",
		"gen normal --engine sobol32 --dims 3 -n 100", "gen dirichlet alpha=1,2 -n 100 --engine mt19937",
	} {
		var joined string
		for k := range 7 {
			joined += succeed(t, fmt.Sprintf("%s --seed 1 --shard %d/7", line, k))
		}
		if joined != succeed(t, line+" --seed 1") {
			t.Errorf("%s: the shards differ from the whole", line)
		}
	}
	if got := succeed(t, "gen bits -n 10 --seed 1 --format npy --shard 2/3"); !strings.Contains(got, "'shape': (4,)") {
		t.Errorf("an npy shard starts %q", got)
	}
}

func TestMPIRanksWriteTheirOwnFiles(t *testing.T) {
	const line = "gen normal -n 1_000_001 --seed 42 --format raw"
	dir := t.TempDir()
	mpitest.Run(t, dir, strings.Fields(line+" --shard auto -o part-{shard}")...)
	check(t, os.Remove(filepath.Join(dir, "part-1")))
	succeed(t, line+" --shard 1/3 -o", filepath.Join(dir, "part-{shard}"))
	var joined []byte
	for _, file := range must(os.ReadDir(dir)) {
		joined = append(joined, must(os.ReadFile(filepath.Join(dir, file.Name())))...)
	}
	if string(joined) != succeed(t, line) {
		t.Error("the ranks' files differ from one process's output")
	}
}

func TestRanksCannotShareAFile(t *testing.T) {
	t.Setenv("PMI_RANK", "0")
	t.Setenv("PMI_SIZE", "2")
	if _, stderr, status := call("gen bits --seed 1 --shard auto -o", filepath.Join(t.TempDir(), "all")); status != 2 || !strings.Contains(stderr, "{shard}") {
		t.Errorf("status %d, stderr %q", status, stderr)
	}
}
