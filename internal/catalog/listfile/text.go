package listfile

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/parand-go/parand/internal/catalog/number"
)

const none = '\x1f' // a separator that leaves the lines whole

var (
	comment     = regexp.MustCompile(`^(#( |\r?\n|$)|sep=.\r?\n)`) // but #1 and #fff are labels
	uniqLine    = regexp.MustCompile(`^ [ \d]{5}\d \S`)
	countFirst  = regexp.MustCompile(`^ *\d+ +\pL`)
	twoWholes   = regexp.MustCompile(`^\d+ \d+$`)
	endsInValue = regexp.MustCompile(`([.,]\d+|[ ;]\d{1,3})$`)
	oneName     = regexp.MustCompile(`^(# )?\S+$`)
	twoNames    = regexp.MustCompile(`,(\S| \S+$)`)
	twoBelowOne = regexp.MustCompile(`(?m)^0,\d+\s+^0,\d+\s*$`)
	mistyped    = regexp.MustCompile(`(?i)^(\PL*\pN\S*( \S{1,3})?|[oil][\d.,]+|#.*[!?]|#?n[./]?a\.?|null|none)$`)
	weightWord  = regexp.MustCompile(`(?i)\b([wp]|weights?|prob(s?|abilit\w*)|freq(uenc\w*)?|counts?|shares?|percent(age)?|odds|gewichte?|poids|pesos?)\b|%`)
	totalWord   = regexp.MustCompile(`(?i)^\W*((grand |sub-?)?total[es]?|sum|summe|somme|suma|gesamt(summe)?|totaal|合計|合计|итого)($|[\s:(*])`)
)

// A row is a record that is not empty, without the empty cells at its end.
type row struct {
	line, fields int
	cells        []string // valid until the next row
	isComment    bool
}

func (r row) isData() bool { return !r.isComment && slices.ContainsFunc(r.cells, number.IsNumeral) }

func (r row) cell(i int) string {
	if i >= len(r.cells) {
		return ""
	}
	return r.cells[i]
}

func errorAt(line int, text, cause string) error {
	return fmt.Errorf("line %d: %.40q %s", line, strings.TrimSpace(text), cause)
}

func rows(text []byte, separator rune) iter.Seq[row] {
	return func(yield func(row) bool) {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord, reader.LazyQuotes = separator, -1, true, true
		reader.TrimLeadingSpace = separator != '\t' // it would swallow empty cells
		for {
			source := bytes.TrimLeftFunc(text[reader.InputOffset():], func(r rune) bool { return r == '\n' || r == '\r' })
			cells, err := reader.Read()
			if err != nil { // with lazy quotes, only at the end
				return
			}
			r := row{fields: len(cells), isComment: (source[0] == '#' || source[0] == 's') && comment.Match(source) && !strings.Contains(cells[len(cells)-1], "\n")}
			for i := range cells {
				if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" || len(cells) == 1 && source[0] == '"' { // a lone "" is a missing value
					r.cells = cells[:i+1]
				}
			}
			if r.line, _ = reader.FieldPos(0); r.cells != nil && !yield(r) {
				return
			}
		}
	}
}

// sample returns the rows above the first with a number, and the first rows from there on.
func sample(text []byte, separator rune) (heading, data []row) {
	for r := range rows(text, separator) {
		if r.cells = slices.Clone(r.cells); len(heading) == 1000 || len(data) > 1 && len(data)*r.fields > 1000 {
			break
		} else if data == nil && !r.isData() {
			heading = append(heading, r)
		} else if !r.isComment {
			data = append(data, r)
		}
	}
	return heading, data
}

// separatorOf picks the separator that makes data of the most rows. Among equals the first wins.
func separatorOf(text []byte, spec Spec) (rune, error) {
	separators, score := []rune{none, '\t', ';', ',', ' '}, map[rune]int{}
	for _, separator := range separators {
		for r := range rows(text, separator) {
			isOne := separator == none && !spec.Matrix && !twoWholes.MatchString(r.cells[0])
			if r.isData() && (isOne || r.fields > 1) || !r.isComment && len(r.cells) > 1 && (separator == ';' || separator == '\t') {
				score[separator]++
			}
		}
	}
	best, hasFractions := slices.MaxFunc(separators, func(a, b rune) int { return score[a] - score[b] }), !spec.Matrix && twoBelowOne.Match(text)
	if best != none && !hasFractions || score[','] == 0 {
		return best, nil
	}
	heading, data := sample(text, none) // lines such as 1,5 are one number each, or two cells
	if n := len(heading); n > 0 && twoNames.MatchString(heading[n-1].cell(0)) {
		return ',', nil
	} else if n > 0 && oneName.MatchString(heading[n-1].cell(0)) || score[','] < score[none] || hasFractions {
		return none, nil
	}
	return 0, errorAt(data[0].line, data[0].cell(0), fmt.Sprintf(`may be one number or two cells; add the header "%s" or "label,%[1]s" to say which`, spec.Name))
}

// A layout gives the first line of data, its width, the column of the labels or -1, and those of the values.
type layout struct {
	start, width, label int
	values              []int
}

// layoutOf takes the values from the column that the header names, or else the only one with numbers.
func layoutOf(heading, data []row, spec Spec, separator rune) (l layout, err error) {
	isName := func(cell string) bool {
		return strings.EqualFold(cell, spec.Name) || spec.Weights && cell != "" && weightWord.FindString(cell) == cell
	}
	first, header, above := data[0], row{}, row{}
	l = layout{start: first.line, label: -1}
	for _, r := range heading {
		if r.isComment { // numpy.savetxt writes its header as one
			r.cells = slices.Concat(strings.Fields(r.cells[0])[1:], r.cells[1:])
		} else if len(r.cells) > 1 || r.cells[0] != "" || !strings.Contains(above.cell(0), " ") { // below a title, "" is an empty row
			above = r
		}
		if fits := len(r.cells) == len(first.cells) || len(r.cells) > 1 && r.fields == first.fields; fits && (slices.ContainsFunc(r.cells, isName) || !slices.ContainsFunc(header.cells, isName)) {
			header = r
		}
	}
	l.width = max(len(first.cells), len(header.cells))
	hasRowNames := l.width > 1 && (header.cells != nil && header.cells[0] == "" || spec.Matrix && !number.IsNumeral(first.cells[0]) && !number.IsNumeral(data[len(data)-1].cells[0]))
	var named, used []int
	for i := range l.width {
		hasNumber := slices.ContainsFunc(data, func(r row) bool { return number.IsNumeral(r.cell(i)) })
		hasText := slices.ContainsFunc(data, func(r row) bool { return r.cell(i) != "" && !number.IsNumeral(r.cell(i)) })
		switch {
		case i == 0 && hasRowNames && hasText && !spec.Matrix:
			l.label = 0 // unless a later column has labels
		case i == 0 && hasRowNames:
		case isName(header.cell(i)) && !spec.Matrix:
			named = append(named, i)
			fallthrough
		case hasNumber:
			l.values = append(l.values, i)
			fallthrough
		case hasText:
			used = append(used, i)
		}
	}
	switch isPair := spec.Weights && len(l.values) == 2 && l.values[1] == used[1]; {
	case len(named) == 1 && (!isPair || named[0] == used[1] || !weightWord.MatchString(header.cell(used[1]))):
		l.values = named
	case spec.Matrix && l.values != nil, len(data) == 1 && slices.Equal(l.values, used) && len(used) > 1 && (!isPair || header.cells == nil):
		return layout{l.start, l.width, -1, l.values}, nil // a matrix, or a list in one row
	case isPair && len(data) > 1 && (separator != ' ' || header.cells != nil):
		l.values = l.values[1:]
	case len(l.values) != 1:
		return l, errorAt(first.line, strings.Join(first.cells, " "), fmt.Sprintf("starts %d columns with numbers; keep one, or name it %q in a header", len(l.values), spec.Name))
	}
	if labels := slices.DeleteFunc(used, func(i int) bool { return i == l.values[0] }); len(labels) > 0 {
		l.label = labels[0]
	}
	if cell := above.cell(l.values[0]); named != nil && !header.isComment {
		l.start = header.line + 1
	} else if mistyped.MatchString(cell) && !above.isData() || above.cells != nil && above.line+1 == first.line && (cell == "" && above.fields > l.values[0] || endsInValue.MatchString(cmp.Or(cell, above.cells[0]))) {
		return l, errorAt(above.line, strings.Join(above.cells, " "), `may be a title, or a row whose number is missing or mistyped; correct it, or start it with "# "`)
	}
	return l, nil
}

// checkLines counts them, and turns each lone CR into LF.
func checkLines(text []byte) (lines int, err error) {
	for i := range text {
		if text[i] == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			text[i] = '\n'
		}
	}
	for line := range bytes.Lines(text) {
		if lines++; lines > MaxValues || len(line) > maxLineBytes {
			return 0, fmt.Errorf("line %d: more than the limit of %d lines, or of %d MiB in one", lines, MaxValues, maxLineBytes>>20)
		} else if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return 0, errorAt(lines, string(line), "is not UTF-8, nor UTF-16 with a byte order mark; save the file as CSV in UTF-8")
		}
	}
	return lines, nil
}

func parseText(text []byte, spec Spec) (t Table, err error) {
	lines, err := checkLines(text)
	if err != nil {
		return t, err
	}
	separator, err := separatorOf(text[:min(len(text), 64<<10)], spec)
	if !spec.Matrix && (uniqLine.Match(text) || separator == ' ' && countFirst.Match(text)) {
		var table []byte
		for line := range bytes.Lines(text) { // all after the count is the label
			count, label, _ := strings.Cut(strings.TrimSpace(string(line)), " ")
			table = fmt.Appendf(table, "\"%s\"\t%s\n", strings.ReplaceAll(label, `"`, `""`), count)
		}
		text, separator = table, '\t'
	} else if err != nil {
		return t, err
	}
	heading, data := sample(text, separator)
	if len(data) > 1 && data[0].cell(0) == "" && data[1].cell(0) != "" && (spec.Matrix || data[0].cell(1) == "0") {
		heading, data = append(heading, data[0]), data[1:] // pandas numbers the columns that have no name
	} else if data == nil {
		return t, fmt.Errorf("no line has a number such as 2, 0.5 or 1e-3 in a cell of its own, among the first 1000")
	}
	l, err := layoutOf(heading, data, spec, separator)
	if err != nil {
		return t, err
	}
	notation := number.Notation{CommaIsUsual: separator == ';', OnlyRatios: spec.Weights, All: func(yield func(string) bool) {
		for r := range rows(text, separator) {
			if r.line >= l.start && !r.isComment && slices.ContainsFunc(l.values, func(i int) bool { return !yield(r.cell(i)) }) {
				return
			}
		}
	}}
	t.Values = make([]float64, 0, min(lines, spec.Most))
	var labelLines []int32
	sum := 0.0
	for r := range rows(text, separator) {
		if r.line < l.start || r.isComment {
			continue
		} else if i := slices.IndexFunc(r.cells, func(cell string) bool { return strings.Contains(cell, "\n") }); i >= 0 {
			return t, errorAt(r.line, r.cells[i], "runs over several lines, so a quote may be unclosed")
		} else if len(r.cells) > l.width {
			return t, errorAt(r.line, r.cells[len(r.cells)-1], "is in a column that the first row lacks; quote a cell with a separator in it")
		}
		for _, column := range l.values {
			value, digits, fault := notation.Read(r.cell(column))
			if sum, fault = sum+value, cmp.Or(fault, t.add(value, digits, spec)); fault != "" {
				return t, errorAt(r.line, r.cell(column), fault)
			}
		}
		if l.label >= 0 {
			if t.Labels, labelLines = append(t.Labels, r.cell(l.label)), append(labelLines, int32(r.line)); r.cell(l.label) == "" {
				return t, errorAt(r.line, r.cell(l.values[0]), "has no label; give all rows one, or none")
			}
		}
	}
	return withoutTotal(t, sum, labelLines)
}

// withoutTotal drops a last row that is labelled as the total and equals it.
func withoutTotal(t Table, sum float64, labelLines []int32) (Table, error) {
	const exactly, asSheetsRound = 1e-9, 0.02
	above := 0.0
	for i, label := range t.Labels {
		off := min(math.Abs(t.Values[i]-above), math.Abs(2*t.Values[i]-sum)) / math.Abs(t.Values[i]) // from the rows above, or all others
		if above += t.Values[i]; off <= exactly && i == len(t.Labels)-1 && totalWord.MatchString(label) {
			return Table{t.Values[:i], t.Digits[:min(i, len(t.Digits))], t.Labels[:i]}, nil
		} else if off <= asSheetsRound && totalWord.MatchString(label) {
			return t, errorAt(int(labelLines[i]), label, "may be a total of other rows; delete the row, or give it another label")
		}
	}
	return t, nil
}
