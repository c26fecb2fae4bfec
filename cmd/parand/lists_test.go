package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func integers(text string) (values []int) {
	for field := range strings.FieldsSeq(text) {
		values = append(values, must(strconv.Atoi(field)))
	}
	return values
}

func TestPermDefaultsToAllThatIsLeft(t *testing.T) {
	whole := integers(succeed(t, "gen perm n=1000 --seed 1"))
	if sorted := slices.Compact(slices.Sorted(slices.Values(whole))); len(sorted) != 1000 || sorted[0] != 0 || sorted[999] != 999 || slices.IsSorted(whole) {
		t.Fatalf("no shuffle of 0 to 999: %v", whole)
	}
	for flags, want := range map[string][]int{"--skip 990": whole[990:], "-n 3": whole[:3], "--dims 4 --skip 2": whole[8:], "--type u16": whole} {
		if got := integers(succeed(t, "gen perm n=1000 --seed 1 "+flags)); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", flags, got, want)
		}
	}
}

func TestVectorsSetTheColumns(t *testing.T) {
	const line = "gen multinomial n=7 weights=0,1,0 --seed 1 -n 2 "
	if got := succeed(t, line+"--format csv --header"); got != "x1,x2,x3\n0,7,0\n0,7,0\n" {
		t.Errorf("got %q", got)
	}
	if got := succeed(t, line+"--format npy"); !strings.Contains(got, "'shape': (2, 3)") {
		t.Errorf("got %q", got)
	}
	if whole := succeed(t, "gen sphere --dims 5 --seed 1 -n 4"); !strings.HasSuffix(whole, "\n"+succeed(t, "gen sphere dims=5 --seed 1 -n 1 --skip 3")) {
		t.Error("--skip does not count points")
	}
}

func TestHalves(t *testing.T) {
	for flags, want := range map[string]string{
		"--type f16": "1.5\n", "--type bf16": "1.5\n", "--type f16 --format raw": "\x00\x3e", "--type bf16 --format raw": "\xc0\x3f",
	} {
		if got := succeed(t, "gen normal mean=1.5 sd=0 -n 1 --seed 1 "+flags); got != want {
			t.Errorf("%s: got %q, want %q", flags, got, want)
		}
	}
}

func TestStreamsShareTheHotKeyOfAZipf(t *testing.T) {
	hottest := func(flags string) string { return succeed(t, "gen zipf n=1e9 s=100 -n 1 "+flags) }
	if first := hottest("key=7 --seed 1"); first != hottest("key=7 --seed 2 --stream 3") || first == hottest("key=8 --seed 1") {
		t.Error("the hottest key does not follow key= alone")
	}
}

func writeFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "list.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestListsComeFromFiles(t *testing.T) {
	for _, tt := range []struct{ line, list, file string }{
		{"gen discrete weights=%s", "1,0,2.5", "1\n0\n2.5\n"},
		{"gen mvnormal mean=0,1 cov=%s", "2,1,1,3", "2 1\n1 3\n"},
		{"gen mvhypergeometric draws=5 counts=%s", "4,1000", "4\n1e3"},
		{"gen mvhypergeometric draws=9007199254740994 counts=%s", "9007199254740993,1", "kind,n\na,9007199254740993\nb,1"},
		{"gen mvnormal mean=0,1 cov=%s", "1,0.5,0.5,2", ",a,b\na,1.0,0.5\nb,0.5,2.0"},
		{"gen mvnormal cov=1,0,0,1 mean=%s", "-1,2.5", "# mean\n-1.0e+00\n2.5e+00\n"},
		{"gen piecewise weights=3,1 edges=%s", "-1,0.5,2000", "edges\r\n-1\r\n0.5\r\n2000\r\n"},
		{"gen piecewise edges=0,1,2 weights=%s", "3,1", "bin,count\nfast,3\nslow,1"},
		{"gen empirical values=%s", "12.5,-3,12.5", "Latencies\n\nhost,ms\na,12.5\nb,-3\nc,12.5"},
		{"gen empirical weights=1,4 values=%s", "7,9", "values,weights\n7,1\n9,4"},
		{"gen dirichlet alpha=%s", "0.2,0.3", `"","x"` + "\n\"1\",0.2\n\"2\",0.3"},
		{"gen discrete weights=%s", "2000,500,30", ",w\n0,2000\n1,500\n2,30"},
	} {
		line := tt.line + " --seed 1 -n 50"
		if succeed(t, fmt.Sprintf(line, tt.list)) != succeed(t, fmt.Sprintf(line, "@"+writeFile(t, tt.file))) {
			t.Errorf("%s: the file and the list differ", tt.line)
		}
	}
}

func TestLabelsStayText(t *testing.T) {
	for label, want := range map[string][2]string{
		"Oslo": {"Oslo", "Oslo"}, "Washington, D.C.": {"Washington, D.C.", `"Washington, D.C."`}, "東京": {"東京", "東京"}, "March": {"March", "March"},
		"=1+1": {"=1+1", "'=1+1"}, "@home": {"@home", "'@home"}, "-x": {"-x", "'-x"}, "007": {"007", "'007"}, "SEPT2": {"SEPT2", "'SEPT2"}, "true": {"true", "'true"},
		"200": {"200", "200"}, "0": {"0", "0"}, "-1.5": {"-1.5", "-1.5"}, "1.50": {"1.50", "'1.50"}, "1e3": {"1e3", "'1e3"}, "1-2": {"1-2", "'1-2"},
		"4111111111111111": {"4111111111111111", "'4111111111111111"},
	} {
		line := "gen discrete --seed 1 -n 1 weights=@" + writeFile(t, "name;weight\r\nnever;0\r\n"+label+";2,5\r\n")
		if got := [2]string{succeed(t, line), succeed(t, line+" --format csv")}; got != [2]string{want[0] + "\n", want[1] + "\n"} {
			t.Errorf("got %q, want %q", got, want)
		}
		if got := succeed(t, line+" --format tsv"); got != want[1]+"\n" {
			t.Errorf("tsv gives %q, want %q", got, want[1])
		}
		if got := succeed(t, line+" --format raw --type u8"); got != "\x01" {
			t.Errorf("raw gives %q, want the index", got)
		}
	}
	line := " discrete --seed 1 weights=@" + writeFile(t, "New York,1\nRome,3\n")
	if _, stderr, status := call("gen" + line + " --dims 2"); status != 2 || !strings.Contains(stderr, "--format csv") {
		t.Errorf("a label with a space among others: status %d, stderr %q", status, stderr)
	}
	if rows := rowsOf(succeed(t, "hist"+line)); rows["New York"][1] != 250_000 || rows["Rome"][1] != 750_000 {
		t.Errorf("hist shows %v", rows)
	}
}

func TestABadItemNamesItsLine(t *testing.T) {
	path := writeFile(t, "1\n\nx\n")
	if _, stderr, status := call("gen dirichlet alpha=@" + path); status != 2 || !strings.Contains(stderr, "alpha=@"+path+`: line 3: "x" is not a number`) {
		t.Errorf("status %d, stderr %q", status, stderr)
	}
}

func TestAListPastTheLimitOfAPointIsNotReadOn(t *testing.T) {
	path := writeFile(t, strings.Repeat("1\n", maxDims+1)+"x\n")
	if _, stderr, status := call("gen dirichlet alpha=@" + path); status != 2 || !strings.Contains(stderr, "line 262145: \"1\" is past the limit of 262144 values") {
		t.Errorf("status %d, stderr %q", status, stderr)
	}
}
