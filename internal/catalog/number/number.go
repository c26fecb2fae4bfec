// Package number reads numbers as people write them: integers on a command line, and decimals in a table.
package number

import (
	"errors"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// The exponent is short, so that no input takes long to expand.
var (
	decimal     = regexp.MustCompile(`^[+-]?\d+(_\d+)*(\.\d+)?([eE][+-]?\d{1,3})?$`)
	hexadecimal = regexp.MustCompile(`^[+-]?0[xX][[:xdigit:]]+(_[[:xdigit:]]+)*$`)
)

var errNotInteger = errors.New("not a whole number such as 1000, 1_000, 1e9, 64Mi or 0xff")

// ParseInteger reads an integer exactly. It takes decimal with an optional
// exponent or binary suffix (Ki, Mi, Gi, Ti, Pi, Ei), or hexadecimal after 0x.
// Underscores may separate digits. A leading zero does not mean octal.
func ParseInteger(text string) (*big.Int, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil { // as C and Python send them, often in a loop
		return big.NewInt(n), nil
	}
	if hexadecimal.MatchString(text) {
		n, _ := new(big.Int).SetString(text, 0)
		return n, nil
	}
	scale := int64(1)
	for i, suffix := range []string{"Ki", "Mi", "Gi", "Ti", "Pi", "Ei"} {
		if rest, ok := strings.CutSuffix(text, suffix); ok {
			text, scale = rest, 1<<(10*(i+1))
			break
		}
	}
	if !decimal.MatchString(text) {
		return nil, errNotInteger
	}
	value, ok := new(big.Rat).SetString(strings.ReplaceAll(text, "_", ""))
	if !ok || !value.Mul(value, big.NewRat(scale, 1)).IsInt() {
		return nil, errNotInteger
	}
	return value.Num(), nil
}

// ParseUint64 is ParseInteger for 0 to 2^64−1.
func ParseUint64(text string) (uint64, error) {
	n, err := ParseInteger(text)
	if err != nil {
		return 0, err
	}
	if !n.IsUint64() {
		return 0, errors.New("not within 0 to 2^64-1")
	}
	return n.Uint64(), nil
}
