package number

import (
	"strconv"
	"testing"
)

func TestParseInteger(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0", "010": "10", "-5": "-5", "+5": "5", "1_000_000": "1000000", "1e9": "1000000000", "2.5E3": "2500",
		"64Mi": "67108864", "1.5Ki": "1536", "0xff": "255", "0X1e3": "483", "-0x10": "-16", "0xdead_beef": "3735928559",
		"9.007199254740993e15": "9007199254740993", "16Ei": "18446744073709551616",
	} {
		if got, err := ParseInteger(text); err != nil || got.String() != want {
			t.Errorf("ParseInteger(%q) = %v, %v, want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "ten", "1.5", "1e-3", "1/1", "_1", "1__0", "1,000", "Mi", "1MiMi", "0x", "1e999999999", " 1", "inf"} {
		if got, err := ParseInteger(text); err == nil {
			t.Errorf("ParseInteger(%q) = %v, want an error", text, got)
		}
	}
}

func TestParseUint64Range(t *testing.T) {
	for text, fits := range map[string]bool{"0xffffffffffffffff": true, "16Ei": false, "-1": false} {
		if _, err := ParseUint64(text); (err == nil) != fits {
			t.Errorf("ParseUint64(%q): error %v", text, err)
		}
	}
}

func FuzzParseUint64AgreesWithStrconv(f *testing.F) {
	for _, seed := range []string{"007", "18446744073709551615", "1e19", "0x_1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := ParseUint64(text)
		if want, plainErr := strconv.ParseUint(text, 10, 64); plainErr == nil && (err != nil || got != want) {
			t.Errorf("ParseUint64(%q) = %d, %v, want %d", text, got, err, want)
		}
	})
}
