package weights

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"
)

func save(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "w.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func column(weights ...float64) Table { return Table{Weights: weights} }

func labelled(labels string, weights ...float64) Table {
	return Table{weights, strings.Split(labels, "|")}
}

var accepted = []struct {
	want  Table
	files []string
}{
	{column(0.5, 1.25, 3), []string{
		"0.5\n1.25\n3\n", "0.5\r\n1.25\r\n3", "0.5\r1.25\r3\r", "\ufeff0.5\n1.25\n3", "\n .5 \n\n+1.25\t\n3e0\n\n",
		"weight\n0.5\n1.25\n3", "Größe\n0.5\n1.25\n3", "# from run 7\n0.5\n1.25\n3", "Survey of 12 towns\n\nscore\n0.5\n1.25\n3",
		"weight\n0,5\n1,25\n3", "\"0,5\"\n\"1,25\"\n3", "0.5,\n1.25,\n3,", ";0,5\n;1,25\n;3", "50%\n125 %\n300%",
		"Annual report\n\"\"\n0.5\n1.25\n3",
	}},
	{labelled("a|é b|c", 0.5, 1.25, 3), []string{
		"a,0.5\né b,1.25\nc,3\n", "a;0,5\né b;1,25\nc;3", "a\t0,5\né b\t1,25\nc\t3", "a , 0.5\n \"é b\", \"1.25\"\nc,3,,",
		"a,\"0,5\"\né b,\"1,25\"\nc,3", "sep=;\na;0,5\né b;1,25\nc;3", "kind,Sales 2024\na,0.5\n,\né b,1.25\nc,3",
		"Weights, 2024\nname;weight\na;0,5\né b;1,25\nc;3", "Fruit; by kind\nname,size\na,0.5\né b,1.25\nc,3",
		"Fruit weights\na,0.5\né b,1.25\nc,3", "Annual report,\n,\na,0.5\né b,1.25\nc,3", "\ta\t0.5\n\té b\t1.25\n\tc\t3",
		inUTF16(binary.LittleEndian, "a\t0,5\r\né b\t1,25\r\nc\t3\r\n"), inUTF16(binary.BigEndian, "a,0.5\né b,1.25\nc,3"),
	}},
	{column(1234.5, 2500, 7), []string{`"1,234.5"` + "\n\"2,500\"\n7", "1.234,5\n2.500\n7", "1\u00a0234,5\n2\u00a0500\n7", "1'234.5\n2'500\n7"}},
	{labelled("1|2", 5, 25), []string{"face,count\n1,5\n2,25", "1;5\n2;25", "1,5.0\n2,25.0", "1, 5\n2, 25"}},
	{column(1.5, 2.25), []string{"weight\n1,5\n2,25"}},
	{column(0.5, 0.25, 1.5), []string{"0,5\n0,25\n1,5"}},
	{column(2.5, 1, 0.75), []string{"2,5\n1\n0,75"}},
	{column(1.234, 0.5), []string{"1.234\n0.5"}},
	{column(1.234, 0, 2.5), []string{"1.234\n0\n2.500"}},
	{column(1, 2, 3), []string{"1\n2\n3"}},
	{column(20, 30, 50, 100, 0), []string{"20\n30\n50\n100\n-0"}},
	{column(2024, 5), []string{"weight\n2024\n5"}},
	{labelled("a|b", 1200, 3), []string{"a;1 200\nb;3"}},
	{labelled(`a, b|5" nail|x;y`, 1, 2, 4), []string{"\"a, b\",1\n\"5\"\" nail\",2\nx;y,4"}},
	{labelled("a;|b|c", 5, 1, 2), []string{"a;,5\nb,1\nc,2"}},
	{labelled("the|total|of", 90, 2, 40), []string{"the,90\ntotal,2\nof,40"}},
}

func TestAccepted(t *testing.T) {
	for _, c := range accepted {
		for _, text := range c.files {
			if got, err := ReadFile(save(t, text)); err != nil || !reflect.DeepEqual(got, c.want) {
				t.Errorf("%q: %v, %v, want %v", text, got, err, c.want)
			}
		}
	}
}

// Each message is what follows the file's name.
var refused = map[string]string{
	"":                          ": no weights",
	"name,weight\n":             ": no weights",
	"1\n-2":                     `:2: the weight "-2" is negative`,
	"a;−2,5\nb;1":               `:1: the weight "−2,5" is negative`,
	"NaN\n1":                    `:1: the weight "NaN" is not finite`,
	"1\r\n\r\ninf":              `:3: the weight "inf" is not finite`,
	"1\n1e999":                  `:2: the weight "1e999" is not finite`,
	"1\n2x\n3":                  `:2: "2x" is not a number`,
	"0,5\n0,25\nO,25":           `:3: "O,25" is not a number`,
	"1\n\"\"\n3":                `:2: "\"\"" has an empty cell`,
	"a,1\nb,\nc,3":              `:2: "b," has an empty cell`,
	"id,weight\n1,\n2,3":        `:2: "1," has an empty cell`,
	"name,weight\na,lots\nb,3":  `:2: "lots" is not a number`,
	"a;$1,5\nb;$2,5":            `:1: "$1,5" is not a number`,
	"1O\n2":                     `:1: "1O" may be a title, or a row whose weight is missing or mistyped`,
	"O.5\n\n2":                  `:1: "O.5" may be a title`,
	"apple,l0\nfig,2":           `:1: "apple,l0" may be a title`,
	"apple,n/a\nfig,2":          `:1: "apple,n/a" may be a title`,
	"apple,\nfig,2":             `:1: "apple," may be a title`,
	"apple 5\nfig,2":            `:1: "apple 5" may be a title`,
	"2024\n0.5\n0.3":            `:1: "2024" may be a header or a weight`,
	"town,2024\na,1":            `:1: "town,2024" may be a header or a weight`,
	"label,0\na,1":              `:1: "label,0" may be a header or a weight`,
	"1,5\n2,25":                 `:1: "1,5" may be one number, or a label and a weight; add the header "weight" or "label,weight"`,
	"Size, in kg\n1,5\n2,25":    `:2: "1,5" may be one number`,
	"1,5\n2,7\n3":               `:1: "1,5" may be one number`,
	"1 200\n2 300":              `:1: "1 200" may be one number`,
	"0.2,0.8":                   `:1: "0.2,0.8" may be two weights`,
	"1,2,3":                     `:1: "1,2,3" has 3 columns`,
	"a,1\nb,2,5":                `:2: "b,2,5" does not fill the same columns as "a,1" on line 1`,
	"5,a\n2,b":                  `:1: "5,a" does not end in a number; put the label first`,
	"weight,id\n5,1\n3,2":       `:1: "weight,id" has the weights first`,
	"7\n1.234":                  `:2: "1.234" may have a decimal mark or a separator of thousands; write 1.2340 or, here and below, 1234`,
	"a;1,234\nb;0.5":            `:1: "1,234" may have a decimal mark or a separator of thousands; write 1.2340`,
	"a;1,234\nb;2.500":          `:2: "2.500" may have a decimal mark`,
	"a;0,5\nb;0.5":              `:2: "0.5" has another decimal mark than "0,5" on line 1`,
	"50%\n0.5":                  `:2: of "0.5" here and "50%" on line 1 only one is a percentage`,
	"a,1\nb,2\nTotal,3":         `:3: "Total" looks like a total`,
	"All,0\nSum:,3\na,1\nb,2":   `:2: "Sum:" looks like a total`,
	"a,1\nb,2\nSubtotal,3\nc,4": `:3: "Subtotal" looks like a total`,
	"a,1\nb,2\n\nYhteensä,3":    `:4: "Yhteensä,3" is the sum of the rows above`,
	"20\n30\n50\n100":           `:4: "100" is the sum of the rows above`,
	"a,1\n\"b,2\nc,3":           `:2: "\"b,2\nc,3" has a quote that is unclosed`,
	"\"a,1\nb\",2\nc,3":         `:1: the label "a,1\nb" runs over several lines`,
	"a,1\ncaf\xe9,2":            `:2: "caf\xe9,2" is not UTF-8`,
	"1\x00\n\x00":               `:1: "1\x00" is not UTF-8, nor UTF-16 with a byte order mark`,
	"\xff\xfe1\x002":            `:1: "1�" is not UTF-8`,
}

func checkRefused(t *testing.T, path, want string) {
	t.Helper()
	if got, err := ReadFile(path); !strings.HasPrefix(fmt.Sprint(err), path+want) || got.Weights != nil {
		t.Errorf("%v, error %v, want one with %s", got, err, want)
	}
}

func TestRefused(t *testing.T) {
	for text, want := range refused {
		checkRefused(t, save(t, text), want)
	}
	checkRefused(t, save(t, "1\n"+strings.Repeat("1,", maxLineBytes)), ":2: the line is longer than 64 KiB")
	if _, err := ReadFile(filepath.Join(t.TempDir(), "absent")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: error %v", err)
	}
}

func TestSizeLimit(t *testing.T) {
	path := save(t, "")
	for size, want := range map[int64]string{MaxBytes: ":1: ", MaxBytes + 1: ": more than the limit of 64 MiB"} {
		if err := os.Truncate(path, size); err != nil {
			t.Fatal(err)
		}
		checkRefused(t, path, want)
	}
}

func TestDevicesAndPipes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no /dev")
	}
	checkRefused(t, "/dev/zero", ": more than the limit of 64 MiB")
	out, in, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close() //nolint:errcheck // only read
	_, err = in.WriteString("1\n4\n")
	if err = errors.Join(err, in.Close()); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadFile(fmt.Sprint("/dev/fd/", out.Fd())); err != nil || !reflect.DeepEqual(got, column(1, 4)) {
		t.Errorf("a pipe: %v, %v", got, err)
	}
}
