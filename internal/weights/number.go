package weights

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// A number is a value, and what its spelling tells of the file's notation.
type number struct {
	value     float64 // with the doubtful mark taken as a decimal one
	decimal   string  // the decimal mark that it implies
	thousands string  // the separator of thousands that it proves
	doubtful  string  // the mark in 1.234 or 1,234, which may be either
	percent   bool
}

const spacers = " \u00a0\u202f'’"

var (
	grouped   = regexp.MustCompile(`^([+-]?[1-9]\d{0,2}(?:([.,` + spacers + `])\d{3})+)(?:([.,])(\d+))?$`)
	otherMark = map[string]string{".": ",", ",": "."}
)

func isNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok
}

// parseNumber also takes what is negative or not finite, so that no such row passes for a header.
func parseNumber(text string) (n number, ok bool) {
	text, n.percent = strings.CutSuffix(text, "%")
	text = strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	mark := strings.IndexAny(text, ".,")
	switch {
	case mark != strings.LastIndexAny(text, ".,") || strings.ContainsAny(text, spacers):
		parts := grouped.FindStringSubmatch(text)
		if parts == nil || parts[2] == parts[3] {
			return n, false
		}
		n.thousands, n.decimal = parts[2], parts[3]
		if n.decimal == "" {
			n.decimal = otherMark[n.thousands]
		}
		text = strings.ReplaceAll(parts[1], n.thousands, "") + "." + parts[4]
	case strings.HasSuffix(text, ","):
		return n, false
	case mark >= 0:
		whole, fraction := strings.TrimLeft(text[:mark], "+-"), text[mark+1:]
		if len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' && len(fraction) == 3 && !strings.ContainsAny(fraction, "eE") {
			n.doubtful = text[mark : mark+1]
		} else {
			n.decimal = text[mark : mark+1]
		}
		text = strings.Replace(text, ",", ".", 1)
	}
	var err error
	n.value, err = strconv.ParseFloat(text, 64)
	return n, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(text, "_xX")
}
