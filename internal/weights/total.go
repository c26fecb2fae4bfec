package weights

import (
	"math"
	"regexp"
)

var totalWord = regexp.MustCompile(`(?i)^\W*((grand |sub-?)?total[es]?|sum|summe|somme|suma|gesamt(summe)?|totaal|合計|合计|итого)($|[\s:(*])`)

// checkLastRow refuses a total that no label gives away. It would take half of all draws.
func checkLastRow(table Table, last row) error {
	others, positive := 0.0, 0
	for _, weight := range table.Weights[:len(table.Weights)-1] {
		if others += weight; weight > 0 {
			positive++
		}
	}
	// Short lists such as 1, 2, 3 add up by chance.
	suspect := last.afterGap && positive >= 2 || table.Labels == nil && positive >= 3
	if suspect && agree(table.Weights[len(table.Weights)-1], others, 1e-9) {
		return errorAt(last.line, "%s is the sum of the rows above, so it may be a total; delete it, or if it is a weight add a row with weight 0 after it", quote(last.source))
	}
	return nil
}

// namedTotal returns the index of a row that is labelled as a total, or -1. In the middle of a
// file its weight must add up too, since a list of words may well hold "total".
func namedTotal(table Table) int {
	const rounding = 0.02 // of the cells that a spreadsheet shows
	var all, above float64
	for _, weight := range table.Weights {
		all += weight
	}
	for i, label := range table.Labels {
		weight := table.Weights[i]
		addsUp := agree(weight, above, rounding) || agree(weight, all-weight, rounding)
		if (addsUp || i == len(table.Labels)-1) && totalWord.MatchString(label) {
			return i
		}
		above += weight
	}
	return -1
}

func agree(x, y, tolerance float64) bool { return x > 0 && math.Abs(x-y) <= tolerance*x }
