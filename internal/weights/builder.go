package weights

import (
	"errors"
	"math"
	"slices"
	"strings"
)

const maxHeadingRows = 20

// A builder makes a table of rows. The first that ends in a number sets the columns.
type builder struct {
	table       Table
	lines       []int32 // of the labels
	heading     []row
	hasHeader   bool
	first, last row
	notation    notation
}

func (b *builder) add(r row) (err error) {
	n, ok := parseNumber(r.last())
	if b.first.line == 0 {
		if r.last() == "" && len(b.heading) > 0 && isPhrase(b.heading[len(b.heading)-1].last()) {
			return nil // under a title, "" is an empty row and no missing weight
		}
		r.cells = slices.Clone(r.cells)
		if !ok {
			if b.heading = append(b.heading, r); len(b.heading) > maxHeadingRows {
				return b.noWeights()
			}
			return nil
		}
		if b.first = r; len(r.cells) > 2 {
			return notWeight(r, 2)
		}
		if b.hasHeader, err = checkHeading(b.heading, r); err != nil {
			return err
		}
	}
	width := len(b.first.cells)
	switch {
	case len(r.cells) < width && r.fields == b.first.fields:
		return notWeight(r, width)
	case len(r.cells) != width || r.column != b.first.column:
		return errorAt(r.line, "%s does not fill the same columns as %s on line %d; give each row one weight and all or none a label, quote a cell with a separator in it, and delete notes and totals", quote(r.source), quote(b.first.source), b.first.line)
	case !ok:
		return notWeight(r, width)
	case math.IsNaN(n.value) || math.IsInf(n.value, 0):
		return errorAt(r.line, "the weight %s is not finite; write a number from 0 to 1e308", quote(r.last()))
	case n.value < 0:
		return errorAt(r.line, "the weight %s is negative; write 0 for what is never drawn", quote(r.last()))
	case width == 1 && n.thousands == " ":
		return errorAt(r.line, "%s may be one number, or a label and a weight; remove the space, or put a semicolon there", quote(r.last()))
	case strings.Contains(r.cells[0], "\n"):
		return errorAt(r.line, "the label %s runs over several lines, so a quote may be unclosed; keep it on one", quote(r.cells[0]))
	}
	if err := b.notation.note(cell{r.line, r.last()}, n, len(b.table.Weights)); err != nil {
		return err
	}
	b.table.Weights, b.last = append(b.table.Weights, math.Abs(n.value)), r // -0 becomes 0
	if width == 2 {
		b.table.Labels, b.lines = append(b.table.Labels, r.cells[0]), append(b.lines, int32(r.line))
	}
	return nil
}

func (b *builder) finish() (Table, error) {
	if b.first.line == 0 {
		return Table{}, b.noWeights()
	}
	if len(b.table.Labels) == 1 && !b.hasHeader && isNumber(b.table.Labels[0]) {
		return Table{}, errorAt(b.first.line, "%s may be two weights, or a label and a weight; put each weight on a line of its own, or add a header", quote(b.first.source))
	}
	if err := b.notation.settle(b.table.Weights); err != nil {
		return Table{}, err
	}
	if i := namedTotal(b.table); i >= 0 {
		return Table{}, errorAt(int(b.lines[i]), "%s looks like a total of other rows; delete the row, or if it is an outcome give it another label", quote(b.table.Labels[i]))
	}
	if err := checkLastRow(b.table, b.last); err != nil {
		return Table{}, err
	}
	return b.table, nil
}

// noWeights blames the first row with a digit in it, as the likeliest to be meant as data.
func (b *builder) noWeights() error {
	i := slices.IndexFunc(b.heading, func(r row) bool { return strings.ContainsAny(r.source, "0123456789") })
	if i < 0 {
		return errors.New("no weights; put one on each line, alone or after a label")
	}
	r := b.heading[i]
	if len(r.cells) == 2 && isNumber(r.cells[0]) {
		return errorAt(r.line, "%s does not end in a number; put the label first and the weight second", quote(r.source))
	}
	return notWeight(r, 2)
}

// notWeight explains why r is no row of data in a table of this width.
func notWeight(r row, width int) error {
	if len(r.cells) > width {
		return errorAt(r.line, "%s has %d columns; keep a weight, or a label and a weight, on each line, and quote a cell with a separator in it", quote(r.source), len(r.cells))
	}
	if len(r.cells) < width && r.fields >= width || r.last() == "" {
		return errorAt(r.line, "%s has an empty cell; fill it in, with 0 for what is never drawn", quote(r.source))
	}
	return errorAt(r.line, "%s is not a number; write a weight such as 2, 0.5 or 1e-3, alone or after a label and a comma, semicolon or tab", quote(r.last()))
}
