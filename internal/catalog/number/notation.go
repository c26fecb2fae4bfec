package number

import (
	"cmp"
	"errors"
	"iter"
	"regexp"
	"strconv"
	"strings"
)

// A numeral is a number in a table, and what its spelling shows of the table's notation.
type numeral struct {
	value    float64
	plain    string // as Go spells it
	mark     string // the decimal mark that it shows, if any
	doubtful bool   // the mark may separate thousands instead, as in 1,234
	percent  bool
}

var grouped = regexp.MustCompile(`^([+-]?[1-9]\d{0,2}(?:([., \x{a0}\x{202f}'’])\d{3})+)(?:([.,])(\d+))?$`)

func parseNumeral(text string) (n numeral, ok bool) {
	text, n.percent = strings.CutSuffix(text, "%")
	text = strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	n.plain = strings.Replace(text, ",", ".", 1)
	if whole, fraction, found := strings.Cut(n.plain, "."); found {
		n.mark, whole = text[len(whole):][:1], strings.TrimPrefix(strings.TrimPrefix(whole, "-"), "+")
		n.doubtful = len(fraction) == 3 && whole != "" && len(whole) <= 3 && whole[0] != '0' && !strings.ContainsAny(fraction, "eE")
	}
	var err error
	if n.value, err = strconv.ParseFloat(n.plain, 64); !errors.Is(err, strconv.ErrSyntax) {
		return n, text[0] != ',' && text[len(text)-1] != ','
	} else if parts := grouped.FindStringSubmatch(text); parts != nil && parts[2] != parts[3] {
		n.plain = strings.ReplaceAll(parts[1], parts[2], "") + "." + cmp.Or(parts[4], "0")
		n.mark, n.doubtful = cmp.Or(parts[3], map[string]string{".": ",", ",": "."}[parts[2]]), false
	} else if whole, err := ParseInteger(text); err == nil {
		n.plain = whole.String()
	}
	n.value, err = strconv.ParseFloat(n.plain, 64)
	return n, err == nil
}

// IsNumeral reports whether a cell is written as a number. NaN and infinities count, so that they
// are not mistaken for a column's name.
func IsNumeral(text string) bool {
	_, ok := parseNumeral(text)
	return ok
}

// A Notation reads the numbers of one table, which share a decimal mark and are all percentages or none.
type Notation struct {
	CommaIsUsual bool             // the decimal mark, where no number shows which it is
	OnlyRatios   bool             // so that 1.234 may be read either way, if all numbers have that form
	All          iter.Seq[string] // the cells, to look ahead

	mark                  string
	started, arePercent   bool
	lookedAhead, allAlike bool
}

// Read returns a cell's value and its digits as Go spells them, or else what is wrong with the cell.
func (s *Notation) Read(text string) (value float64, digits, fault string) {
	n, ok := parseNumeral(text)
	if n.doubtful && s.mark == "" && !s.lookedAhead {
		s.lookAhead(n.mark)
	} else if !n.doubtful && s.mark == "" {
		s.mark = n.mark
	}
	if !s.started && n.value != 0 {
		s.started, s.arePercent = true, n.percent
	}
	switch {
	case text == "":
		return 0, "", "is empty, where a number belongs"
	case !ok:
		return 0, "", "is not a number such as 2, 0.5 or 1e-3"
	case n.value != 0 && n.percent != s.arePercent:
		return 0, "", "is unlike the numbers above it; write all with % or all without"
	case n.doubtful && s.mark == "" && (n.mark == ",") != s.CommaIsUsual && (!s.OnlyRatios || !s.allAlike):
		return 0, "", "may have a decimal mark or a separator of thousands; add a 0 at its end, or remove the mark"
	case n.doubtful && s.mark != "" && n.mark != s.mark:
		n.plain = strings.Replace(n.plain, ".", "", 1)
		n.value, _ = strconv.ParseFloat(n.plain, 64)
	case !n.doubtful && n.mark != "" && n.mark != s.mark:
		return 0, "", "has another decimal mark than the numbers above it"
	}
	if n.percent {
		return n.value / 100, n.plain + "e-2", ""
	}
	return n.value, n.plain, ""
}

func (s *Notation) lookAhead(doubtfulMark string) {
	s.lookedAhead, s.allAlike = true, true
	for text := range s.All {
		n, ok := parseNumeral(text)
		if ok && !n.doubtful && n.mark != "" {
			s.mark = n.mark
			return
		}
		s.allAlike = s.allAlike && (n.value == 0 || n.doubtful && n.mark == doubtfulMark)
	}
}
