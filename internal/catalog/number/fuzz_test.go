package number

import (
	"fmt"
	"math/big"
	"testing"
)

// FuzzParseIntegerAgreesWithBig spells a number from its parts, and works out its value in integers.
func FuzzParseIntegerAgreesWithBig(f *testing.F) {
	f.Add(int64(1), uint16(500), int8(0), uint8(1))
	f.Add(int64(-25), uint16(0), int8(-1), uint8(0))
	f.Add(int64(9007199254740993), uint16(1), int8(3), uint8(6))
	f.Fuzz(func(t *testing.T, whole int64, thousandths uint16, exponent int8, suffix uint8) {
		thousandths, suffix = thousandths%1000, suffix%7
		text := fmt.Sprintf("%d.%03de%d%s", whole, thousandths, exponent, []string{"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"}[suffix])
		powerOfTen := func(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(n, 0))), nil) }
		want, _ := new(big.Int).SetString(fmt.Sprintf("%d%03d", whole, thousandths), 10)
		want.Lsh(want, 10*uint(suffix)).Mul(want, powerOfTen(int(exponent)-3))
		_, rest := want.QuoRem(want, powerOfTen(3-int(exponent)), new(big.Int))
		if got, err := ParseInteger(text); (err == nil) != (rest.Sign() == 0) || err == nil && got.Cmp(want) != 0 {
			t.Errorf("ParseInteger(%q) = %v, %v, want %v with remainder %v", text, got, err, want, rest)
		}
	})
}

// FuzzParseIntegerRoundTrip checks that any text gives a number of modest size, which reads
// the same in decimal and in hexadecimal.
func FuzzParseIntegerRoundTrip(f *testing.F) {
	for _, seed := range []string{"010", "-0xdead_beef", "1_000.5Ki", "9e999Ei", "1e999999999", "16Ei", "0x_1", "1/1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := ParseInteger(text)
		if small, smallErr := ParseUint64(text); (smallErr == nil) != (err == nil && n.IsUint64()) || smallErr == nil && small != n.Uint64() {
			t.Errorf("%q is %v, %v, but as a uint64 %d, %v", text, n, err, small, smallErr)
		}
		if err != nil {
			return
		}
		const bitsOf1e999Ei = 3379
		if n.BitLen() > 4*len(text)+bitsOf1e999Ei {
			t.Errorf("%q has %d bits", text, n.BitLen())
		}
		for _, spelling := range []string{n.String(), fmt.Sprintf("%#x", n)} {
			if again, err := ParseInteger(spelling); err != nil || again.Cmp(n) != 0 {
				t.Errorf("%q is %v, but %q is %v, %v", text, n, spelling, again, err)
			}
		}
	})
}
