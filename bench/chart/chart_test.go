package main

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestRatioIsToTheFastestOtherLibrary(t *testing.T) {
	got, err := readGroups(`## CPU
### Fills
| Fill | parand | oneMKL | × oneMKL | Go | × Go |
|---   |---|---|---|---|---|
| both | 2 | 1 | 0.5 | 8 | 4 |
| one  | 2 |   |     | 6 | 3 |
| none | 2 | | | | |

## GPU
| Fill | parand | Peer | Its rate | Ratio |
|---|---|---|---|---|
| ours | 4 | 1 thread | 4 | 1 |
| theirs | 4 | PyTorch | 2 | 2 |
`)
	want := []group{{"CPU: Fills", []result{{"both", 0.5}, {"one", 3}}}, {"GPU", []result{{"theirs", 2}}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
}

func TestBadRowsAreRefused(t *testing.T) {
	for _, row := range []string{"| a | 1 | 2 | fast |", "| a | 1 |"} {
		if _, err := readGroups("| Kernel | Go | CUDA C++ | × |\n" + row); err == nil {
			t.Errorf("%q was accepted", row)
		}
	}
}

func TestCommittedChartIsCurrent(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	groups, err := readGroups(read("../../docs/speed.md"))
	if err != nil {
		t.Fatal(err)
	}
	if draw(groups) != read("../../docs/speed.svg") {
		t.Error("the chart is out of date; run go run ./bench/chart < docs/speed.md > docs/speed.svg")
	}
}
