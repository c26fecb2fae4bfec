package catalog_test

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/catalog"
)

// FuzzBuild takes arguments that are separated by spaces. Whatever they are, Build needs little
// memory, an error names the distribution, and their order does not change the values.
func FuzzBuild(f *testing.F) {
	for i, entry := range catalog.Entries {
		for j, value := range []string{"1", "0.5", "0x10", "1e999", "-1_0Ki", "NaN", "2, 1", "", "=\xff"} {
			var arguments []string
			for _, p := range entry.Parameters {
				if p.Default == "" || j%2 == 1 {
					arguments = append(arguments, p.Name+"="+strings.ReplaceAll(value, " ", "\t"))
				}
			}
			f.Add(uint8(i), uint8(j), strings.Join(arguments, " "))
		}
	}
	f.Fuzz(func(t *testing.T, entryIndex, typeIndex uint8, text string) {
		if strings.Contains(text, "@") {
			t.Skip("it would read a file")
		}
		entry := catalog.Entries[int(entryIndex)%len(catalog.Entries)]
		typeName := entry.Types()[int(typeIndex)%len(entry.Types())]
		call := append([]string{entry.Name}, strings.FieldsFunc(text, func(r rune) bool { return r == ' ' })...)

		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		built, err := catalog.Build(call, typeName)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 256<<20 {
			t.Errorf("%q allocates %d MiB", call, allocated>>20)
		}
		if err != nil && !strings.HasPrefix(err.Error(), entry.Name) {
			t.Errorf("%q: the error %q does not start with the name", call, err)
		}

		slices.Reverse(call[1:])
		reversed, reversedErr := catalog.Build(call, typeName)
		if (err == nil) != (reversedErr == nil) {
			t.Fatalf("%q: error %v, but in reverse order %v", call, reversedErr, err)
		}
		if err != nil || built.Dims() > 1000 {
			return
		}
		if built.Type().Name() != typeName || !bytes.Equal(firstValues(t, built), firstValues(t, reversed)) {
			t.Errorf("%q as %s: type %s, or other values in reverse order", call, typeName, built.Type().Name())
		}
	})
}

func firstValues(t *testing.T, d catalog.Distribution) []byte {
	t.Helper()
	values := d.Type().Make(4 * d.Dims())
	if err := d.Fill(parand.New(1), values); err != nil {
		t.Fatal(err)
	}
	return values.LittleEndian()
}
