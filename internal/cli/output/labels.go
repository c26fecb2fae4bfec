package output

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// SetLabels has text, CSV and TSV write labels for the values 0, 1, …. The other formats keep the numbers.
func (l *Layout) SetLabels(labels []string) error {
	if !l.isText() || labels == nil {
		return nil
	}
	l.labels = make([]string, len(labels))
	for i, label := range labels {
		if l.Format.hasCells() {
			label = csvCell(label)
		} else if strings.ContainsAny(label, "\r\n") || l.Dims > 1 && (label == "" || strings.ContainsFunc(label, unicode.IsSpace)) {
			return fmt.Errorf("the label %.40q would not read back from text; use --format csv", label)
		}
		l.labels[i], l.longestLabel = label, max(l.longestLabel, len(label))
	}
	return nil
}

// notText matches what a spreadsheet would take for a formula, a number, a date or a truth value.
var notText = regexp.MustCompile(`(?i)^([^\pL\p{So}]|(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*)\s*$)`)

// plainNumber matches a number that a spreadsheet shows as it is written, unlike 007, 1.50, 1e3 or a long code.
var plainNumber = regexp.MustCompile(`^(0|-?[1-9]\d*|-?(0|[1-9]\d*)\.\d*[1-9])$`)

const mostPlainLength = 11 // a spreadsheet shows a longer number rounded

// csvCell puts an apostrophe before a label that a spreadsheet would change, and quotes as RFC 4180 does.
// An empty one is quoted, since readers skip empty lines.
func csvCell(label string) string {
	if notText.MatchString(label) && (len(label) > mostPlainLength || !plainNumber.MatchString(label)) {
		label = "'" + label
	}
	if label == "" || strings.ContainsAny(label, ",;\t\"\r\n") {
		return `"` + strings.ReplaceAll(label, `"`, `""`) + `"`
	}
	return label
}
