package weights

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// separatorOf tries the comma last, since in the other files it may be a decimal one.
func separatorOf(text string) (rune, error) {
	for _, separator := range "\t;" {
		if separates(text, separator) {
			return separator, nil
		}
	}
	inNumbers, err := commasAreInNumbers(text)
	if inNumbers {
		return ';', nil // which leaves the lines whole
	}
	return ',', err
}

// separates reports whether separator comes before a number, or splits most of the first rows.
func separates(text string, separator rune) bool {
	const sampleRows = 100
	seen, split := 0, 0
	for r, err := range rows(text, separator) {
		if err != nil || seen == sampleRows {
			break
		}
		// In "a;,5" the label may end in a semicolon.
		if slices.ContainsFunc(r.cells[1:], func(cell string) bool { return isNumber(cell) && cell[0] != ',' }) {
			return true
		}
		// A tab at either end of a line is only white space.
		if seen++; len(r.cells) > 1 || r.fields > 1 && separator != '\t' {
			split++
		}
	}
	return 2*split > seen
}

// commasAreInNumbers decides whether a line such as 1,5 is one number, or a label and a weight.
func commasAreInNumbers(text string) (bool, error) {
	var (
		header, doubtful, previous string
		at, doubtfulAt             int
		someLackComma              bool
		ascending, previousWhole   = true, math.MinInt
	)
	for line := range strings.Lines(text) {
		if at, line = at+1, strings.TrimSpace(line); strings.Trim(line, ", ") == "" {
			continue
		}
		before, after, hasComma := strings.Cut(line, ",")
		if !isNumber(line) {
			if previous != "" || isNumber(before) || isNumber(strings.TrimSpace(after)) {
				return false, nil
			}
			header = line
			continue
		}
		if previous == "" && namesTwoColumns(header) {
			return false, nil
		}
		if strings.HasPrefix(line, "0,") && strings.HasPrefix(previous, "0,") { // as labels they would repeat
			return true, nil
		}
		if hasComma && doubtful == "" {
			doubtful, doubtfulAt = line, at
		}
		if ascending {
			whole, _ := strconv.Atoi(before)
			ascending, previousWhole = whole > previousWhole, whole
		}
		previous, someLackComma = line, someLackComma || !hasComma
	}
	// Among labels that count up, a line without a comma may have lost its weight.
	if doubtful == "" || isWeightWord(header) || someLackComma && !ascending {
		return doubtful != "", nil
	}
	return false, errorAt(doubtfulAt, `%s may be one number, or a label and a weight; add the header "weight" or "label,weight" to say which`, quote(doubtful))
}

// namesTwoColumns is false for prose such as "Weight, in kg".
func namesTwoColumns(header string) bool {
	_, second, _ := strings.Cut(header, ",")
	return second != "" && (second[0] != ' ' || isWeightWord(second))
}
