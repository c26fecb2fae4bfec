package weights

import (
	"regexp"
	"slices"
	"strings"
)

const (
	weightWords = `weights?|probabilit(y|ies)|probs?|frequenc(y|ies)|freq|counts?|shares?|percent(age)?|odds|gewichte?|poids|pesos?`
	year        = `(19|20)\d\d`
)

var (
	weightWord      = regexp.MustCompile(`(?i)^[\s"#]*(` + weightWords + `|[pw%])[\s"]*$`)
	mentionsWeights = regexp.MustCompile(`(?i)(^|\PL)(` + weightWords + `)($|\PL)`)
	labelWord       = regexp.MustCompile(`(?i)^(label|name|id|index|item|category|outcome)$`)
	onlyYear        = regexp.MustCompile(`^` + year + `$`)
	columnName      = regexp.MustCompile(`^(#\s+|% ?)?\pL(\D|` + year + `)*$`)
	prose           = regexp.MustCompile(`^\W*\pL.*\pL.*\pL|\pL{3}.*\s.*\pL{3}`)
	// What stands for a missing weight, or is a number typed with letters.
	failedWeight = regexp.MustCompile(`(?i)^(#.*[!?]|#?n[./]?a\.?|null|nil|none|tb[acd]|unknown|missing|error|true|false|x+|[oil.,]+|zero|one|two|three|four|five|six|seven|eight|nine|ten)$`)
)

func isWeightWord(text string) bool { return weightWord.MatchString(text) }

func namesWeights(text string) bool { return isWeightWord(text) || mentionsWeights.MatchString(text) }

// checkHeading makes sure that the rows above the first weight are titles and a header, and no
// damaged data, and that the first row is no header itself. It reports whether there is a header.
func checkHeading(above []row, first row) (hasHeader bool, err error) {
	width, all := len(first.cells), append(slices.Clone(above), first)
	var header row
	if n := len(above); n > 0 && len(above[n-1].cells) == width && isColumnName(above[n-1].last()) {
		header, above, hasHeader = above[n-1], above[:n-1], true
	}
	surelyHeader := hasHeader && namesWeights(header.last())
	for i, r := range above {
		if surelyHeader {
			break
		}
		below := all[i+1:]
		if isWeightWord(r.last()) && len(r.cells) >= width { // a header, so data follows it
			return false, notWeight(below[0], len(r.cells))
		}
		if !isTitle(r, width, hasHeader, slices.ContainsFunc(below, func(r row) bool { return r.afterGap })) {
			return false, errorAt(r.line, `%s may be a title, or a row whose weight is missing or mistyped; correct it, or put the header %q above the first weight`, quote(r.source), headerFor(width))
		}
	}
	if hasHeader && width == 2 && !surelyHeader && isWeightWord(header.cells[0]) {
		return false, errorAt(header.line, "%s has the weights first; put the labels first, or name the second column \"weight\"", quote(header.source))
	}
	if named := surelyHeader || hasHeader && width == 2; !named && (onlyYear.MatchString(first.last()) || labelWord.MatchString(first.cells[0])) {
		return false, errorAt(first.line, "%s may be a header or a weight; replace it by the header %q, or put that above it", quote(first.source), headerFor(width))
	}
	return hasHeader, nil
}

func isPhrase(text string) bool {
	return strings.Contains(text, " ") && prose.MatchString(text) && !namesWeights(text)
}

func headerFor(width int) string {
	if width == 1 {
		return "weight"
	}
	return "label,weight"
}

func isColumnName(text string) bool {
	return namesWeights(text) || columnName.MatchString(text) && !failedWeight.MatchString(text)
}

func isTitle(r row, width int, aboveHeader, aboveGap bool) bool {
	switch {
	case strings.HasPrefix(r.source, "# "), strings.HasPrefix(r.source, "sep="):
		return true
	case len(r.cells) < width:
		return aboveHeader || aboveGap && prose.MatchString(r.last()) && (r.fields == 1 || strings.Contains(r.last(), " ")) || namesWeights(r.source)
	}
	return aboveGap && prose.MatchString(r.last()) && !failedWeight.MatchString(r.last())
}
