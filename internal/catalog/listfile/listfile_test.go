package listfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

var (
	weights = Spec{Name: "weights", Most: MaxValues, Weights: true}
	mean    = Spec{Name: "mean", Most: 4}
	counts  = Spec{Name: "counts", Most: 3, Counts: true}
	cov     = Spec{Name: "cov", Most: 9, Matrix: true}
)

func save(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string, spec Spec) (Table, error) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // only read
	return Read(file, spec)
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func npy(name string) string {
	data, err := os.ReadFile("testdata/" + name + ".npy")
	if err != nil {
		panic(err)
	}
	return string(data)
}

func column(values ...float64) Table { return Table{Values: values} }

func labelled(labels string, values ...float64) Table {
	return Table{Values: values, Labels: strings.Split(labels, "|")}
}

var accepted = []struct {
	specs []Spec
	want  Table
	files []string
}{
	{[]Spec{weights, mean}, column(0.5, 1.25, 3), []string{
		"0.5\n1.25\n3\n", "0.5\r\n1.25\r\n3", "0.5\r1.25\r3\r", "0.5\r\r\n1.25\r3\n", "\ufeff0.5\n1.25\n3", "\n .5 \n\n+1.25\t\n3e0\n\n",
		"weight\n0.5\n1.25\n3", "Größe\n0.5\n1.25\n3", "V1\n0.5\n1.25\n3", "Survey of 12 towns\n\nscore\n0.5\n1.25\n3",
		"# run 7\n# 3, \"x\"\n#\n5.000e-01\n1.250e+00\n# more\n3.000e+00\n# 4\n", "Table 1\n\n0.5\n1.25\n3", "Annual report\n\"\"\n0.5\n1.25\n3",
		"weight\n0,5\n1,25\n3", "0,5\n1,25\n3", "\"0,5\"\n\"1,25\"\n3", "0.5,\n1.25,\n3,", ";0,5\n;1,25\n;3", "50%\n125 %\n300%",
		",w\n0,0.5\n1,1.25\n2,3", ",0\n0,0.5\n1,1.25\n2,3", "\tx\n4\t0.5\n7\t1.25\n9\t3", "\"\",\"x\"\n\"1\",0.5\n\"2\",1.25\n\"3\",3",
		"\"\";\"x\"\n\"1\";0,5\n\"2\";1,25\n\"3\";3", "0.5,1.25,3", "0.5 1.25 3\n", "a;b;c\n0,5;1,25;3", ",a,b,c\n0,0.5,1.25,3", ",a,b,c\nrow,0.5,1.25,3",
	}},
	{[]Spec{weights, mean}, labelled("a|é b|c", 0.5, 1.25, 3), []string{
		"a,0.5\né b,1.25\nc,3\n", "a;0,5\né b;1,25\nc;3", "a\t0,5\né b\t1,25\nc\t3", "a , 0.5\n \"é b\", \"1.25\"\nc,3,,",
		"a,\"0,5\"\né b,\"1,25\"\nc,3", "sep=;\nx;y\na;0,5\né b;1,25\nc;3", "sep=;\na;0,5\né b;1,25\nc;3", "kind,Sales 2024\na,0.5\n,\né b,1.25\nc,3",
		"Weights, 2024\nname;weight\na;0,5\né b;1,25\nc;3", "Fruit; by kind\nname,size\na,0.5\né b,1.25\nc,3",
		"Fruit weights\na,0.5\né b,1.25\nc,3", "Annual report,\n,\na,0.5\né b,1.25\nc,3", "\ta\t0.5\n\té b\t1.25\n\tc\t3",
		inUTF16(binary.LittleEndian, "a\t0,5\r\né b\t1,25\r\nc\t3\r\n"), inUTF16(binary.BigEndian, "a,0.5\né b,1.25\nc,3"),
		"0.5,a\n1.25,é b\n3,c", "a,0.5,checked\né b,1.25,\nc,3,new", "a 0.5\n\"é b\"   1.25\nc 3", "a,0.5\né b,1.25\nc,3\n\nTotal,4.75",
		",city,w\n0,a,0.5\n1,é b,1.25\n2,c,3", ",x\na,0.5\né b,1.25\nc,3", ",0\na,0.5\né b,1.25\nc,3",
	}},
	{[]Spec{weights}, labelled(`a, "b"|New York|# 7`, 12, 3, 1), []string{
		"     12 a, \"b\"\n      3 New York\n      1 # 7\n", "  12 a, \"b\"\r\n   3 New York\r\n   1 # 7\r\n", "12 a, \"b\"\n3 New York\n1 # 7",
	}},
	{[]Spec{weights}, labelled("1|2", 5, 25), []string{
		"face,n\n1,5\n2,25", "1;5\n2;25", "1,5.0\n2,25.0", "1, 5\n2, 25", "weight,id\n5,1\n25,2", "# Weight id\n5 1\n25 2", "# id,n\n1,5\n2,25",
		"      5 1\n     25 2\n", "face n\n1 5\n2 25", "1;5;x\n2;25;y", "id,year,p\n1,2020,5\n2,2021,25", "count,share\n1,5\n2,25",
		"p,id,\n5,1,0\n25,2,1", "count,relative frequency\n1,5\n2,25",
	}},
	{[]Spec{weights, mean}, column(1234.5, 2500, 7), []string{`"1,234.5"` + "\n\"2,500\"\n7", "1.234,5\n2.500\n7", "1\u00a0234,5\n2\u00a0500\n7", "1'234.5\n2'500\n7"}},
	{[]Spec{weights, mean}, column(2500, 1234.5), []string{"2.500\n1.234,5"}},
	{[]Spec{weights, mean}, column(1.5, 2.25), []string{"x\n1,5\n2,25", "1.5,2.25"}},
	{[]Spec{weights, mean}, column(0.5, 0.25, 1.5), []string{"0,5\n0,25\n1,5"}},
	{[]Spec{weights, mean}, column(1.234, 7), []string{"1.234\n7"}},
	{[]Spec{weights, mean}, labelled("a|b", 1.234, 7), []string{"a;1,234\nb;7"}},
	{[]Spec{weights}, column(1.234, 0, 2.5), []string{"1.234\n0\n2.500", "x\n1,234\n0\n2,500"}},
	{[]Spec{weights}, column(0.1, 0.2, 0.2, 0.5), []string{"0.1\n0.2\n0.2\n0.5"}},
	{[]Spec{weights}, column(2000, 500, 30), []string{"2000\n500\n30", "2_000\n5e2\n0x1e"}},
	{[]Spec{weights}, labelled("a|b", 1200, 3), []string{"a;1 200\nb;3"}},
	{[]Spec{weights}, labelled(`a, b|5" nail|x;y`, 1, 2, 4), []string{"\"a, b\",1\n\"5\"\" nail\",2\nx;y,4", "\"a, b\",1\n5\" nail,2\nx;y,4"}},
	{[]Spec{weights}, labelled("a;|#1|nan", 5, 1, 2), []string{"a;,5\n#1,1\nnan,2"}},
	{[]Spec{weights}, labelled("the|of|total", 90, 2, 40), []string{"the,90\nof,2\ntotal,40"}},
	{[]Spec{weights}, labelled("a|b|c", 1, 2, 3), []string{"a,1\nb,2\n\nc,3"}},
	{[]Spec{mean}, labelled("1|2", -1, 2), []string{"id,mean,sd\n1,-1,5\n2,2,6"}},
	{[]Spec{cov}, column(1, 0.5, 0.5, 2), []string{
		"1,0.5\n0.5,2", "1, 0.5\n0.5, 2", "  1  0.5 \n0.5    2\n", "1\t0.5\n0.5\t2", "1;0,5\n0,5;2", "1\n0.5\n0.5\n2", "1,0.5,0.5,2", "a,b\n1,0.5\n0.5,2",
		",a,b\na,1.0,0.5\nb,0.5,2.0", ",0,1\n0,1,0.5\n1,0.5,2", "\"\",\"V1\",\"V2\"\n\"1\",1,0.5\n\"2\",0.5,2", "\"a\" \"b\"\n\"a\" 1 0.5\n\"b\" 0.5 2",
		"# a b\n1.0e+00 5.0e-01\n5.0e-01 2.0e+00\n", "      1 0.5\n    0.5   2",
	}},
	{[]Spec{cov}, column(1, 0, 0, 100), []string{"1,0\n0,100", "1 0\n0 100"}},
	{[]Spec{cov}, column(1, 2, 3, 4, 5, 6), []string{npy("fortran")}},
	{[]Spec{mean}, column(0.5, -1.25, 3), []string{npy("f8"), npy("f4_column"), npy("version2"), "0.5\n−1.25\n3"}},
	{[]Spec{mean}, column(1, -2, 300), []string{npy("i2_row")}},
	{[]Spec{weights}, column(1, 2, 200), []string{npy("u1")}},
	{[]Spec{counts}, Table{Values: []float64{1 << 53, 7}, Digits: []string{"9007199254740993", "7"}}, []string{npy("i8"), "n\n9007199254740993\n7"}},
}

func TestAccepted(t *testing.T) {
	for _, c := range accepted {
		for _, text := range c.files {
			for _, spec := range c.specs {
				if got, err := read(t, save(t, text), spec); err != nil || !reflect.DeepEqual(got, c.want) {
					t.Errorf("%s from %q: %v, %v, want %v", spec.Name, text, got, err, c.want)
				}
			}
		}
	}
}

// Each file has the start of its message.
var refused = map[Spec]map[string]string{
	weights: {
		"":                          "no line has a number",
		"name,weight\n":             "no line has a number",
		"a;$1,5\nb;$2,5":            "no line has a number",
		"1\n-2":                     `line 2: "-2" is negative`,
		"a;−2,5\nb;1":               `line 1: "−2,5" is negative`,
		"NaN\n1":                    `line 1: "NaN" is not finite`,
		"1\r\n\r\ninf":              `line 3: "inf" is not finite`,
		"1\n1e999":                  `line 2: "1e999" is not finite`,
		"1\n2x\n3":                  `line 2: "2x" is not a number`,
		"1\n#N/A\n3":                `line 2: "#N/A" is not a number`,
		"0,5\n0,25\nO,25":           `line 3: "O,25" is not a number`,
		"1\n\"\"\n3":                `line 2: "" is empty`,
		"x\n\"\"\n3":                `line 2: "" may be a title`,
		"a,1\nb,\nc,3":              `line 2: "" is empty`,
		"id,weight\n1,\n2,":         `line 2: "" is empty`,
		"id,n\n1,5\n2,n/a\n3,7":     `line 3: "n/a" is not a number`,
		"id,n\n1,5\n2\n3,7":         `line 3: "" is empty`,
		"a,1\nb,2\n,3":              `line 3: "3" has no label`,
		"name,weight\na,lots\nb,3":  `line 2: "lots" is not a number`,
		"1O\n2":                     `line 1: "1O" may be a title, or a row whose number is missing or mistyped`,
		"O.5\n\n2":                  `line 1: "O.5" may be a title`,
		"about 0.5\n2":              `line 1: "about 0.5" may be a title`,
		"a,２\nb,3":                  `line 1: "a ２" may be a title`,
		"apple,l0\nfig,2":           `line 1: "apple l0" may be a title`,
		"apple,n/a\nfig,2":          `line 1: "apple n/a" may be a title`,
		"apple,\nfig,2":             `line 1: "apple" may be a title`,
		"apple 5\nfig,2":            `line 1: "apple 5" may be a title`,
		"1,5\n2,25":                 `line 1: "1,5" may be one number or two cells; add the header "weights" or "label,weights"`,
		"Size, in kg\n1,5\n2,25":    `line 2: "1,5" may be one number`,
		"1 200\n2 300":              `line 1: "1 200" starts 2 columns with numbers; keep one, or name it "weights"`,
		"heads,tails\n0.3,0.7":      `line 2: "0.3 0.7" starts 2 columns`,
		"city,weight\na,1,5\nb,2,5": `line 2: "a 1 5" starts 2 columns`,
		"a,1\nb,2,5":                `line 2: "5" is in a column that the first row lacks`,
		"a;7\nb;1.234":              `line 2: "1.234" may have a decimal mark or a separator of thousands`,
		"7\n\"1,234\"":              `line 2: "1,234" may have a decimal mark`,
		"a;1,234\nb;2.500":          `line 2: "2.500" may have a decimal mark`,
		"a;0,5\nb;0.5":              `line 2: "0.5" has another decimal mark`,
		"50%\n0.5":                  `line 2: "0.5" is unlike the numbers above it`,
		"a,33\nb,66\nTotal,100":     `line 3: "Total" may be a total`,
		"Sum:,3\na,1\nb,2":          `line 1: "Sum:" may be a total`,
		"a,1\nb,2\nSubtotal,3\nc,4": `line 3: "Subtotal" may be a total`,
		"a,1\n\"b,2\nc,3":           `line 2: "b,2\nc,3" runs over several lines`,
		"\"a,1\nb\",2\nc,3":         `line 1: "a,1\nb" runs over several lines`,
		"a,1\ncaf\xe9,2":            `line 2: "caf\xe9,2" is not UTF-8`,
		"1\x00\n\x00":               `line 1: "1\x00" is not UTF-8, nor UTF-16 with a byte order mark`,
		npy("f8"):                   "element 1: -1.25 is negative",
		npy("nan"):                  "element 1: NaN is not finite",
		npy("fortran"):              "the array is 2 by 3",
		npy("f8")[:150]:             "the array has 22 bytes, but its shape needs 24",
		npy("f8")[:7]:               "want an array",
		npy("complex"):              "want an array",
		npy("big_endian"):           "want an array",
		npy("cube"):                 "want an array",
	},
	mean: {
		"1\n2\n3\n4\n5\nx": `line 5: "5" is past the limit of 4 values`,
		"1.0,0.5\n0.5,2.0": `line 1: "1.0 0.5" starts 2 columns with numbers; keep one, or name it "mean"`,
		"x\n1,234\n2,500":  `line 2: "1,234" may have a decimal mark`,
	},
	counts: {"1\n2.5": `line 2: "2.5" is not a whole number`},
	cov:    {"1,0\n0": `line 2: "" is empty`, "a,b\nn/a,0\n0,1": `line 2: "n/a" is not a number`, "1 x\n0 1": `line 1: "x" is not a number`},
}

func checkRefused(t *testing.T, path string, spec Spec, want string) {
	t.Helper()
	if got, err := read(t, path, spec); !strings.HasPrefix(fmt.Sprint(err), want) {
		t.Errorf("%v, error %v, want one with %s", got, err, want)
	}
}

func TestRefused(t *testing.T) {
	for spec, files := range refused {
		for text, want := range files {
			checkRefused(t, save(t, text), spec, want)
		}
	}
}

func TestRowsBeyondTheSampleAreReadAlike(t *testing.T) {
	const n = 20_000
	got, err := read(t, save(t, "a;2.500\n"+strings.Repeat("b;7\n", n)+"c;1.234,5\n"), weights)
	if want := slices.Concat([]float64{2500}, slices.Repeat([]float64{7}, n), []float64{1234.5}); err != nil || !slices.Equal(got.Values, want) {
		t.Errorf("error %v, or other values", err)
	}
	checkRefused(t, save(t, strings.Repeat("b,7\n", n)+"c,1,5\n"), weights, `line 20001: "5" is in a column`)
}

func TestLimits(t *testing.T) {
	checkRefused(t, save(t, "1\n"+strings.Repeat("1,", maxLineBytes)), weights, "line 2: more than the limit")
	checkRefused(t, save(t, "x\n"+strings.Repeat("\n", MaxValues)), weights, "line 33554433: more than the limit")
	checkRefused(t, save(t, npy("f8")), Spec{Most: 2}, "the array is 3 by 1, want 1 to 2 values")
	path := save(t, "")
	if err := os.Truncate(path, maxBytes+1); err != nil {
		t.Fatal(err)
	}
	checkRefused(t, path, weights, "more than the limit of 256 MiB")
}

func TestDevicesAndPipes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no /dev")
	}
	checkRefused(t, "/dev/zero", weights, "more than the limit of 256 MiB")
	out, in, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close() //nolint:errcheck // only read
	_, err = in.WriteString("1\n4\n")
	if err = errors.Join(err, in.Close()); err != nil {
		t.Fatal(err)
	}
	if got, err := Read(out, weights); err != nil || !reflect.DeepEqual(got, column(1, 4)) {
		t.Errorf("a pipe: %v, %v", got, err)
	}
}
