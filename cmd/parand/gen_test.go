package main

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/catalog/sequences"
)

func call(line string, more ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = run(append(strings.Fields(line), more...), &out, &errs)
	return out.String(), errs.String(), status
}

func succeed(t *testing.T, line string, more ...string) string {
	t.Helper()
	stdout, stderr, status := call(line, more...)
	if status != 0 || stderr != "" {
		t.Fatalf("%s: status %d, stderr %q", line, status, stderr)
	}
	return stdout
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The values follow from cuRAND's words for these seeds, streams and offsets.
func TestKnownOutput(t *testing.T) {
	for line, want := range map[string]string{
		"gen bits -n 2 --seed 0":                                                "1713891541\n3781805453\n",
		"gen bits -n 1 --seed 0x0 --skip 1 --engine philox -o -":                "3781805453\n",
		"gen bits -n 1 --seed 0 --type i32 --skip 1":                            "-513161843\n",
		"gen bits -n 2 --seed 0 --type u8 --dims 2":                             "102 225\n188 155\n",
		"gen bits -n 1 --seed 0 --type u8 --dims 2 --skip 1":                    "188 155\n",
		"gen bits -n 1 --seed 0 --format raw":                                   "\xd5\xe8\x27\x66",
		"gen bits -n 1 --seed 0 --type u8 --format csv --header":                "value\n102\n",
		"gen bits -n 1 --seed 0 --type u8 --dims 2 --format tsv --header":       "x1\tx2\n102\t225\n",
		"gen bits -n 0 --seed 0 --dims 3 --format csv --header":                 "x1,x2,x3\n",
		"gen int low=-128 high=128 -n 2 --seed 0 --type i8":                     "97\n27\n",
		"gen uniform low=-1 high=1 -n 1 --seed 0 --type f32":                    "-0.2019071\n",
		"gen bits --engine mt19937 --seed 5489 --skip 9999 -n 1":                "4123659995\n",
		"gen uniform --engine sobol32 --scramble none --dims 5 -n 3":            "0 0 0 0 0\n0.5 0.5 0.5 0.5 0.5\n0.75 0.25 0.25 0.25 0.75\n",
		"gen poisson lambda=600 --engine sobol64 --scramble none --skip 1 -n 1": "600\n",
		"gen poisson lambda=0 --seed 1":                                         strings.Repeat("0\n", 10),
		"gen normal mean=1_000 sd=0 -n 1 --seed 1":                              "1000\n",
		"gen zipf n=1 s=2 -n 1 --seed 1 --threads 3 --device cpu":               "1\n",
	} {
		if got := succeed(t, line); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	if succeed(t, "gen bits --seed 0 --stream 1") == succeed(t, "gen bits --seed 0") {
		t.Error("--stream changes nothing")
	}
}

// numpy.save wrote the files, from cuRAND's words for seed 0.
func TestNPYEqualsNumPy(t *testing.T) {
	for file, line := range map[string]string{
		"u32.npy":        "gen bits -n 6",
		"u8_matrix.npy":  "gen bits -n 3 --dims 2 --type u8",
		"i64.npy":        "gen bits -n 3 --type i64",
		"f32_column.npy": "gen uniform -n 6 --dims 1 --type f32",
		"f64_empty.npy":  "gen normal -n 0",
	} {
		path := filepath.Join(t.TempDir(), file)
		succeed(t, line+" --seed 0 -o", path)
		if got, want := must(os.ReadFile(path)), must(os.ReadFile("testdata/"+file)); !bytes.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestTheExtensionPicksTheFormat(t *testing.T) {
	const line = "gen bits -n 1 --seed 0 --type u8 --dims 2 -o"
	dir := t.TempDir()
	for _, name := range []string{"x.parquet", "x.npz", "x.JSON", "x.csv.gz", "x.xlsx"} {
		if _, stderr, status := call(line, filepath.Join(dir, name)); status != 2 || !strings.Contains(stderr, "--format") || len(must(os.ReadDir(dir))) != 0 {
			t.Errorf("%s: status %d, stderr %q, or a file is left", name, status, stderr)
		}
	}
	for name, want := range map[string]string{
		"x.tsv": "102\t225\n", "x.CSV": "102,225\n", "x.bin": "\x66\xe1", "x.raw": "\x66\xe1",
		"x.txt": "102 225\n", "x.dat": "102 225\n", "x.0.5": "102 225\n", "x": "102 225\n", "x.gz --format=csv": "102,225\n",
	} {
		words := strings.Fields(name)
		words[0] = filepath.Join(dir, words[0])
		succeed(t, line, words...)
		if got := string(must(os.ReadFile(words[0]))); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestTextReadsBackExactlyAcrossBatches(t *testing.T) {
	for _, bits := range []int{32, 64} {
		line := "gen lognormal sigma=40 -n 100_001 --dims 7 --seed 5 --type f" + strconv.Itoa(bits)
		var got []byte
		for _, row := range must(csv.NewReader(strings.NewReader(succeed(t, line+" --format csv --threads 5"))).ReadAll()) {
			for _, cell := range row {
				if x := must(strconv.ParseFloat(cell, bits)); bits == 32 {
					got = binary.LittleEndian.AppendUint32(got, math.Float32bits(float32(x)))
				} else {
					got = binary.LittleEndian.AppendUint64(got, math.Float64bits(x))
				}
			}
		}
		if string(got) != succeed(t, line+" --format raw --threads 1") {
			t.Errorf("f%d: the text does not read back as the raw output", bits)
		}
	}
}

func TestSkipGivesTheSameValues(t *testing.T) {
	const line = "gen zipf n=1e12 s=0.99 --seed 5 --format raw "
	if whole := succeed(t, line+"-n 3Mi"); whole[8*2_000_001:] != succeed(t, line+"--skip 2_000_001 -n 1145727") {
		t.Error("--skip does not give the end of the longer output")
	}
}

func TestFreshSeedIsPrintedAndReplays(t *testing.T) {
	for _, engine := range sequences.Engines() {
		line := "gen normal --engine " + engine
		first, stderr, _ := call(line)
		second, _, _ := call(line)
		if first == second || succeed(t, line+strings.TrimPrefix(stderr, "parand: using")) != first {
			t.Errorf("%s: stderr %q does not replay the run, or two runs agree", engine, stderr)
		}
	}
}

func TestEndlessRunWritesAllThatIsLeft(t *testing.T) {
	stdout, stderr, status := call("gen bits --engine sobol32 --seed 1 --skip 4294967291 -n inf")
	if strings.Count(stdout, "\n") != 5 || status != 1 || !strings.Contains(stderr, "ended") {
		t.Errorf("status %d, stdout %q, stderr %q", status, stdout, stderr)
	}
}

func TestErrorsAreOneLineAndWriteNothing(t *testing.T) {
	dir := t.TempDir()
	for _, tt := range []struct {
		line, want string
		status     int
	}{
		{"generate", "unknown command", 2},
		{"gen", "needs a distribution", 2},
		{"gen gauss", "normal", 2},
		{"gen normal sd=-1", "sd = -1", 2},
		{"gen normal --type u8", "f32, f64", 2},
		{"gen normal --frmat raw", "--frmat", 2},
		{"gen normal --format xml", "xml", 2},
		{"gen normal --header", "csv", 2},
		{"gen normal -n 1.5", "whole number", 2},
		{"gen normal -n -1", "0 to 2^64-1", 2},
		{"gen normal -n inf --format npy", "npy", 2},
		{"gen normal -n inf", "never completes", 2},
		{"gen normal --seed 0x10000000000000000", "--seed", 2},
		{"gen normal --skip 9223372036854775807 -n 1", "stream ends", 2},
		{"gen normal --dims 1000 -n 1e18", "stream ends", 2},
		{"gen normal --dims 0", "--dims", 2},
		{"gen normal --threads 0", "--threads", 2},
		{"gen normal --engine pcg", "philox", 2},
		{"gen normal --engine mt19937 --seed 4Gi", "0 to 4294967295", 2},
		{"gen normal --engine lfsr113 --stream 4294967296", "0 to 4294967295", 2},
		{"gen normal --engine threefry2x32-20 -n 5e9", "ends after 4294967296", 2},
		{"gen normal --engine sobol32 --skip 4Gi", "ends after 4294967296", 2},
		{"gen normal --engine sobol32 --dims 21202", "21201", 2},
		{"gen normal --engine sobol32 --scramble xor", "none, lms or owen", 2},
		{"gen normal --engine sobol32 --scramble none --stream 3", "all streams are the same", 2},
		{"gen normal --scramble lms", "only sobol", 2},
		{"gen sphere dims=3 --engine sobol64", "quantile", 2},
		{"gen normal --type bf16 --format npy", "bf16", 2},
		{"gen perm n=5 -n 6", "ends after 5", 2},
		{"gen perm n=300 --type u8", "300", 2},
		{"gen perm n=5 --engine sobol32", "quantile", 2},
		{"gen perm n=5 --order curand", "perm", 2},
		{"gen sphere dims=3 --dims 4", "3 values", 2},
		{"gen discrete weights=1,-2", "weights[1] = -2", 2},
		{"gen discrete weights=1,x", "weights[1]", 2},
		{"gen discrete weights=@no-such-file", "no-such-file", 2},
		{"gen mvnormal mean=0,0 cov=1,2,2,1", "semi-definite", 2},
		{"gen normal --shard 0/2", "--seed", 2},
		{"gen normal --shard 2/2 --seed 1", "K < N", 2},
		{"gen normal --shard 0/2 --seed 1 --order curand", "--order", 2},
		{"gen normal --device opencl:999", "opencl:999", 1},
		{"gen normal --device tpu", "cuda:N", 2},
		{"gen normal --device cuda:999", "cuda:999", 1},
		{"list extra", "shorthand", 2},
	} {
		stdout, stderr, status := call(tt.line, "-o", filepath.Join(dir, "out.txt"))
		if status != tt.status || stdout != "" || !strings.Contains(stderr, tt.want) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: status %d, stdout %q, stderr %q; want %d and one line with %q", tt.line, status, stdout, stderr, tt.status, tt.want)
		}
	}
	if files := must(os.ReadDir(dir)); len(files) != 0 {
		t.Errorf("failed calls left %v", files)
	}
	missing := filepath.Join(dir, "no", "such.npy")
	if _, stderr, status := call("gen normal -o", missing); status != 1 || !strings.Contains(stderr, missing) {
		t.Errorf("status %d, stderr %q, want 1 and the file's name", status, stderr)
	}
}

func TestDescriptions(t *testing.T) {
	for command, want := range map[string]string{
		"list": `zipf +n= s= q=0 key=none +i64`, "devices": `^cpu .* threads, SIMD \w+\n`, "version": `^parand \S+ go1`,
	} {
		if got := succeed(t, command); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s prints %q, want %s", command, got, want)
		}
	}
	var all struct {
		listing
		deviceList
		version
	}
	for _, command := range []string{"list", "devices", "version"} {
		if err := json.Unmarshal([]byte(succeed(t, command+" --json")), &all); err != nil {
			t.Fatal(err)
		}
	}
	if all.Distributions[0].Name != "beta" || all.Devices[0].Name != "cpu" || all.Go == "" {
		t.Errorf("the JSON holds %+v", all)
	}
}
